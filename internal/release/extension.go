package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"strings"
)

const extensionSource = "editors/vscode"

func (p platform) vscodeTarget() string {
	return strings.NewReplacer("windows", "win32", "amd64", "x64").Replace(p.String())
}

// addExtension adds the extension with the given bundles. The manifest loses the entry point
// that they do not include, since VS Code chooses where to run an extension by those it sees.
func (c *contents) addExtension(unusedEntry string, bundles ...string) {
	c.add("package.json", plain, func() ([]byte, error) {
		return manifestWithout(unusedEntry, "scripts", "dependencies", "devDependencies", "private")
	})
	c.add("README.md", plain, readmeWithoutImages)
	c.addTree("syntax", path.Join(extensionSource, "syntax"))
	c.addFile("images/icon.png", plain, path.Join(extensionSource, "images/icon.png"))
	for _, bundle := range bundles {
		c.addFile("out/"+bundle, plain, path.Join(extensionSource, "out", bundle))
	}
}

// readmeWithoutImages exists because VS Code's extension page shows only images that are online.
func readmeWithoutImages() ([]byte, error) {
	text, err := os.ReadFile(path.Join(extensionSource, "README.md"))
	return regexp.MustCompile(`(?m)^!\[.*\n`).ReplaceAll(text, nil), err
}

func manifestWithout(keys ...string) ([]byte, error) {
	text, err := os.ReadFile(path.Join(extensionSource, "package.json"))
	if err != nil {
		return nil, err
	}
	var manifest map[string]json.RawMessage
	if err := json.Unmarshal(text, &manifest); err != nil {
		return nil, err
	}
	for _, key := range keys {
		delete(manifest, key)
	}
	return json.MarshalIndent(manifest, "", "  ")
}

// writeExtension has vsce pack the contents, with notices for the server's modules and the
// extension's own libraries.
func (c *contents) writeExtension(version, target string, modules []component) error {
	libraries, err := npmComponents(extensionSource)
	if err != nil {
		return err
	}
	c.addLicences(modules, libraries)

	root, err := os.Getwd()
	if err != nil {
		return err
	}
	stage, err := os.MkdirTemp("", "pin-lsp-vsix")
	if err != nil {
		return err
	}
	defer os.RemoveAll(stage)
	if err := c.writeDirectory(stage); err != nil {
		return err
	}
	vsce := exec.Command(filepath.Join(root, "node_modules", ".bin", "vsce"), "package",
		"--target", target, "--no-dependencies", "--allow-missing-repository",
		"--out", filepath.Join(root, dist, "pin-lsp-"+version+"-"+target+".vsix"))
	vsce.Dir = stage
	_, err = output(vsce)
	return err
}
