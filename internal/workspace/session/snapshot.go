package session

import (
	"io/fs"
	"slices"

	"github.com/pin-lsp/pin-lsp/internal/workspace"
	"github.com/pin-lsp/pin-lsp/pincore/files"
)

// snapshot is the disk as a check saw it: each question goes to the disk once. So the next check can
// do without the disk, and the questions can be asked again to learn whether a result still holds.
type snapshot struct {
	*workspace.Links
	disk    files.System
	answers map[question]*answer
	asked   []question
	// firstAsked is how many questions the check that made the snapshot asked.
	firstAsked int
}

type operation uint8

const (
	readFile operation = iota
	readMode
	listDirectory
	listSubdirectories
	compareFiles
)

type question struct {
	operation   operation
	name, other string
}

type answer struct {
	text  string
	mode  fs.FileMode
	names []string
	same  bool
	err   error
}

func newSnapshot(disk workspace.Disk) *snapshot {
	return &snapshot{Links: workspace.NewLinks(disk), disk: disk.System, answers: map[question]*answer{}}
}

func (q question) answerFrom(disk files.System) (a answer) {
	switch q.operation {
	case readFile:
		a.text, a.err = disk.Read(q.name)
	case readMode:
		a.mode, a.err = disk.Mode(q.name)
	case listDirectory:
		a.names, a.err = disk.List(q.name)
	case listSubdirectories:
		a.names, a.err = files.Subdirectories(disk, q.name)
		slices.Sort(a.names)
	case compareFiles:
		a.same = disk.Same(q.name, q.other)
	}
	return a
}

func (a *answer) equal(b answer) bool {
	if a.err != nil && b.err != nil && a.err.Error() != b.err.Error() || (a.err == nil) != (b.err == nil) {
		return false
	}
	return a.text == b.text && a.mode == b.mode && a.same == b.same && slices.Equal(a.names, b.names)
}

func (s *snapshot) ask(q question) *answer {
	known := s.answers[q]
	if known == nil {
		known = new(q.answerFrom(s.disk))
		s.answers[q] = known
		s.asked = append(s.asked, q)
	}
	return known
}

// isOvergrown reports whether later checks have added so many questions that a new snapshot is due. Typing a
// path adds one with each key.
func (s *snapshot) isOvergrown() bool { return len(s.asked) > 2*s.firstAsked }

// differs reports whether the disk now has another answer to one of the questions.
func (s *snapshot) differs(questions []question) bool {
	return slices.ContainsFunc(questions, func(q question) bool { return !s.answers[q].equal(q.answerFrom(s.disk)) })
}
