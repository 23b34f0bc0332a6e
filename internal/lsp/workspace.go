package lsp

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/pin-lsp/pin-lsp/internal/search"
	"github.com/pin-lsp/pin-lsp/pincore/files"
)

// A search stops at these limits, since a folder may be a whole home directory.
const (
	maxDirectories = 20_000
	maxFoundFiles  = 20_000
)

// workspace is the folders that the editor has open, and the search for the configs in them.
type workspace struct {
	folders []folder
	// found holds the files that may be configs, by real place.
	found map[place]*foundFile
	// walks and unchecked are the work that remains: directories to read, and then the real places of found files.
	walks     []*walk
	unchecked []place
	// warned holds the messages that the user has had.
	warned map[string]bool
}

type folder struct {
	place
	uri      string
	realPath string
}

type foundFile struct {
	place
	uri string
}

type walk struct {
	*search.Walk
	folder  folder
	visited int
}

// relativePath returns name as a path from dir, if it is dir or lies below it.
func relativePath(dir, name string) (string, bool) {
	if name == dir {
		return ".", true
	}
	return strings.CutPrefix(name, strings.TrimSuffix(dir, "/")+"/")
}

// relative returns the path from the folder to a place in it.
func (f folder) relative(at place) (string, bool) {
	relative, isBelow := relativePath(f.path, at.path)
	if !isBelow {
		relative, isBelow = relativePath(f.realPath, at.path)
	}
	return relative, isBelow && at.root == f.root
}

func (f folder) below(relative string) place { return place{f.root, files.Join(f.path, relative)} }

func (s *Server) addFolder(uri string) {
	at := locate(uri)
	isKnown := slices.ContainsFunc(s.workspace.folders, func(f folder) bool { return f.place == at })
	if uri == "" || isKnown || !files.IsAbs(at.path) {
		return
	}
	added := folder{place: at, uri: strings.TrimSuffix(uri, "/"), realPath: s.realPlace(at).path}
	s.workspace.folders = append(s.workspace.folders, added)
	s.watching.changed, s.unsettled = true, true
	s.startWalk(added, ".")
}

func (s *Server) didChangeWorkspaceFolders(params *protocol.DidChangeWorkspaceFoldersParams) error {
	for _, removed := range params.Event.Removed {
		at := locate(removed.URI)
		s.workspace.folders = slices.DeleteFunc(s.workspace.folders, func(f folder) bool { return f.place == at })
		if supplied := s.supplied[at.root]; supplied != nil {
			supplied.Forget(at.path)
		}
	}
	for _, added := range params.Event.Added {
		s.addFolder(added.URI)
	}
	// Folders may overlap, and globs in the settings start from them.
	clear(s.workspace.found)
	s.watching.changed = true
	s.invalidateAll()
	return nil
}

// searchFromStart has every folder walked, and every file in them checked, again.
func (s *Server) searchFromStart() {
	s.workspace.walks, s.unsettled = nil, true
	for _, f := range s.workspace.folders {
		s.startWalk(f, ".")
	}
}

// searchAgain brings the found files in line with changes on the disk.
func (s *Server) searchAgain(changed []place) {
	searched := changes{places: map[place]bool{}}
	var starts []func()
	for _, at := range changed {
		for _, f := range s.workspace.folders {
			relative, isInside := f.relative(at)
			if _, isAbove := relativePath(at.path, f.path); isAbove && at.root == f.root {
				relative, isInside = ".", true
			}
			if isInside && search.Enters(path.Dir(relative)) && !searched.include(f.below(relative)) {
				searched.places[f.below(relative)] = true
				starts = append(starts, func() { s.searchAt(f, relative) })
			}
		}
	}
	if len(starts) == 0 {
		return
	}
	maps.DeleteFunc(s.workspace.found, func(_ place, file *foundFile) bool {
		if !searched.include(file.place) {
			return false
		}
		_, err := s.diskOf(file.root).Mode(file.path)
		return err != nil
	})
	for _, start := range starts {
		start()
	}
}

// searchAt finds the file, or starts a walk of the directory, at a path in a folder.
func (s *Server) searchAt(f folder, relative string) {
	disk, name := s.diskOf(f.root), f.below(relative).path
	mode, err := disk.Mode(name)
	switch {
	case err != nil:
	case !mode.IsDir() && search.IsCandidate(name):
		s.addFoundFile(f, name, newSnapshot(disk))
	case mode.IsDir() && search.Enters(relative) && (relative == "." || !disk.IsLink(name)):
		s.startWalk(f, relative)
	}
}

