package session

import (
	"slices"
	"time"

	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/files"
)

func (s *Session) invalidate(a *Analysis) {
	if !a.isOutdated {
		a.isOutdated = true
		s.outdated = append(s.outdated, a)
	}
}

// invalidateDisk is for an analysis whose snapshot no longer matches the disk.
func (s *Session) invalidateDisk(a *Analysis) {
	a.diskChanged = true
	s.invalidate(a)
}

// InvalidateAll is for a change, such as of the settings or the catalog, that could alter any result.
func (s *Session) InvalidateAll() {
	s.shared = &pincore.Shared{}
	for _, a := range s.Analyses() {
		s.invalidateDisk(a)
	}
	s.walks = nil
	for _, f := range s.folders {
		s.startWalk(f, ".")
	}
}

// RefreshClock reports whether the clock of a document's config has fallen behind, and if so has it checked again.
// A schedule's next firing is then never shown in the past.
func (s *Session) RefreshClock(doc *Document) bool {
	m, isChecked := s.MemberOf(doc)
	isBehind := isChecked && s.host.Now().Sub(m.Config.checkedAt) > time.Minute
	if isBehind {
		s.invalidate(m.Config)
	}
	return isBehind
}

// refreshOutdated checks again the outdated configs that an open document needs. It leaves the others to the search.
func (s *Session) refreshOutdated() {
	var needed, others []*Analysis
	for _, a := range s.outdated {
		switch {
		case a.isRemoved:
		case s.hasOpenOrFoundEntry(a) && (s.hasDocument(a) || s.hasNewDropIn(a)):
			needed = append(needed, a)
		default:
			others = append(others, a)
		}
	}
	s.outdated = nil
	s.remove(others)
	for _, a := range needed {
		if !a.isRemoved {
			s.recheck(a)
		}
	}
}

func (s *Session) hasOpenOrFoundEntry(a *Analysis) bool {
	if doc := s.open[a.Entry.Path]; doc != nil && doc.isInUse {
		return true
	}
	return slices.ContainsFunc(s.found[a.RealEntry()], func(file FoundFile) bool { return file.Path == a.Entry.Path })
}

// hasNewDropIn reports whether a document lies in a config's directory of drop-ins. Checked alone, it might
// not find its main file.
func (s *Session) hasNewDropIn(a *Analysis) bool {
	if a.DropInDir() == "" {
		return false
	}
	dir := a.RealPath(a.DropInDir())
	for _, doc := range s.open {
		if doc.isInUse && files.Dir(doc.location) == dir {
			return true
		}
	}
	return false
}

func (s *Session) recheck(a *Analysis) {
	var next *Analysis
	if !s.isTakenIn(a) {
		s.host.Guard("check", func() { next = s.check(a.Entry.Path, a.Near, a) })
	}
	if next == nil {
		s.remove([]*Analysis{a})
		return
	}
	next.FollowsDiskChange = a.diskChanged
	tookSnapshot := next.buffers.disk == a.buffers.disk
	if a.Equal(next.Layout) {
		// Most edits leave the same files in the config, so nothing needs to be listed anew.
		s.markChanged(a)
		*a, next = *next, a
		s.markChanged(a)
	} else {
		s.remove([]*Analysis{a})
		s.add(next)
	}
	if tookSnapshot {
		s.planToVerify(next)
	}
}

// isTakenIn reports whether the open entry of an analysis has become a part of another config.
func (s *Session) isTakenIn(a *Analysis) bool {
	doc := s.open[a.Entry.Path]
	return doc != nil && slices.ContainsFunc(s.Members(doc.RealPath), func(m Member) bool {
		return m.Config != a && m.Config.HasMain && m.IsPart() && s.standsFor(m, doc)
	})
}
