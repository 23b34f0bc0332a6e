package lsp

import (
	"slices"
	"sort"
	"strconv"
	"strings"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/pin-lsp/pin-lsp/pincore/files"
)

// watchState is what the client is asked to watch: the workspace's folders, and the entries of each
// directory outside them on which a config depends.
type watchState struct {
	// mayDiffer says that the wanted watchers may differ from the registered ones.
	mayDiffer     bool
	registered    []watcher
	registrations int
}

// watcher is a glob below the URI of a directory.
type watcher struct{ uri, glob string }

func (s *Server) updateWatchers() {
	isDue := s.watching.mayDiffer && s.abilities.watchesFiles
	s.watching.mayDiffer = false
	if !isDue {
		return
	}
	var wanted []watcher
	for _, r := range s.roots {
		if r.supplied == nil {
			wanted = append(wanted, r.wantedWatchers()...)
		}
		// A config that waits for its next check still needs its watchers.
		if r.IsSearching() {
			wanted = append(wanted, s.watching.registered...)
		}
	}
	sort.SliceStable(wanted, func(i, j int) bool { return wanted[i].uri+wanted[i].glob < wanted[j].uri+wanted[j].glob })
	wanted = slices.Compact(wanted)
	if !slices.Equal(wanted, s.watching.registered) {
		s.replaceWatchers(wanted)
	}
}

func (r *root) wantedWatchers() (wanted []watcher) {
	for _, f := range r.Folders() {
		// All names are watched, since a directory that moves is reported without its files.
		if r.Exists(f.Path) {
			wanted = append(wanted, watcher{f.URI, "**/*"})
		}
	}
	isWatched := map[string]bool{}
	for _, a := range r.Analyses() {
		for _, dir := range r.OutsideDirectories(a) {
			if !isWatched[dir] {
				isWatched[dir] = true
				wanted = append(wanted, watcher{uriNear(a.Near, dir), "*"})
			}
		}
	}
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
