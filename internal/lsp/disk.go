package lsp

import (
	"io/fs"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/files"
)

// diskOf returns the files that lie under the open documents of a root. Only file URIs
// name this machine's.
func (s *Server) diskOf(root string) files.System {
	authority, isFile := strings.CutPrefix(root, localRoot)
	if !isFile || s.settings.noFiles {
		return files.Unknowable
	}
	if authority != "" {
		return disk{s.host.Files, "//" + authority}
	}
	return disk{s.host.Files, ""}
}

// disk is the host's files as seen from one server of a UNC path, or from none.
type disk struct {
	host   files.System
	server string
}

func (d disk) resolve(name string) (files.System, string) {
	switch {
	case !isAbsolute(name):
		// The path is relative to a buffer that has no directory.
		return files.Unknowable, name
	case hasDrive(name):
		return d.host, name
	}
	return d.host, d.server + name
}

func (d disk) Read(name string) (string, error) {
	system, name := d.resolve(name)
	return system.Read(name)
}

func (d disk) Mode(name string) (fs.FileMode, error) {
	system, name := d.resolve(name)
	return system.Mode(name)
}

func (d disk) List(dir string) ([]string, error) {
	system, dir := d.resolve(dir)
	return system.List(dir)
}

func (d disk) Same(a, b string) bool {
	system, a := d.resolve(a)
	_, b = d.resolve(b)
	return isAbsolute(b) && system.Same(a, b)
}
