package workspace

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/files"
)

// MaxDepth is how many levels of directories a walk enters below its root.
const MaxDepth = 64

// ErrTooDeep is the error for a directory past [MaxDepth].
var ErrTooDeep = fmt.Errorf("was not searched, since it lies over the limit of %d directories deep", MaxDepth)

// IsCandidate reports whether a file of this name is worth a look.
func IsCandidate(name string) bool {
	// chezmoi drops these endings from a name.
	return path.Ext(strings.TrimSuffix(strings.TrimSuffix(name, ".tmpl"), ".literal")) == ".toml"
}

// toolDirectories hold dependencies, caches or history.
var toolDirectories = []string{
	".git", ".hg", ".jj", ".svn", ".cache", ".cargo", ".terraform", ".tox", ".venv",
	"node_modules", "target", "vendor", "venv",
}

func isToolDirectory(name string) bool { return slices.Contains(toolDirectories, name) }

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
type Walk struct {
	disk Directories
	root string
	// waiting holds paths from the root.
	waiting []string
}

// NewWalk starts at the directory start, which is a path from root.
func NewWalk(disk Directories, root, start string) *Walk { return &Walk{disk, root, []string{start}} }

// Done reports whether every directory has been visited.
func (w *Walk) Done() bool { return len(w.waiting) == 0 }

// Next visits the next directory, and returns it with the candidates in it. After an error the walk can go on.
func (w *Walk) Next() (dir string, candidates []string, err error) {
	relative := w.waiting[0]
	w.waiting = w.waiting[1:]
	dir = files.Join(w.root, relative)
	if depth(relative) > MaxDepth {
		return dir, nil, ErrTooDeep
	}
	fileNames, dirNames, err := w.disk.ReadDir(dir)
	for _, name := range dirNames {
		if !isToolDirectory(name) {
			w.waiting = append(w.waiting, path.Join(relative, name))
		}
	}
	for _, name := range fileNames {
		if IsCandidate(name) {
			candidates = append(candidates, files.Join(dir, name))
		}
	}
	return dir, candidates, err
}
