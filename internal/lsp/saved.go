package lsp

import (
	"errors"
	"io/fs"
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
		text = strings.ReplaceAll(strings.TrimPrefix(text, byteOrderMark), "\r\n", "\n")
		return strings.TrimSuffix(text, "\n")
	}
	return a == b || plain(a) == plain(b)
}

// wentWithItsFile reports whether the file is gone, and the buffer has no unsaved change. Editors keep
// such buffers open, often out of sight, but they are no longer a part of any config.
func (d *document) wentWithItsFile() bool {
	text := d.index.Text()
	return d.saved.wasSeen && d.saved.isMissing && (sameText(text, d.saved.loaded) || sameText(text, d.saved.text))
}

// isBehindItsFile reports whether the file has changed, and the editor has not loaded it again.
func (d *document) isBehindItsFile() bool {
	text := d.index.Text()
	return d.saved.wasSeen && !d.saved.isMissing && sameText(text, d.saved.loaded) && !sameText(text, d.saved.text)
}

// setText replaces the document's text. Editors hide a file's byte-order mark but save it
// again, and the daemon does not always pass over it, so it is put back, before the first line.
func (d *document) setText(text string) {
	if strings.HasPrefix(d.saved.text, byteOrderMark) && !strings.HasPrefix(text, byteOrderMark) {
		d.index = position.NewFileIndex(byteOrderMark + text)
	} else {
		d.index = position.NewIndex(text)
	}
}

func (s *Server) readSavedFile(doc *document) {
	text, err := s.diskOf(doc.root).Read(doc.path)
	doc.saved.isMissing = errors.Is(err, fs.ErrNotExist)
	if err != nil {
		return
	}
	if text == doc.index.Text() {
		text = doc.index.Text() // One copy is enough to keep.
	}
	if !doc.saved.wasSeen || sameText(text, doc.index.Text()) {
		doc.saved.loaded = text
	}
	markChanged := strings.HasPrefix(text, byteOrderMark) != strings.HasPrefix(doc.saved.text, byteOrderMark)
	doc.saved.wasSeen, doc.saved.text = true, text
	if markChanged {
		firstLine, _ := doc.index.LineRange(0)
		doc.setText(doc.index.Text()[firstLine:])
	}
}

// savedFileChanged looks at a document's file again.
func (s *Server) savedFileChanged(doc *document) {
	text := doc.index.Text()
	s.readSavedFile(doc)
	if doc.inUse && doc.real != s.realPlace(doc.place) {
		s.stopUsing(doc)
	}
	if doc.index.Text() != text || doc.inUse == doc.wentWithItsFile() {
		s.bufferChanged(doc)
	}
}

// noticeRemovedFiles looks for the files of the documents that are about to be checked, since not every client
// watches the disk.
func (s *Server) noticeRemovedFiles() {
	for _, doc := range s.documents {
		if a := doc.analysis; a == nil || !a.outdated || a.trustsSnapshot() {
			continue
		}
		_, err := s.diskOf(doc.root).Mode(doc.path)
		if errors.Is(err, fs.ErrNotExist) != doc.saved.isMissing {
			s.savedFileChanged(doc)
		}
	}
}
