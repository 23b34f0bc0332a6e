package workspace

import (
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/files"
)

// Tree is the part of the disk that a user has named or opened. No edit goes outside it.
type Tree struct {
	realPath func(path string) string
	// roots holds the real paths of directories.
	roots map[string]bool
}

// NewTree returns an empty tree on a disk whose links realPath resolves.
func NewTree(realPath func(path string) string) *Tree { return &Tree{realPath, map[string]bool{}} }

// AddDirectory adds all that lies below dir.
func (t *Tree) AddDirectory(dir string) { t.roots[t.realPath(dir)] = true }

// AddFile adds the directory of a file and, for a link, that of its target too.
func (t *Tree) AddFile(path string) {
	t.AddDirectory(files.Dir(path))
	t.roots[files.Dir(t.realPath(path))] = true
}

// AddConfig is for a config of which the user named the file at path. A drop-in stands for the main file above it,
// and the daemon's own main file for all that the daemon reads through it.
func (t *Tree) AddConfig(config *pincore.Config, path string, env pincore.Env) {
	t.AddFile(path)
	if main := config.Files[0].Path; strings.HasPrefix(path, files.Dir(main)+"/") {
		t.AddFile(main)
	}
	if path == env.GlobalPath() {
		for _, file := range config.ConfigFiles() {
			t.AddFile(file.Path)
		}
	}
}

// Holds reports whether the file at path, with its links resolved, lies in the tree.
func (t *Tree) Holds(path string) bool {
	for dir := t.realPath(path); dir != files.Dir(dir); {
		dir = files.Dir(dir)
		if t.roots[dir] {
			return true
		}
	}
	return false
}
