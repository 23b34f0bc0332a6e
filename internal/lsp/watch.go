package lsp

import (
	"errors"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/pin-lsp/pin-lsp/internal/search"
	"github.com/pin-lsp/pin-lsp/pincore/files"
)

// watchState is what the client is asked to watch: the workspace's folders, and the entries of each
// directory outside them on which a config depends.
type watchState struct {
	// users counts the analyses that need each directory, and newUsers the changes since the last update.
	users, newUsers map[watchedDir]int
	// changed says that the wanted watchers may differ from the registered ones.
	changed       bool
	registered    []watcher
	registrations int
}

type watchedDir struct {
	place
	uri string
}

// watcher is a glob below the URI of a directory.
type watcher struct{ uri, glob string }

func (s *Server) startWatching(a *analysis) {
	a.isWatched = true
	if !s.abilities.watchesFiles || !a.isOurs() || s.supplied[a.root] != nil {
		return
	}
	for _, dir := range a.directories() {
		watched := watchedDir{place{a.root, dir}, uriNear(a.uri, dir)}
		a.watched = append(a.watched, watched)
		s.watching.newUsers[watched]++
	}
}

func (s *Server) stopWatching(a *analysis) {
	for _, dir := range a.watched {
		s.watching.newUsers[dir]--
	}
}

// directories returns those that the check listed, and those that hold its files or the targets of
// their links. For one that is missing it returns the nearest above it.
func (a *analysis) directories() []string {
	wanted := slices.Clone(a.buffers.listed)
	for _, name := range append([]string{a.Entry.Path, a.Files[0].Path}, a.Inputs()...) {
		wanted = append(wanted, files.Dir(name))
		if resolved := a.realPlace(name).path; resolved != name {
			wanted = append(wanted, files.Dir(resolved))
		}
	}
	slices.Sort(wanted)
	var dirs []string
	for _, dir := range slices.Compact(wanted) {
		if existing, found := nearestDirectory(dir, a.buffers.disk.disk); found {
			dirs = append(dirs, existing)
		}
	}
	slices.Sort(dirs)
	return slices.Compact(dirs)
}

func nearestDirectory(dir string, disk files.System) (string, bool) {
	for {
		mode, err := disk.Mode(dir)
		if !errors.Is(err, fs.ErrNotExist) || dir == files.Dir(dir) {
			return dir, err == nil && mode.IsDir()
		}
		dir = files.Dir(dir)
	}
}

func (s *Server) updateWatchers() {
	for _, a := range s.analyses {
		if !a.isWatched {
			s.startWatching(a)
		}
	}
	w := &s.watching
	for dir, change := range w.newUsers {
		before := w.users[dir]
		w.users[dir] += change
		w.changed = w.changed || (before == 0) != (w.users[dir] == 0)
		if w.users[dir] == 0 {
			delete(w.users, dir)
		}
	}
	clear(w.newUsers)
	if !w.changed || !s.abilities.watchesFiles {
		return
	}
	w.changed = false
	if wanted := s.wantedWatchers(); !slices.Equal(wanted, w.registered) {
		s.replaceWatchers(wanted)
	}
}

func (s *Server) wantedWatchers() []watcher {
	var wanted []watcher
	for _, f := range s.workspace.folders {
		// All names are watched, since a directory that moves is reported without its files.
		if _, err := s.diskOf(f.root).Mode(f.path); err == nil && s.supplied[f.root] == nil {
			wanted = append(wanted, watcher{f.uri, "**/*"})
		}
	}
	for dir := range s.watching.users {
		isInside := func(f folder) bool {
			relative, isBelow := f.relative(dir.place)
			return isBelow && search.Enters(relative)
		}
		if !slices.ContainsFunc(s.workspace.folders, isInside) {
			wanted = append(wanted, watcher{dir.uri, "*"})
		}
	}
	slices.SortStableFunc(wanted, func(a, b watcher) int { return strings.Compare(a.uri, b.uri) })
	return wanted
}

// replaceWatchers registers the new watchers before it drops the old, so that no change is missed.
func (s *Server) replaceWatchers(wanted []watcher) {
	const method = protocol.MethodWorkspaceDidChangeWatchedFiles
	id := func() string { return "files-" + strconv.Itoa(s.watching.registrations) }
	oldID, hadWatchers := id(), len(s.watching.registered) > 0
	s.watching.registered = wanted
	s.watching.registrations++

	if len(wanted) > 0 {
		s.register(id(), method, object{"watchers": convert(wanted, s.globPattern)})
	}
	if hadWatchers {
		s.client.request(protocol.ServerClientUnregisterCapability, protocol.UnregistrationParams{
			Unregisterations: []protocol.Unregistration{{ID: oldID, Method: method}},
		})
	}
}

func (s *Server) globPattern(w watcher) object {
	if s.abilities.relativePatterns {
		return object{"globPattern": object{"baseUri": w.uri, "pattern": w.glob}}
	}
	// The protocol's globs have no escapes, so a wildcard stands in for each special character.
	literal := strings.Map(func(r rune) rune {
		if strings.ContainsRune("*[]{}", r) {
			return '?'
		}
		return r
	}, locate(w.uri).path)
	return object{"globPattern": files.Join(literal, w.glob)}
}
