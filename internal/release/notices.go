package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// component is third-party work that a package carries.
type component struct{ name, directory string }

func (c *contents) addLicences(components ...[]component) {
	c.addFile("LICENSE", plain, "LICENSE")
	c.add("NOTICES.txt", plain, func() ([]byte, error) { return notices(slices.Concat(components...)) })
}

// goComponents lists what is linked into a program: the catalog, the standard library and modules.
func goComponents(program string, p platform) ([]component, error) {
	const line = `{{if .Standard}}The Go standard library	{{.Root}}` +
		`{{else if not .Module.Main}}{{.Module.Path}} {{.Module.Version}}	{{.Module.Dir}}{{end}}`
	list := exec.Command("go", "list", "-deps", "-f", line, program)
	list.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+p.goos, "GOARCH="+p.goarch)
	text, err := output(list)
	if err != nil {
		return nil, err
	}
	components := []component{{"The model catalog's data", "pincore/catalog"}}
	for _, entry := range slices.Compact(slices.Sorted(strings.Lines(string(text)))) {
		name, directory, _ := strings.Cut(strings.TrimSpace(entry), "\t")
		components = append(components, component{name, directory})
	}
	return components, nil
}

// npmComponents lists the packages that a workspace member needs at run time.
func npmComponents(workspace string) ([]component, error) {
	text, err := output(exec.Command("npm", "ls", "--all", "--omit=dev", "--parseable", "--workspace", workspace))
	if err != nil {
		return nil, err
	}
	var components []component
	for _, line := range slices.Sorted(strings.Lines(string(text))) {
		directory := strings.TrimSpace(line)
		text, err := os.ReadFile(filepath.Join(directory, "package.json"))
		if err != nil {
			return nil, err
		}
		var manifest struct {
			Name, Version string
			Private       bool // true of this repository's own packages
		}
		if err := json.Unmarshal(text, &manifest); err != nil {
			return nil, fmt.Errorf("%s: %w", directory, err)
		}
		if !manifest.Private {
			components = append(components, component{manifest.Name + " " + manifest.Version, directory})
		}
	}
	return components, nil
}

// notices joins the components' licence files, and fails on a component that has none.
func notices(components []component) ([]byte, error) {
	text := []byte("pin-lsp includes the following third-party software and data.\n")
	for _, c := range components {
		entries, err := os.ReadDir(c.directory)
		if err != nil {
			return nil, err
		}
		entries = slices.DeleteFunc(entries, func(entry os.DirEntry) bool { return !isLicence(entry) })
		if len(entries) == 0 {
			return nil, fmt.Errorf("%s has no licence file in %s", c.name, c.directory)
		}
		for _, entry := range entries {
			licence, err := os.ReadFile(filepath.Join(c.directory, entry.Name()))
			if err != nil {
				return nil, err
			}
			text = fmt.Appendf(text, "\n======== %s: %s ========\n\n%s\n", c.name, entry.Name(), licence)
		}
	}
	return text, nil
}

func isLicence(entry os.DirEntry) bool {
	name := strings.ToLower(entry.Name())
	return !entry.IsDir() && slices.ContainsFunc([]string{"licen", "copying", "notice"}, func(prefix string) bool {
		return strings.HasPrefix(name, prefix)
	})
}
