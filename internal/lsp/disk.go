package lsp

import (
	"io/fs"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/files"
)

// Directories tells what the server needs to know of a disk beyond what a check does.
type Directories interface {
	ReadDir(dir string) ([]fs.DirEntry, error)
	// IsLink reports whether the last element of a path is a symbolic link.
	IsLink(path string) bool
	// RealPath resolves the symbolic links in a path, as far as it exists.
	RealPath(path string) string
}

// noDirectories has no links, and nothing to search.
type noDirectories struct{}

func (noDirectories) ReadDir(string) ([]fs.DirEntry, error) { return nil, files.ErrUnknowable }
func (noDirectories) IsLink(string) bool                    { return false }
func (noDirectories) RealPath(path string) string           { return path }

// disk is the files that lie under the open documents of one root.
type disk struct {
	files.System
	Directories
}

// diskOf returns the disk of a root. Only file URIs name this machine's.
func (s *Server) diskOf(root string) disk {
	if supplied := s.supplied[root]; supplied != nil {
		return disk{supplied, noDirectories{}}
	}
	if !strings.HasPrefix(root, localRoot) {
		return disk{files.Unknowable, noDirectories{}}
	}
	return disk{absoluteOnly{s.host.Files}, s.host.Directories}
}

// realPlace resolves the links in a place.
func (s *Server) realPlace(at place) place {
	return place{at.root, newSnapshot(s.diskOf(at.root)).realPath(at.path)}
}

// absoluteOnly is the host's files without relative paths, which come from a buffer that has no directory.
type absoluteOnly struct{ host files.System }

func (d absoluteOnly) at(name string) files.System {
	if isAbsolute(name) {
		return d.host
	}
	return files.Unknowable
}

func (d absoluteOnly) Read(name string) (string, error)      { return d.at(name).Read(name) }
func (d absoluteOnly) Mode(name string) (fs.FileMode, error) { return d.at(name).Mode(name) }
func (d absoluteOnly) List(dir string) ([]string, error)     { return d.at(dir).List(dir) }
func (d absoluteOnly) Same(a, b string) bool                 { return isAbsolute(b) && d.at(a).Same(a, b) }

func (d absoluteOnly) Subdirectories(dir string) ([]string, error) {
	return files.Subdirectories(d.at(dir), dir)
}