func (s *Server) startWalk(f folder, start string) {
	disk := s.diskOf(f.root)
	readDir := func(dir string) ([]fs.DirEntry, error) { return disk.ReadDir(f.below(dir).path) }
	s.workspace.walks = append(s.workspace.walks, &walk{Walk: search.NewWalk(start, readDir), folder: f})
}

// addFoundFile keeps one name for each file, and prefers its own to that of a link.
func (s *Server) addFoundFile(f folder, name string, links *snapshot) {
	resolved := place{f.root, links.realPath(name)}
	if s.workspace.found[resolved] == nil || !links.disk.IsLink(name) {
		s.workspace.found[resolved] = &foundFile{place{f.root, name}, uriNear(f.uri+"/file", name)}
	}
	s.checkIfFound(resolved)
}

func (s *Server) checkIfFound(at place) {
	if s.workspace.found[at] != nil {
		s.workspace.unchecked = append(s.workspace.unchecked, at)
	}
}

func (s *Server) hasFoundFile(a *analysis) bool {
	return slices.ContainsFunc(a.members, func(m member) bool { return s.workspace.found[m.real] != nil })
}

func (s *Server) isSearching() bool {
	return len(s.workspace.walks) > 0 || len(s.workspace.unchecked) > 0
}

// searchStep reads one directory or, once all are read, checks one file.
func (s *Server) searchStep() {
	// What the search found is published at its end, when each drop-in has met its main file.
	defer func() { s.unsettled = s.unsettled || !s.isSearching() }()
	w := &s.workspace
	if len(w.walks) == 0 {
		at := w.unchecked[0]
		w.unchecked = w.unchecked[1:]
		s.checkFoundFile(at)
		return
	}
	// The walk is put back only if it goes on, so that a panic in it ends it.
	current := w.walks[0]
	w.walks = w.walks[1:]
	s.visitDirectory(current)
	switch {
	case current.Done():
	case current.visited >= maxDirectories:
		s.warnOfSearch(current.folder, fmt.Sprintf("the search stopped at the limit of %d directories", maxDirectories))
	case len(w.found) >= maxFoundFiles:
		s.warnOfSearch(current.folder, fmt.Sprintf("the search stopped at the limit of %d TOML files", maxFoundFiles))
	default:
		w.walks = append(w.walks, current)
	}
}

func (s *Server) visitDirectory(w *walk) {
	w.visited++
	dir, candidates, err := w.Next()
	switch {
	case errors.Is(err, search.ErrTooDeep):
		s.warnOfSearch(w.folder, fmt.Sprintf("the search stopped at the limit of %d directories deep", search.MaxDepth))
	case isUnreadable(err):
		// Folders often hold another user's directory, so this is not worth interrupting the user.
		s.log(protocol.MessageTypeWarning, fmt.Sprintf("%s was not searched: %v", w.folder.below(dir).path, err))
	}
	links := newSnapshot(s.diskOf(w.folder.root))
	for _, name := range candidates {
		s.addFoundFile(w.folder, w.folder.below(name).path, links)
	}
}

func isUnreadable(err error) bool {
	return err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, files.ErrUnknowable)
}

func (s *Server) checkFoundFile(at place) {
	file := s.workspace.found[at]
	if file == nil {
		return
	}
	if s.isOpenOrChecked(at) {
		// Its findings may have gone out under the name of a link.
		s.unpublished = append(s.unpublished, at)
		return
	}
	disk := newSnapshot(s.diskOf(file.root))
	text, err := disk.Read(file.path)
	if isUnreadable(err) && search.HasUsualName(file.path) {
		s.warnOnce(fmt.Sprintf("%s was not checked: %v", file.path, err))
	}
	if err != nil {
		return
	}
	a := s.check(source{place: file.place, uri: file.uri, text: text}, reusable{disk: disk})
	if a.isOurs() {
		s.add(a)
	}
}

func (s *Server) isOpenOrChecked(at place) bool {
	return len(s.openAt[at]) > 0 || len(s.members[at]) > 0
}

func (s *Server) warnOfSearch(f folder, reason string) {
	s.warnOnce(fmt.Sprintf("configs in %s may be unchecked: %s; open them, or open a smaller folder", f.path, reason))
}

func (s *Server) warnOnce(message string) {
	if !s.workspace.warned[message] {
		s.workspace.warned[message] = true
		s.warn(message)
	}
}
