package lsp

import (
	"slices"
	"time"
)

// A notification only marks what is outdated. The checks wait for [Server.settle], which runs when no
// message is waiting or a request needs them, so that a burst of edits costs one check.

func (s *Server) invalidate(a *analysis) {
	a.outdated = true
	s.unsettled = true
}

// invalidateDisk is for an analysis whose snapshot no longer matches the disk.
func (s *Server) invalidateDisk(a *analysis) {
	a.diskChanged = true
	s.redraw = s.redraw || a.openDocuments > 0 && a.isOurs()
	s.invalidate(a)
}

// invalidateAll is for a change, such as of the settings, that could alter any result.
func (s *Server) invalidateAll() {
	for _, a := range s.analyses {
		s.invalidateDisk(a)
	}
	s.searchFromStart()
}

// settle checks every open document that needs it, and tells the client what has changed.
func (s *Server) settle() {
	for s.unsettled && s.phase == running {
		s.guard("check", s.checkDocuments)
		s.unsettled = false
		s.guard("publish", func() {
			s.publishChanges()
			s.requestRedraw()
			s.updateWatchers()
		})
		s.guard("verify", s.verifySmallConfigs)
	}
}

func (s *Server) checkDocuments() {
	s.noticeRemovedFiles()
	// Main files go first, and take in their drop-ins. The edited document may have become one.
	var mains, edited, others []*document
	earlier := map[*document]reusable{}
	for _, doc := range s.documents {
		wasMain := doc.isMain()
		if doc.analysis != nil && doc.analysis.outdated {
			earlier[doc] = doc.analysis.reusableParts()
			s.detach(doc)
			doc.needsCheck = true
		}
		switch {
		case !doc.needsCheck:
		case wasMain:
			mains = append(mains, doc)
		case doc.edited:
			edited = append(edited, doc)
		default:
			others = append(others, doc)
		}
	}
	retired := s.retireOutdated()
	for _, doc := range slices.Concat(mains, edited, others) {
		if doc.needsCheck {
			s.guard("check", func() { s.checkDocument(doc, earlier[doc]) })
		}
	}
	for _, a := range retired {
		if a.replacedMembers == len(a.members) {
			continue
		}
		s.removeMembers(a)
		for _, m := range a.members {
			if len(s.members[m.real]) == 0 {
				s.checkIfFound(m.real)
			}
		}
	}
}

func (s *Server) retireOutdated() []*analysis {
	outdated := slices.DeleteFunc(slices.Clone(s.analyses), func(a *analysis) bool { return !a.outdated })
	for _, a := range outdated {
		s.retire(a)
	}
	return outdated
}

func (s *Server) checkDocument(doc *document, earlier reusable) {
	doc.needsCheck = false // A check that panics is not tried again.
	entry := source{place: doc.place, uri: doc.uri, text: doc.index.Text()}
	if doc.main != "" && s.isOpenOrFound(s.realPlace(place{doc.root, doc.main})) {
		entry.main = doc.main
	}
	a := s.check(entry, earlier)
	s.attach(doc, member{a, a.Entry, doc.real})
	s.add(a)
	if earlier.disk != nil {
		s.verifyLater(a)
	}
}

func (s *Server) isOpenOrFound(at place) bool {
	return len(s.openAt[at]) > 0 || s.workspace.found[at] != nil
}

func (a *analysis) reusableParts() reusable {
	parts := reusable{config: a.Config}
	if a.trustsSnapshot() {
		parts.disk = a.buffers.disk
	}
	return parts
}

// refreshClock checks the config of uri again if its clock has fallen behind, so that a
// schedule's next firing is never shown in the past.
func (s *Server) refreshClock(uri string) {
	doc := s.open[locate(uri)]
	if doc != nil && doc.isOurs() && s.host.Now().Sub(doc.analysis.checkedAt) > time.Minute {
		s.invalidate(doc.analysis)
		s.settle()
	}
}
