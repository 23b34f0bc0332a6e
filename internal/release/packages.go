package main

import (
	"os/exec"
	"slices"
)

type platform struct{ goos, goarch string }

func (p platform) String() string { return p.goos + "-" + p.goarch }

func (p platform) program() string {
	if p.goos == "windows" {
		return "pin-lsp.exe"
	}
	return "pin-lsp"
}

// packNative writes a platform's archive and its build of the extension.
func packNative(version string, p platform) {
	binary := readFile("bin", p.String(), p.program())
	modules := goComponents("./cmd/pin-lsp", p)

	archive := []file{{p.program(), executable, binary}, {"README.md", plain, readFile("README.md")}}
	archive = slices.Concat(archive, treeOf("docs", "docs"), licences(modules))
	for _, script := range []struct{ shell, name string }{
		{"bash", "pin-lsp.bash"}, {"zsh", "_pin-lsp"}, {"fish", "pin-lsp.fish"}, {"powershell", "pin-lsp.ps1"},
	} {
		text := must(output(exec.Command("bin/pin-lsp", "completion", script.shell)))
		archive = append(archive, file{"completions/" + script.name, plain, text})
	}
	writeArchive := writeTar
	if p.goos == "windows" {
		writeArchive = writeZip
	}
	writeArchive("pin-lsp-"+version+"-"+p.String(), archive)

	extension := append(extensionFiles("browser", "desktop.js"), file{"server/" + p.program(), executable, binary})
	writeExtension(version, p.vscodeTarget(), extension, modules)
}

// packWeb writes everything that carries the wasm module.
func packWeb(version string) {
	wasm := readFile("bin/pinwasm.wasm")
	modules := goComponents("./cmd/pinwasm", platform{"wasip1", "wasm"})

	name := "pinwasm-" + version
	writeDirectory(dist, []file{{name + ".wasm", plain, wasm}, {name + ".NOTICES.txt", plain, notices(modules)}})

	playground := append(treeOf(".", "web/playground/dist"), licences(modules, npmComponents("web/playground"))...)
	writeTar("pin-lsp-playground-"+version, playground)

	extension := append(extensionFiles("main", "web.js", "worker.js"), file{"server/pinwasm.wasm", plain, wasm})
	writeExtension(version, "web", extension, modules)
}
