package host

import (
	"path/filepath"
	"slices"

	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/files"
)

// ProjectFiles lists, nearest first, the files that the daemon would consider as the project
// file of the working directory, and their templates. The paths are relative to that directory.
func ProjectFiles(env pincore.Env) []string {
	system := NewFiles()
	var found []string
	for dir, up := Slash("."), "."; ; dir, up = Slash(filepath.Dir(Native(dir))), filepath.Join(up, "..") {
		// A directory that cannot be listed may still hold a file that can be read.
		names, _ := system.List(dir)
		isOther := func(name string) bool { return name == pincore.MainName || !pincore.HasMainName(name) }
		for _, name := range slices.Insert(slices.DeleteFunc(names, isOther), 0, pincore.MainName) {
			file := files.Join(dir, name)
			if mode, err := system.Mode(file); err == nil && !mode.IsDir() && !system.Same(file, env.GlobalPath()) {
				found = append(found, filepath.Join(up, name))
			}
		}
		if system.Same(dir, env.Home) || filepath.Dir(Native(dir)) == Native(dir) {
			return found
		}
	}
}
