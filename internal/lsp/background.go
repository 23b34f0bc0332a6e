package lsp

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
