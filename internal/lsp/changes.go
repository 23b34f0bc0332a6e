package lsp

import (
	"slices"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/pin-lsp/pin-lsp/pincore/files"
)

// changes is a set of files and directories that came, went or changed.
type changes struct {
	// places holds each as it was given and with its links resolved, and parents the directories that hold them.
	places, parents map[place]bool
}

func (s *Server) newChanges(changed []place) changes {
	c := changes{map[place]bool{}, map[place]bool{}}
	for _, given := range changed {
		for _, at := range []place{given, s.realPlace(given)} {
			c.places[at] = true
			c.parents[place{at.root, files.Dir(at.path)}] = true
		}
	}
	return c
}

// include reports whether a place, or a directory above it, is among the changes.
func (c changes) include(at place) bool {
	for !c.places[at] {
		dir := files.Dir(at.path)
		if dir == at.path {
			return false
		}
		at.path = dir
	}
	return true
}

// affect reports whether the changes could alter the result of an analysis.
func (c changes) affect(a *analysis) bool {
	isChanged := func(name string) bool {
		given, resolved := place{a.root, name}, a.realPlace(name)
		return c.include(given) || resolved != given && c.include(resolved)
	}
	hasChangedEntry := func(dir string) bool { return c.parents[place{a.root, dir}] || c.parents[a.realPlace(dir)] }
	return isChanged(a.Entry.Path) || isChanged(a.Files[0].Path) ||
		slices.ContainsFunc(a.buffers.listed, hasChangedEntry) || slices.ContainsFunc(a.Inputs(), isChanged)
}

func (s *Server) invalidateDependents(c changes, invalidate func(*analysis)) {
	for _, a := range s.analyses {
		if !a.diskChanged && c.affect(a) {
			invalidate(a)
		}
	}
}

func (s *Server) didChangeWatchedFiles(params *protocol.DidChangeWatchedFilesParams) error {
	s.diskChanged(convert(params.Changes, func(event protocol.FileEvent) place { return locate(event.URI) }))
	return nil
}

func (s *Server) rescan(*noParams) error {
	for _, doc := range s.documents {
		s.savedFileChanged(doc)
	}
	for _, a := range s.analyses {
		s.verifyLater(a)
	}
	s.searchAgain(convert(s.workspace.folders, func(f folder) place { return f.place }))
	return nil
}

func (s *Server) diskChanged(changed []place) {
	c := s.newChanges(changed)
	s.invalidateDependents(c, s.invalidateDisk)
	for _, doc := range s.documents {
		if c.include(doc.place) || c.include(doc.real) {
			s.savedFileChanged(doc)
		}
	}
	s.searchAgain(changed)
}
