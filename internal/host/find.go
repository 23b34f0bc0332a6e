package host

import (
	"path/filepath"

	"github.com/pin-lsp/pin-lsp/internal/search"
	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/files"
)

// ProjectFiles lists, nearest first, the files that the daemon would consider as the project
// file of the working directory, and their templates. The paths are relative to that directory.
func ProjectFiles(env pincore.Env) []string {
	system := NewFiles()
	var found []string
	for dir, up := Slash("."), "."; ; dir, up = Slash(filepath.Dir(Native(dir))), filepath.Join(up, "..") {
		for _, name := range []string{search.ConfigName, search.TemplateName} {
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
