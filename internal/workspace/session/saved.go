package session

import (
	"errors"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/internal/position"
)

const byteOrderMark = "\uFEFF"

// savedFile is what is known of the file behind a document. The protocol does not say whether a buffer
// has unsaved changes, so the server compares the two.
type savedFile struct {
	// wasSeen says that the file has been read, and isMissing that it was not there at the last look.
	wasSeen, isMissing bool
	// text is the file's latest text, and loaded the latest that the buffer had too.
	text, loaded string
}

// sameText compares texts apart from what editors change when they load a file.
func sameText(a, b string) bool {
	plain := func(text string) string {
		text = strings.ReplaceAll(strings.TrimLeft(text, byteOrderMark), "\r\n", "\n")
		return strings.TrimSuffix(text, "\n")
	}
	return a == b || plain(a) == plain(b)
}

// wentWithItsFile reports whether the file is gone, and the buffer has no unsaved change. Editors keep
// such buffers open, often out of sight, but they are no longer a part of any config.
func (d *Document) wentWithItsFile() bool {
	text := d.Index.Text()
	return d.saved.wasSeen && d.saved.isMissing && (sameText(text, d.saved.loaded) || sameText(text, d.saved.text))
}

// IsBehindItsFile reports whether the file has changed, and the editor has not loaded it again.
func (d *Document) IsBehindItsFile() bool {
	text := d.Index.Text()
	return d.saved.wasSeen && !d.saved.isMissing && sameText(text, d.saved.loaded) && !sameText(text, d.saved.text)
}

// SetText replaces the document's text. Editors hide a file's byte-order mark but save it
// again, and the daemon does not always pass over it, so it is put back, before the first line.
func (d *Document) SetText(text string) {
	hidden := strings.Repeat(byteOrderMark, max(leadingMarks(d.saved.text)-leadingMarks(text), 0))
	d.Index = position.NewIndexFrom(hidden+text, len(hidden))
}

// leadingMarks counts the byte-order marks at the start of a text. Most editors hide one, and VS Code two.
func leadingMarks(text string) int {
	return (len(text) - len(strings.TrimLeft(text, byteOrderMark))) / len(byteOrderMark)
}

func (s *Session) readSavedFile(doc *Document) {
	text, err := s.disk.Read(doc.Path)
	doc.saved.isMissing = errors.Is(err, fs.ErrNotExist)
	if err != nil {
		return
	}
	if text == doc.Index.Text() {
		text = doc.Index.Text() // One copy is enough to keep.
	}
	if !doc.saved.wasSeen || sameText(text, doc.Index.Text()) {
		doc.saved.loaded = text
	}
	markChanged := leadingMarks(text) != leadingMarks(doc.saved.text)
	doc.saved.wasSeen, doc.saved.text = true, text
	if markChanged {
		firstLine, _ := doc.Index.LineRange(0)
		doc.SetText(doc.Index.Text()[firstLine:])
	}
}

// savedFileChanged looks at a document's file again.
func (s *Session) savedFileChanged(doc *Document) {
	text := doc.Index.Text()
	s.readSavedFile(doc)
	if doc.isInUse && doc.RealPath != s.RealPath(doc.Path) {
		s.stopUsing(doc)
	}
	if doc.Index.Text() != text || doc.isInUse == doc.wentWithItsFile() {
		s.bufferChanged(doc)
	}
}

func (s *Session) readSavedFiles() {
	for _, name := range slices.Sorted(maps.Keys(s.open)) {
		s.savedFileChanged(s.open[name])
	}
}

// noticeRemovedFiles looks for the files of the documents that are about to be checked, since not every client
// watches the disk.
func (s *Session) noticeRemovedFiles() {
	var realPaths []string
	for _, a := range s.outdated {
		if !a.trustsSnapshot() {
			realPaths = append(realPaths, a.RealPaths...)
		}
	}
	for _, realPath := range realPaths {
		for _, doc := range slices.Clone(s.inUse[realPath]) {
			if _, err := s.disk.Mode(doc.Path); errors.Is(err, fs.ErrNotExist) != doc.saved.isMissing {
				s.savedFileChanged(doc)
			}
		}
	}
}
