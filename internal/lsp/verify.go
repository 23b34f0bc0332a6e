package lsp

import (
	"slices"
	"time"
)

// The disk may change with no word from the client, so each check looks at it again. While the user types, and in
// a config of many files, that look comes after the diagnostics are sent. If it finds a change, new ones follow.

const (
	// typingPause is the longest time between two edits that count as typing.
	typingPause = time.Second
	// manyInputs is the number of files above which a look at each of them would delay the next message.
	manyInputs = 100
)

func (s *Server) noteTyping(doc *document) {
	now := s.host.Now()
	if doc.analysis != nil {
		doc.analysis.isBeingTyped = now.Sub(doc.changedAt) < typingPause
	}
	doc.changedAt = now
}

func (a *analysis) hasManyInputs() bool { return len(a.Inputs()) > manyInputs }

// trustsSnapshot reports whether the config's next check takes the disk from the snapshot, and verifies it later.
func (a *analysis) trustsSnapshot() bool {
	return (a.isBeingTyped || a.hasManyInputs()) && !a.diskChanged && !a.buffers.disk.isOvergrown()
}

// verify compares an analysis's snapshot with the disk.
func (s *Server) verify(a *analysis) {
	if a.buffers.disk.differs(a.buffers.disk.asked) {
		s.invalidateDisk(a)
	}
}

func (s *Server) verifyLater(a *analysis) {
	a.verified = 0
	if !slices.Contains(s.unverified, a) {
		s.unverified = append(s.unverified, a)
	}
}

// verifySmallConfigs runs before the next message is read. The larger ones are left for [Server.verifyStep].
func (s *Server) verifySmallConfigs() {
	waiting := s.unverified
	s.unverified = nil
	for _, a := range waiting {
		if a.hasManyInputs() {
			s.unverified = append(s.unverified, a)
		} else {
			s.verify(a)
		}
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
