package pincore

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/files"
	"github.com/pin-lsp/pin-lsp/pincore/internal/chezmoi"
	"github.com/pin-lsp/pin-lsp/pincore/internal/load"
)

// Layout says which of some files make up one config. Its paths are those that were given.
type Layout struct {
	// Main is empty if each file could be a drop-in.
	Main    string   `json:"main,omitempty"`
	DropIns []string `json:"dropIns"`
	// Settings is the pin-lsp.toml that applies, if there is one.
	Settings string `json:"settings,omitempty"`
}

// layoutRoot is the directory that the given files are placed in.
const layoutRoot = "/given/"

// FindLayout picks one config out of texts, which maps relative paths to contents. Of several
// main files it takes the one with the most drop-ins, and then the one nearest to the top.
//
// Files that are picked one by one lose their directories. So if the main file finds no drop-ins,
// the files beside it that could be drop-ins are taken as such.
func FindLayout(texts map[string]string) Layout {
	placed := make(map[string]string, len(texts))
	for name, text := range texts {
		placed[path.Join(layoutRoot, name)] = text
	}
	main, loose := sortOut(placed)

	layout := Layout{DropIns: []string{}}
	given := func(name string) string { return strings.TrimPrefix(name, layoutRoot) }
	dropIns, dir := loose, layoutRoot
	if main != nil {
		layout.Main, dir = given(main.Files[0].Path), path.Dir(main.Files[0].Path)
		dropIns = main.ConfigFiles()[1:]
		if len(dropIns) == 0 {
			dropIns = slices.DeleteFunc(loose, func(file *File) bool { return !isBeside(file, dir) })
		}
	}
	for _, file := range dropIns {
		layout.DropIns = append(layout.DropIns, given(file.Path))
	}
	layout.Settings = given(FindSettings(files.Overlay{Texts: placed, Base: files.Empty}, dir))
	return layout
}

// sortOut returns the config of the best main file, or nil, and the files that could be drop-ins.
func sortOut(texts map[string]string) (main *Config, loose []*File) {
	options := Options{Files: files.Overlay{Texts: texts, Base: files.Empty}}
	seen := map[string]bool{}
	for _, name := range slices.SortedFunc(maps.Keys(texts), shallowFirst) {
		if seen[name] || path.Base(name) == SettingsName {
			continue
		}
		checked := Check(name, texts[name], options)
		for _, file := range checked.Files {
			seen[file.Path] = true
		}
		switch {
		case checked.Files[0].Ownership == Foreign:
		case !isMainFile(checked):
			loose = append(loose, checked.ConfigFiles()...)
		case main == nil || len(checked.ConfigFiles()) > len(main.ConfigFiles()):
			main = checked
		}
	}
	return main, loose
}

func shallowFirst(a, b string) int {
	return cmp.Or(strings.Count(a, "/")-strings.Count(b, "/"), strings.Compare(a, b))
}

// MainName is the file name under which the daemon looks for a config.
const MainName = load.MainName

// HasMainName reports whether the file at a path is named harness.toml, or is installed under that name by chezmoi.
func HasMainName(name string) bool { return chezmoi.FileName(name) == load.MainName }

// isMainFile reports whether the config's first file has the name or the tables of a main file.
func isMainFile(checked *Config) bool {
	first := checked.Files[0]
	if first.Scope == DropIn {
		return false
	}
	if HasMainName(first.Path) {
		return true
	}
	asDropIn := Check(first.Path, first.Text, Options{Scope: DropIn}).Entry
	return slices.ContainsFunc(asDropIn.Diagnostics, func(d diag.Diagnostic) bool { return d.Code == diag.WrongScope })
}

// isBeside reports whether the file is in dir, or in a directory of drop-ins that is.
func isBeside(file *File, dir string) bool {
	own := path.Dir(file.Path)
	return own == dir || file.Scope == DropIn && path.Dir(own) == dir
}
