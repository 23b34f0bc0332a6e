// Package workspace finds the configs in a tree of files, knows which files each one has, and merges their
// findings. The commands and the language server share it, so that they agree.
package workspace

import (
	"path"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/files"
)

// Directories tells what a search needs to know of a disk, beyond what a check does.
type Directories interface {
	// ReadDir lists a directory, sorted. A link counts as a file, whatever it points to.
	ReadDir(dir string) (fileNames, dirNames []string, err error)
	// IsLink reports whether the last element of a path is a symbolic link.
	IsLink(path string) bool
	// RealPath resolves the symbolic links in a path, as far as it exists.
	RealPath(path string) string
}

// Disk is a tree of files: the real one, a git revision, or one that a client supplies.
type Disk struct {
	files.System
	Directories
}

// NoDirectories has no links, and nothing to search.
type NoDirectories struct{}

// ReadDir always fails with [files.ErrUnknowable].
func (NoDirectories) ReadDir(string) (_, _ []string, _ error) { return nil, nil, files.ErrUnknowable }

// IsLink is always false.
func (NoDirectories) IsLink(string) bool { return false }

// RealPath returns the path as it is.
func (NoDirectories) RealPath(name string) string { return name }

// Links resolves symbolic links. It looks at each directory once, for all the paths that lead through it.
type Links struct {
	disk  Directories
	known map[string]string
}

// NewLinks returns a resolver that knows nothing yet.
func NewLinks(disk Directories) *Links { return &Links{disk, map[string]string{}} }

// RealPath resolves all the links in a path.
func (l *Links) RealPath(name string) string {
	resolved, isKnown := l.known[name]
	if isKnown {
		return resolved
	}
	switch dir := files.Dir(name); {
	case dir == name || !files.IsAbs(dir):
		resolved = name
	case l.disk.IsLink(name):
		resolved = l.disk.RealPath(name)
	default:
		resolved = l.Location(name)
	}
	l.known[name] = resolved
	return resolved
}

// Location resolves only the links in a path's directory. A file and a link to it have different
// locations, and are different configs, since relative paths start beside each.
func (l *Links) Location(name string) string {
	return files.Join(l.RealPath(files.Dir(name)), path.Base(name))
}

// RelativePath returns name as a path from dir, if it is dir or lies below it.
func RelativePath(dir, name string) (string, bool) {
	if name == dir {
		return ".", true
	}
	return strings.CutPrefix(name, strings.TrimSuffix(dir, "/")+"/")
}
