package host

import (
	"cmp"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore"
)

// ConfigName is the file name under which the daemon looks for a config.
const ConfigName = "harness.toml"

// ProjectFiles lists, nearest first, the files that the daemon would consider as the project
// file of the working directory. The paths are relative to that directory.
func ProjectFiles(env pincore.Env) []string {
	system := NewFiles()
	var found []string
	for dir, up := Slash("."), "."; ; dir, up = Slash(filepath.Dir(Native(dir))), filepath.Join(up, "..") {
		file := path.Join(dir, ConfigName)
		if mode, err := system.Mode(file); err == nil && !mode.IsDir() && !system.Same(file, env.GlobalPath()) {
			found = append(found, filepath.Join(up, ConfigName))
		}
		if system.Same(dir, env.Home) || filepath.Dir(Native(dir)) == Native(dir) {
			return found
		}
	}
}

// TOMLFiles lists the .toml files below root, shallowest first. It follows no link to a
// directory but root itself, and passes the directories that it cannot read to failed.
func TOMLFiles(root string, failed func(dir string, err error)) []string {
	var found []string
	// The separator makes the walk enter a root that is a link.
	_ = filepath.WalkDir(root+string(os.PathSeparator), func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			failed(filepath.Clean(name), Cause(err))
		case entry.IsDir() && isToolDirectory(entry.Name()) && filepath.Clean(name) != filepath.Clean(root):
			return filepath.SkipDir
		case !entry.IsDir() && filepath.Ext(name) == ".toml":
			found = append(found, name)
		}
		return nil
	})
	depth := func(name string) int { return strings.Count(name, string(os.PathSeparator)) }
	slices.SortStableFunc(found, func(a, b string) int { return cmp.Compare(depth(a), depth(b)) })
	return found
}

// isToolDirectory reports whether a directory of this name holds dependencies, caches or history.
func isToolDirectory(dir string) bool {
	switch dir {
	case ".git", ".hg", ".jj", ".svn", ".cache", ".cargo", ".terraform", ".tox", ".venv",
		"node_modules", "target", "vendor", "venv":
		return true
	}
	return false
}
