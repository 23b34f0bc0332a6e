// Package session is the language server's state: the open documents and folders on one disk, and the latest
// check of each config. It works out what a change makes outdated, and knows nothing of the protocol.
//
// A change only marks what is outdated. [Session.Settle] then checks the open documents, so that a burst of
// edits costs one check. All other work is done by [Session.Step], a little at a time.
package session

import (
	"slices"
	"time"

	"github.com/pin-lsp/pin-lsp/internal/workspace"
	"github.com/pin-lsp/pin-lsp/pincore"
)

// Host is what a session needs from the server.
type Host struct {
	// Options returns those of a check, apart from its files.
	Options func() pincore.Options
	// ScopeOf returns the scope that the editor's settings give a path, or "".
	ScopeOf func(path string) pincore.Scope
	Now     func() time.Time
	// Warn interrupts the user, and Log does not.
	Warn, Log func(message string)
	// Guard runs work, and recovers from a panic in it.
	Guard func(name string, work func())
}

// Session is not safe for concurrent use. Its paths are those that pincore knows.
type Session struct {
	host Host
	disk workspace.Disk

	open map[string]*Document
	// inUse holds the documents that checks read, and texts their texts. Both are by real path.
	inUse map[string][]*Document
	texts map[string]string

	search
	configs workspace.Set[*Analysis]
	shared  *pincore.Shared

	outdated []*Analysis
	// These hold the analyses to compare with the disk: before the next message, or when there is time.
	verifySoon, verifyLater []*Analysis
	// These hold the real paths whose findings may have changed. The second list waits for the search.
	changed, changedLater []string
}

// New returns a session with nothing open.
func New(host Host, disk workspace.Disk) *Session {
	return &Session{
		host:   host,
		disk:   disk,
		shared: &pincore.Shared{},
		open:   map[string]*Document{},
		inUse:  map[string][]*Document{},
		texts:  map[string]string{},
		search: search{found: map[string][]FoundFile{}, warned: map[string]bool{}},
	}
}

// SetDisk puts another disk under the open documents.
func (s *Session) SetDisk(disk workspace.Disk) {
	s.disk = disk
	s.InvalidateAll()
}

// IsEmpty reports whether the session has nothing open, and nothing left to do.
func (s *Session) IsEmpty() bool {
	return len(s.open) == 0 && len(s.folders) == 0 && !s.IsUnsettled() && !s.HasSteps()
}

// Analyses lists the checks of all configs, and of other tools' open files. The list must not be changed.
func (s *Session) Analyses() []*Analysis { return s.configs.Configs() }

// Members lists the file at a real path in each config that has it. The list must not be changed.
func (s *Session) Members(realPath string) []Member { return s.configs.Members(realPath) }

// IsUnsettled reports whether [Session.Settle] has something to do or to tell.
func (s *Session) IsUnsettled() bool {
	return len(s.outdated) > 0 || len(s.changed) > 0 || len(s.changedLater) > 0 && !s.IsSearching()
}

// Settle brings the checks of all open documents up to date. It returns the real paths whose findings may
// have changed, those of the edited documents first.
func (s *Session) Settle() (changed []string) {
	s.host.Guard("check", s.noticeRemovedFiles)
	s.refreshOutdated()
	// A check adds to the list, but only documents that it has given a config.
	for _, realPath := range withoutRepeats(s.changed) {
		for _, doc := range s.inUse[realPath] {
			if _, hasConfig := s.MemberOf(doc); !hasConfig {
				s.host.Guard("check", func() { s.add(s.check(doc.Path, doc.URI, nil)) })
			}
		}
	}
	changed, s.changed = s.changed, nil
	// What the search finds is told at its end, when each drop-in has met its main file.
	if !s.IsSearching() {
		changed, s.changedLater = append(changed, s.changedLater...), nil
	}
	return withoutRepeats(changed)
}

// HasSteps reports whether [Session.Step] has something to do.
func (s *Session) HasSteps() bool { return s.IsSearching() || len(s.verifyLater) > 0 }

// Step does a short piece of the work that no open document waits for.
func (s *Session) Step() {
	switch {
	case len(s.walks) > 0:
		s.walkStep()
	case len(s.unchecked) > 0:
		s.checkStep()
	default:
		s.verifyStep()
	}
}

// RealPath resolves the links in a path.
func (s *Session) RealPath(name string) string { return workspace.NewLinks(s.disk).RealPath(name) }

func withoutRepeats(names []string) []string {
	seen := make(map[string]bool, len(names))
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		isRepeat := seen[name]
		seen[name] = true
		return isRepeat
	})
}

// storeList keeps no entry for an empty list.
func storeList[Item any](lists map[string][]Item, key string, list []Item) {
	if len(list) == 0 {
		delete(lists, key)
	} else {
		lists[key] = list
	}
}
