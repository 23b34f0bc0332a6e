package session

import (
	"maps"
	"slices"

	"github.com/pin-lsp/pin-lsp/internal/workspace"
	"github.com/pin-lsp/pin-lsp/pincore/files"
)

// changes is a set of files and directories that came, went or changed.
type changes struct {
	// paths holds each as it was given and with its links resolved, and parents the directories that hold them.
	paths, parents map[string]bool
}

func (s *Session) newChanges(changed []string) changes {
	c := changes{map[string]bool{}, map[string]bool{}}
	links := workspace.NewLinks(s.disk)
	for _, given := range changed {
		for _, name := range []string{given, links.RealPath(given)} {
			c.paths[name] = true
			c.parents[files.Dir(name)] = true
		}
	}
	return c
}

// include reports whether a path, or a directory above it, is among the changes.
func (c changes) include(name string) bool {
	for !c.paths[name] {
		dir := files.Dir(name)
		if dir == name {
			return false
		}
		name = dir
	}
	return true
}

// affect reports whether the changes could alter the result of an analysis.
func (c changes) affect(a *Analysis) bool {
	isChanged := func(name string) bool {
		resolved := a.RealPath(name)
		return c.include(name) || resolved != name && c.include(resolved)
	}
	hasChangedEntry := func(dir string) bool { return c.parents[dir] || c.parents[a.RealPath(dir)] }
	return isChanged(a.Entry.Path) || isChanged(a.Files[0].Path) ||
		slices.ContainsFunc(a.buffers.listed, hasChangedEntry) || slices.ContainsFunc(a.Inputs(), isChanged)
}

func (s *Session) invalidateDependents(c changes, invalidate func(*Analysis)) {
	for _, a := range s.Analyses() {
		if !a.diskChanged && c.affect(a) {
			invalidate(a)
		}
	}
}

// DiskChanged is told of files and directories that came, went or changed.
func (s *Session) DiskChanged(changed []string) {
	c := s.newChanges(changed)
	s.invalidateDependents(c, s.invalidateDisk)
	for _, name := range slices.Sorted(maps.Keys(s.open)) {
		if doc := s.open[name]; c.include(doc.Path) || c.include(doc.RealPath) {
			s.savedFileChanged(doc)
		}
	}
	s.searchAgain(changed)
}

// Rescan looks for the changes that nobody has told of.
func (s *Session) Rescan() {
	s.readSavedFiles()
	for _, a := range s.Analyses() {
		a.verified = 0
	}
	s.verifyLater = slices.Clone(s.Analyses())
	s.walks = nil
	for _, f := range s.folders {
		s.searchAgain([]string{f.Path})
	}
}
