// Package search finds the files below a directory that may be harness configs, for the check
// command and the language server alike. Whether one is a config is for pincore to say.
package search

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore"
)

// MaxDepth is how many levels of directories a walk enters below its root.
const MaxDepth = 64

// ErrTooDeep is the error for a directory past [MaxDepth].
var ErrTooDeep = fmt.Errorf("was not searched, since it lies over the limit of %d directories deep", MaxDepth)

// IsCandidate reports whether a file of this name is worth a look.
func IsCandidate(name string) bool { return path.Ext(strings.TrimSuffix(name, ".tmpl")) == ".toml" }

// HasUsualName reports whether a file's name alone suggests a config, so that the user is told
// if it is passed over.
func HasUsualName(name string) bool { return pincore.HasMainName(name) }

// isToolDirectory reports whether a directory of this name holds dependencies, caches or history.
func isToolDirectory(name string) bool {
	switch name {
	case ".git", ".hg", ".jj", ".svn", ".cache", ".cargo", ".terraform", ".tox", ".venv",
		"node_modules", "target", "vendor", "venv":
		return true
	}
	return false
}

// Enters reports whether a walk of the whole root would enter dir, which is relative to the root.
func Enters(dir string) bool {
	return depth(dir) <= MaxDepth && !slices.ContainsFunc(strings.Split(dir, "/"), isToolDirectory)
}

func depth(dir string) int {
	if dir == "." {
		return 0
	}
	return strings.Count(dir, "/") + 1
}

// Walk visits one directory at a time, shallowest first, and follows no link to a directory.
// Its paths are slash-separated, and relative to a root that only its readDir knows.
type Walk struct {
	readDir func(dir string) ([]fs.DirEntry, error)
	waiting []string
}

// NewWalk starts at the directory start, which is "." for the root itself.
func NewWalk(start string, readDir func(dir string) ([]fs.DirEntry, error)) *Walk {
	return &Walk{readDir: readDir, waiting: []string{start}}
}

// Done reports whether every directory has been visited.
func (w *Walk) Done() bool { return len(w.waiting) == 0 }

// Next visits the next directory, and returns it with the candidates in it. After an error the walk can go on.
func (w *Walk) Next() (dir string, candidates []string, err error) {
	dir, w.waiting = w.waiting[0], w.waiting[1:]
	if depth(dir) > MaxDepth {
		return dir, nil, ErrTooDeep
	}
	entries, err := w.readDir(dir)
	for _, entry := range entries {
		switch name := entry.Name(); {
		case entry.IsDir() && !isToolDirectory(name):
			w.waiting = append(w.waiting, path.Join(dir, name))
		case !entry.IsDir() && IsCandidate(name):
			candidates = append(candidates, path.Join(dir, name))
		}
	}
	return dir, candidates, err
}
