package main

import (
	"encoding/json"
	"fmt"
	"log"
	"os"
	"os/exec"
	"slices"
	"strings"
)

// component is third-party work that a package carries.
type component struct{ name, directory string }

func licences(components ...[]component) []file {
	return []file{
		{"LICENSE", plain, readFile("LICENSE")},
		{"NOTICES.txt", plain, notices(slices.Concat(components...))},
	}
}

// goComponents lists what is linked into a program: the catalog, the standard library and modules.
func goComponents(program string, p platform) []component {
	const line = `{{if .Standard}}The Go standard library	{{.Root}}` +
		`{{else if not .Module.Main}}{{.Module.Path}} {{.Module.Version}}	{{.Module.Dir}}{{end}}`
	list := exec.Command("go", "list", "-deps", "-f", line, program)
	list.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+p.goos, "GOARCH="+p.goarch)
	text := must(output(list))
	components := []component{{"The model catalog's data", "pincore/catalog"}}
	for _, entry := range slices.Compact(slices.Sorted(strings.Lines(string(text)))) {
		name, directory, _ := strings.Cut(strings.TrimSpace(entry), "\t")
		components = append(components, component{name, directory})
	}
	return components
}

// npmComponents lists the packages that a workspace member needs at run time.
func npmComponents(workspace string) []component {
	text := must(output(exec.Command("npm", "ls", "--all", "--omit=dev", "--parseable", "--workspace", workspace)))
	var components []component
	for _, line := range slices.Sorted(strings.Lines(string(text))) {
		directory := strings.TrimSpace(line)
		var manifest struct {
			Name, Version string
			Private       bool // true of this repository's own packages
		}
		if err := json.Unmarshal(readFile(directory, "package.json"), &manifest); err != nil {
			log.Fatalf("%s: %v", directory, err)
		}
		if !manifest.Private {
			components = append(components, component{manifest.Name + " " + manifest.Version, directory})
		}
	}
	return components
}

// notices joins the components' licence files, and fails on a component that has none.
func notices(components []component) []byte {
	text := []byte("pin-lsp includes the following third-party software and data.\n")
	for _, c := range components {
		entries := must(os.ReadDir(c.directory))
		entries = slices.DeleteFunc(entries, func(entry os.DirEntry) bool { return !isLicence(entry) })
		if len(entries) == 0 {
			log.Fatalf("%s has no licence file in %s", c.name, c.directory)
		}
		for _, entry := range entries {
			licence := readFile(c.directory, entry.Name())
			text = fmt.Appendf(text, "\n======== %s: %s ========\n\n%s\n", c.name, entry.Name(), licence)
		}
	}
	return text
}

func isLicence(entry os.DirEntry) bool {
	name := strings.ToLower(entry.Name())
	return !entry.IsDir() && slices.ContainsFunc([]string{"licen", "copying", "notice"}, func(prefix string) bool {
		return strings.HasPrefix(name, prefix)
	})
}
