package session

import (
	"errors"
	"io/fs"
	"slices"

	"github.com/pin-lsp/pin-lsp/internal/workspace"
	"github.com/pin-lsp/pin-lsp/pincore/files"
)

// Folder is a directory that the editor has open.
type Folder struct {
	Path, URI string
	realPath  string
}

// Relative returns the path from the folder to a path in it.
func (f Folder) Relative(name string) (string, bool) {
	if relative, isBelow := workspace.RelativePath(f.Path, name); isBelow {
		return relative, true
	}
	return workspace.RelativePath(f.realPath, name)
}

// Folders lists the open folders. The list must not be changed.
func (s *Session) Folders() []Folder { return s.folders }

// AddFolder starts a search of a folder.
func (s *Session) AddFolder(path, uri string) {
	if slices.ContainsFunc(s.folders, func(f Folder) bool { return f.Path == path }) {
		return
	}
	added := Folder{path, uri, s.RealPath(path)}
	s.folders = append(s.folders, added)
	s.startWalk(added, ".")
}

// RemoveFolder forgets the configs of a folder. The others are searched again, since folders may overlap.
func (s *Session) RemoveFolder(path string) {
	s.folders = slices.DeleteFunc(s.folders, func(f Folder) bool { return f.Path == path })
	clear(s.found)
	s.InvalidateAll()
}

// Exists reports whether there is something at a path.
func (s *Session) Exists(name string) bool {
	_, err := s.disk.Mode(name)
	return err == nil
}

// OutsideDirectories lists the directories that no search enters, but in which a change could alter a config's result.
func (s *Session) OutsideDirectories(a *Analysis) []string {
	if a.outside != nil || !a.IsConfig() {
		return a.outside
	}
	wanted := slices.Clone(a.buffers.listed)
	for _, name := range append([]string{a.Entry.Path, a.Files[0].Path}, a.Inputs()...) {
		wanted = append(wanted, files.Dir(name))
		if resolved := a.RealPath(name); resolved != name {
			wanted = append(wanted, files.Dir(resolved))
		}
	}
	a.outside = []string{}
	for _, dir := range withoutRepeats(wanted) {
		if existing, isFound := s.nearestDirectory(dir); isFound && !s.isSearched(existing) {
			a.outside = append(a.outside, existing)
		}
	}
	return a.outside
}

// nearestDirectory returns dir or, if that is missing, the nearest directory above it.
func (s *Session) nearestDirectory(dir string) (string, bool) {
	for {
		mode, err := s.disk.Mode(dir)
		if !errors.Is(err, fs.ErrNotExist) || dir == files.Dir(dir) {
			return dir, err == nil && mode.IsDir()
		}
		dir = files.Dir(dir)
	}
}

func (s *Session) isSearched(dir string) bool {
	return slices.ContainsFunc(s.folders, func(f Folder) bool {
		relative, isBelow := f.Relative(dir)
		return isBelow && workspace.Enters(relative)
	})
}
