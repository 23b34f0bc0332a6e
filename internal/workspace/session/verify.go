package session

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

func (a *Analysis) hasManyInputs() bool { return len(a.Inputs()) > manyInputs }

// trustsSnapshot reports whether the config's next check takes the disk from the snapshot, and verifies it later.
func (a *Analysis) trustsSnapshot() bool {
	return (a.isBeingTyped || a.hasManyInputs()) && !a.diskChanged && !a.buffers.disk.isOvergrown()
}

// Verify compares a document's config with the disk at once, as an edit of other files needs.
func (s *Session) Verify(doc *Document) {
	s.readSavedFiles()
	if m, isChecked := s.MemberOf(doc); isChecked {
		s.verify(m.Config)
	}
}

func (s *Session) verify(a *Analysis) {
	if !a.isOutdated && a.buffers.disk.differs(a.buffers.disk.asked) {
		s.invalidateDisk(a)
	}
}

func (s *Session) planToVerify(a *Analysis) {
	a.verified = 0
	switch {
	case !a.hasManyInputs():
		s.verifySoon = append(s.verifySoon, a)
	case !slices.Contains(s.verifyLater, a):
		s.verifyLater = append(s.verifyLater, a)
	}
}

// VerifySmallConfigs is called once the findings of [Session.Settle] are sent.
func (s *Session) VerifySmallConfigs() {
	waiting := s.verifySoon
	s.verifySoon = nil
	for _, a := range waiting {
		s.verify(a)
	}
}

func (s *Session) verifyStep() {
	const questionsPerStep = 32
	a := s.verifyLater[0]
	s.verifyLater[0], s.verifyLater = nil, s.verifyLater[1:]
	remaining := a.buffers.disk.asked[a.verified:]
	questions := remaining[:min(len(remaining), questionsPerStep)]
	a.verified += len(questions)
	switch {
	case a.isRemoved:
	case a.buffers.disk.differs(questions):
		s.invalidateDisk(a)
	case len(questions) < len(remaining):
		s.verifyLater = append(s.verifyLater, a)
	}
}
