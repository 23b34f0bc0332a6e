package lsp

import "slices"

// hasWork reports whether there is something to do that no request is waiting for.
func (s *Server) hasWork() bool {
	return s.phase == running && (s.unsettled || s.isSearching() || len(s.unverified) > 0)
}

// work does one short step of it, so that a message that arrives meanwhile does not wait long.
func (s *Server) work() {
	switch {
	case s.unsettled:
		s.settle()
	case s.isSearching():
		s.guard("search", s.searchStep)
	default:
		s.guard("verify", s.verifyStep)
	}
}

func (s *Server) finishWork() {
	for s.hasWork() {
		s.work()
	}
}

// verify compares an analysis's snapshot with the disk, which may have changed with no word from the client.
func (s *Server) verify(a *analysis) {
	if a.buffers.disk.differs(a.buffers.disk.asked) {
		s.invalidateDisk(a)
	}
}

func (s *Server) verifyWhenIdle(a *analysis) {
	a.verified = 0
	if !slices.Contains(s.unverified, a) {
		s.unverified = append(s.unverified, a)
	}
}

func (s *Server) verifyStep() {
	const questionsPerStep = 32
	a := s.unverified[0]
	s.unverified = slices.Delete(s.unverified, 0, 1)
	remaining := a.buffers.disk.asked[a.verified:]
	questions := remaining[:min(len(remaining), questionsPerStep)]
	a.verified += len(questions)
	switch {
	case a.buffers.disk.differs(questions):
		s.invalidateDisk(a)
	case len(questions) < len(remaining):
		s.unverified = append(s.unverified, a)
	}
}
