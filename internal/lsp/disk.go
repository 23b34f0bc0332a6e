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
	authority, isFile := strings.CutPrefix(root, localRoot)
	switch {
	case !isFile:
		return disk{files.Unknowable, noDirectories{}}
	case authority != "":
		return disk{absoluteOnly{s.host.Files, "//" + authority}, noDirectories{}}
	}
	return disk{absoluteOnly{s.host.Files, ""}, s.host.Directories}
}

// realPlace resolves the links in a place.
func (s *Server) realPlace(at place) place {
	return place{at.root, newSnapshot(s.diskOf(at.root)).realPath(at.path)}
}

// absoluteOnly is the host's files without relative paths, which come from a buffer that has no directory.
type absoluteOnly struct {
	host   files.System
	server string
}

func (d absoluteOnly) resolve(name string) (files.System, string) {
	switch {
	case !isAbsolute(name):
		return files.Unknowable, name
	case hasDrive(name):
		return d.host, name
	}
	return d.host, d.server + name
}

func (d absoluteOnly) Read(name string) (string, error) {
	system, name := d.resolve(name)
	return system.Read(name)
}

func (d absoluteOnly) Mode(name string) (fs.FileMode, error) {
	system, name := d.resolve(name)
	return system.Mode(name)
}

func (d absoluteOnly) List(dir string) ([]string, error) {
	system, dir := d.resolve(dir)
	return system.List(dir)
}

func (d absoluteOnly) Subdirectories(dir string) ([]string, error) {
	system, dir := d.resolve(dir)
	return files.Subdirectories(system, dir)
}

func (d absoluteOnly) Same(a, b string) bool {
	system, a := d.resolve(a)
	_, b = d.resolve(b)
	return isAbsolute(b) && system.Same(a, b)
}
