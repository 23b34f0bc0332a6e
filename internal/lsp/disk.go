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
		return disk{supplied, supplied}
	}
	if !strings.HasPrefix(root, localRoot) {
		return disk{files.Unknowable, noDirectories{}}
	}
	return disk{files.AbsoluteOnly{Base: s.host.Files}, s.host.Directories}
}

// realPlace resolves the links in a place.
func (s *Server) realPlace(at place) place {
	return place{at.root, newSnapshot(s.diskOf(at.root)).realPath(at.path)}
}
