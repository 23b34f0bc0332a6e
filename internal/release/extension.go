package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
)

const extensionSource = "editors/vscode"

func (p platform) vscodeTarget() string {
	return strings.NewReplacer("windows", "win32", "amd64", "x64").Replace(p.String())
}

// extensionFiles returns the extension with the given bundles. The manifest loses the entry point
// that they do not include, since VS Code chooses where to run an extension by those it sees.
func extensionFiles(unusedEntry string, bundles ...string) []file {
	var manifest map[string]json.RawMessage
	check(json.Unmarshal(readFile(extensionSource, "package.json"), &manifest))
	for _, key := range []string{unusedEntry, "scripts", "dependencies", "devDependencies", "private"} {
		delete(manifest, key)
	}
	// VS Code's extension page shows only images that are online.
	readme := regexp.MustCompile(`(?m)^!\[.*\n`).ReplaceAll(readFile(extensionSource, "README.md"), nil)
	files := []file{
		{"package.json", plain, must(json.MarshalIndent(manifest, "", "  "))},
		{"README.md", plain, readme},
		{"images/icon.png", plain, readFile(extensionSource, "images/icon.png")},
	}
	for _, bundle := range bundles {
		files = append(files, file{"out/" + bundle, plain, readFile(extensionSource, "out", bundle)})
	}
	return append(files, treeOf("syntax", filepath.Join(extensionSource, "syntax"))...)
}

// writeExtension has vsce pack the files, with notices for the server's modules and the
// extension's own libraries.
func writeExtension(version, target string, files []file, modules []component) {
	files = append(files, licences(modules, npmComponents(extensionSource))...)
	root := must(os.Getwd())
	stage := must(os.MkdirTemp("", "pin-lsp-vsix"))
	writeDirectory(stage, files)
	vsce := exec.Command(filepath.Join(root, "node_modules", ".bin", "vsce"), "package",
		"--target", target, "--no-dependencies", "--allow-missing-repository",
		"--out", filepath.Join(root, dist, "pin-lsp-"+version+"-"+target+".vsix"))
	vsce.Dir = stage
	_, err := output(vsce)
	os.RemoveAll(stage)
	check(err)
}
