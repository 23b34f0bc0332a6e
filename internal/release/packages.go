package main

import (
	"errors"
	"os/exec"
	"path/filepath"
)

const wasmFile = "bin/pinwasm.wasm"

type platform struct{ goos, goarch string }

func (p platform) String() string { return p.goos + "-" + p.goarch }

func (p platform) program() string {
	if p.goos == "windows" {
		return "pin-lsp.exe"
	}
	return "pin-lsp"
}

// packNative writes a platform's archive and its build of the extension.
func packNative(version string, p platform) error {
	binary := filepath.Join("bin", p.String(), p.program())
	modules, err := goComponents("./cmd/pin-lsp", p)
	if err != nil {
		return err
	}

	var archive contents
	archive.addFile(p.program(), executable, binary)
	archive.addFile("README.md", plain, "README.md")
	archive.addTree("docs", "docs")
	archive.addLicences(modules)
	for _, script := range []struct{ shell, name string }{
		{"bash", "pin-lsp.bash"}, {"zsh", "_pin-lsp"}, {"fish", "pin-lsp.fish"}, {"powershell", "pin-lsp.ps1"},
	} {
		archive.add("completions/"+script.name, plain, func() ([]byte, error) {
			return output(exec.Command("bin/pin-lsp", "completion", script.shell))
		})
	}
	as := tarFormat
	if p.goos == "windows" {
		as = zipFormat
	}

	var extension contents
	extension.addFile("server/"+p.program(), executable, binary)
	extension.addExtension("browser", "desktop.js")
	return errors.Join(
		archive.writeArchive("pin-lsp-"+version+"-"+p.String(), as),
		extension.writeExtension(version, p.vscodeTarget(), modules),
	)
}

// packWeb writes everything that carries the wasm module.
func packWeb(version string) error {
	modules, err := goComponents("./cmd/pinwasm", platform{"wasip1", "wasm"})
	if err != nil {
		return err
	}
	libraries, err := npmComponents("web/playground")
	if err != nil {
		return err
	}

	name := "pinwasm-" + version
	var module contents
	module.addFile(name+".wasm", plain, wasmFile)
	module.add(name+".NOTICES.txt", plain, func() ([]byte, error) { return notices(modules) })

	var playground contents
	playground.addTree(".", "web/playground/dist")
	playground.addLicences(modules, libraries)

	var extension contents
	extension.addFile("server/pinwasm.wasm", plain, wasmFile)
	extension.addExtension("main", "web.js", "worker.js")
	return errors.Join(
		module.writeDirectory(dist),
		playground.writeArchive("pin-lsp-playground-"+version, tarFormat),
		extension.writeExtension(version, "web", modules),
	)
}
