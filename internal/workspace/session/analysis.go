package session

import (
	"slices"
	"time"

	"github.com/pin-lsp/pin-lsp/internal/position"
	"github.com/pin-lsp/pin-lsp/internal/workspace"
	"github.com/pin-lsp/pin-lsp/pincore"
)

// Analysis is the latest check of a config. It lasts while it has an open document, or a file that the search found.
type Analysis struct {
	*pincore.Config
	workspace.Layout
	// Near is a URI near the config's files. It shows how the client spells their directories.
	Near string
	// FollowsDiskChange says that this check was made because the disk or a setting changed.
	FollowsDiskChange bool

	checkedAt time.Time
	buffers   *buffers
	// indexes and outside are worked out when they are first needed.
	indexes map[string]*position.Index
	outside []string

	// isOutdated asks for a new check, and diskChanged for one that does not trust the snapshot.
	isOutdated, diskChanged bool
	// isBeingTyped says that the latest edit came soon after the one before.
	isBeingTyped bool
	isRemoved    bool
	// verified counts the snapshot's questions that have been put to the disk again.
	verified int
}

// Member is a file as a part of one config.
type Member = workspace.Member[*Analysis]

// FileOf returns a member's checked file.
func FileOf(m Member) *pincore.File { return workspace.OwnFiles(m.Config.Config)[m.Index] }

// IsConfig is false for the check of another tool's file.
func (a *Analysis) IsConfig() bool { return workspace.IsConfig(a.Entry) }

// RealPath resolves the links in a path, as the check saw them.
func (a *Analysis) RealPath(name string) string { return a.buffers.disk.RealPath(name) }

// Index returns the lines of a file that the check has read, as it lies on disk.
func (a *Analysis) Index(file *pincore.File) *position.Index {
	if a.indexes == nil {
		a.indexes = map[string]*position.Index{}
	}
	if a.indexes[file.Path] == nil {
		a.indexes[file.Path] = position.NewFileIndex(file.Text)
	}
	return a.indexes[file.Path]
}

// hasRead reports whether the check looked at a real path.
func (a *Analysis) hasRead(realPath string) bool {
	return slices.ContainsFunc(a.Inputs(), func(input string) bool { return a.RealPath(input) == realPath })
}

// check checks the config of a file. It returns nil if the file is not open, and is unreadable or no config.
// Earlier may be the last check of the same config.
func (s *Session) check(name, near string, earlier *Analysis) *Analysis {
	options := s.host.Options()
	b := s.newBuffers(earlier)
	options.Files, options.Scopes, options.Shared = b, s.host.ScopeOf, s.shared
	if earlier != nil {
		options.Previous = earlier.Config
	}
	text, err := b.Read(name)
	doc := s.open[name]
	isOpen := doc != nil && doc.isInUse
	if isOpen {
		text = doc.Index.Text()
	} else if err != nil {
		if isUnreadable(err) && pincore.HasMainName(name) {
			s.warnOnce(name + " was not checked: " + err.Error())
		}
		return nil
	}
	checked := pincore.Check(name, text, options)
	if !isOpen && !workspace.IsConfig(checked.Entry) {
		return nil
	}
	if b.disk.firstAsked == 0 {
		b.disk.firstAsked = len(b.disk.asked)
	}
	layout := workspace.NewLayout(checked, b.disk.Links)
	return &Analysis{Config: checked, Layout: layout, Near: near, checkedAt: s.host.Now(), buffers: b}
}

// MembersOf lists a document's file in each config that has it.
func (s *Session) MembersOf(doc *Document) []Member {
	return slices.DeleteFunc(slices.Clone(s.Members(doc.RealPath)), func(m Member) bool { return !s.standsFor(m, doc) })
}

// MemberOf returns the one of [Session.MembersOf] that answers requests. One with a main file comes first.
func (s *Session) MemberOf(doc *Document) (best Member, isFound bool) {
	for _, m := range s.Members(doc.RealPath) {
		switch {
		case !s.standsFor(m, doc):
		case m.Config.HasMain:
			return m, true
		case !isFound:
			best, isFound = m, true
		}
	}
	return best, isFound
}

// standsFor reports whether a member at a document's real path has the document's text and scope.
func (s *Session) standsFor(m Member, doc *Document) bool {
	file, told := FileOf(m), s.host.ScopeOf(doc.Path)
	hasScope := told == "" || told == file.Scope || file.Kind != pincore.ConfigFile
	return doc.isInUse && m.Covers(doc.location) && hasScope && file.Text == doc.Index.Text()
}

// add puts an analysis in use, in place of those that it makes needless.
func (s *Session) add(a *Analysis) {
	needless := s.configs.Add(a)
	s.markChanged(a)
	s.remove(slices.DeleteFunc(needless, func(other *Analysis) bool { return !s.takesDocuments(a, other) }))
}

// takesDocuments reports whether an analysis can stand for every document that another stands for.
func (s *Session) takesDocuments(a, other *Analysis) bool {
	for i, realPath := range other.RealPaths {
		for _, doc := range s.inUse[realPath] {
			own := Member{Config: other, Index: i}
			takes := func(m Member) bool { return m.Config == a && s.standsFor(m, doc) }
			isNeeded := !own.IsSettings() && s.standsFor(own, doc)
			if isNeeded && !slices.ContainsFunc(s.Members(realPath), takes) {
				return false
			}
		}
	}
	return true
}

// remove takes analyses out of use. Their files are checked again if they are open or found, and in no other config.
func (s *Session) remove(analyses []*Analysis) {
	s.configs.Remove(analyses...)
	for _, a := range analyses {
		a.isRemoved = true
		s.markChanged(a)
		for _, realPath := range a.RealPaths {
			s.unchecked = append(s.unchecked, s.found[realPath]...)
			if len(s.inUse[realPath]) > 0 {
				s.changed = append(s.changed, realPath)
			}
		}
	}
}

// markChanged notes the files of an analysis that comes or goes, if they are open or have findings.
func (s *Session) markChanged(a *Analysis) {
	list := &s.changedLater
	if s.hasDocument(a) && !a.isRemoved {
		list = &s.changed
	}
	for i, file := range workspace.OwnFiles(a.Config) {
		switch realPath := a.RealPaths[i]; {
		case file.Kind == pincore.SettingsFile:
			// Its findings depend on every config that shares it.
			s.changedLater = append(s.changedLater, realPath)
		case len(file.Diagnostics) > 0 || len(s.inUse[realPath]) > 0:
			*list = append(*list, realPath)
		}
	}
}

// hasDocument reports whether the entry of a config, its main file or one of its drop-ins is open.
func (s *Session) hasDocument(a *Analysis) bool {
	for i, realPath := range a.RealPaths {
		isShared := Member{Config: a, Index: i}.IsSettings() && i > 0
		if len(s.inUse[realPath]) > 0 && !isShared {
			return true
		}
	}
	return false
}
