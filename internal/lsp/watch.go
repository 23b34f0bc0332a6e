package lsp

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/pin-lsp/pin-lsp/pincore/files"
)

// watchState is what the client was last asked to watch: the entries of some directories.
type watchState struct {
	// inputs are the paths that dirs was worked out from.
	inputs []place
	// dirs holds the directories' URIs, sorted.
	dirs          []string
	registrations int
}

func (s *Server) didChangeWatchedFiles(params *protocol.DidChangeWatchedFilesParams) error {
	s.refreshFromDisk(convert(params.Changes, func(event protocol.FileEvent) place { return locate(event.URI) }))
	return nil
}

func (s *Server) refreshFromDisk(changed []place) {
	for _, at := range changed {
		if doc := s.open[at]; doc != nil {
			// The file may have gained or lost its byte-order mark.
			start, _ := doc.index.LineRange(0)
			s.setText(doc, doc.index.Text()[start:])
			s.store(doc)
		}
	}
	s.refresh(nil, func(a *analysis) bool {
		outdated := slices.ContainsFunc(changed, a.dependsOn)
		if outdated {
			// The same inputs may now lie in directories that have come or gone.
			s.watching.inputs = nil
		}
		return outdated
	})
}

// watchInputs has the client watch every path that an open config depends on.
func (s *Server) watchInputs() {
	if !s.abilities.watchesFiles {
		return
	}
	configs := s.configs()
	inputs := make([]place, 0, len(s.watching.inputs))
	for _, a := range configs {
		for _, input := range a.Inputs() {
			inputs = append(inputs, place{a.entry.root, input})
		}
	}
	if s.watching.inputs != nil && slices.Equal(inputs, s.watching.inputs) {
		return
	}
	var dirs []string
	for _, a := range configs {
		for _, dir := range directoriesOf(a.Inputs(), a.buffers.Base) {
			dirs = append(dirs, uriNear(a.entry.uri, dir))
		}
	}
	s.watching.inputs = inputs
	slices.Sort(dirs)
	if dirs = slices.Compact(dirs); !slices.Equal(dirs, s.watching.dirs) {
		s.replaceWatchers(dirs)
	}
}

// directoriesOf returns the inputs that are directories, and the nearest existing
// directory above each input.
func directoriesOf(inputs []string, disk files.System) []string {
	var dirs []string
	absent := map[string]bool{}
	visit := func(name string) (isAbsent bool) {
		if _, seen := absent[name]; !seen {
			mode, err := disk.Mode(name)
			absent[name] = errors.Is(err, fs.ErrNotExist)
			if err == nil && mode.IsDir() {
				dirs = append(dirs, name)
			}
		}
		return absent[name]
	}
	for _, input := range inputs {
		visit(input)
		for dir := path.Dir(input); visit(dir) && dir != path.Dir(dir); {
			dir = path.Dir(dir)
		}
	}
	return dirs
}

// replaceWatchers registers the new watchers before it drops the old, so that no change is missed.
func (s *Server) replaceWatchers(dirs []string) {
	id := func() string { return "files-" + strconv.Itoa(s.watching.registrations) }
	oldID, hadWatchers := id(), len(s.watching.dirs) > 0
	s.watching.dirs = dirs
	s.watching.registrations++

	if len(dirs) > 0 {
		s.register(id(), protocol.MethodWorkspaceDidChangeWatchedFiles, object{"watchers": convert(dirs, s.watcher)})
	}
	if hadWatchers {
		s.client.request(protocol.ServerClientUnregisterCapability, protocol.UnregistrationParams{
			Unregisterations: []protocol.Unregistration{{ID: oldID, Method: protocol.MethodWorkspaceDidChangeWatchedFiles}},
		})
	}
}

func (s *Server) watcher(dir string) object {
	if s.abilities.relativePatterns {
		return object{"globPattern": object{"baseUri": dir, "pattern": "*"}}
	}
	// The protocol's globs have no escapes, so a wildcard stands in for each special character.
	literal := strings.Map(func(r rune) rune {
		if strings.ContainsRune("*[]{}", r) {
			return '?'
		}
		return r
	}, locate(dir).path)
	return object{"globPattern": path.Join(literal, "*")}
}
