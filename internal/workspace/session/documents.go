package session

import (
	"slices"
	"time"

	"github.com/pin-lsp/pin-lsp/internal/position"
	"github.com/pin-lsp/pin-lsp/internal/workspace"
)

// Document is a buffer that the client has open.
type Document struct {
	Path, RealPath string
	URI            string
	Version        int32
	Index          *position.Index

	location string
	saved    savedFile
	// isInUse says that checks read the buffer. One that went with its file is not in use.
	isInUse bool
	// changedAt is the time of the latest edit.
	changedAt time.Time
}

// Document returns the open document at a path, or nil.
func (s *Session) Document(path string) *Document { return s.open[path] }

// DocumentsAt lists the documents in use at a real path. Only links give it several.
func (s *Session) DocumentsAt(realPath string) []*Document { return s.inUse[realPath] }

// Open lays a buffer over the disk.
func (s *Session) Open(path, uri string, version int32, text string) {
	doc := s.open[path]
	if doc == nil {
		doc = &Document{Path: path}
		s.open[path] = doc
	}
	doc.URI, doc.Version = uri, version
	doc.Index, doc.saved = position.NewIndex(text), savedFile{}
	s.readSavedFile(doc)
	s.bufferChanged(doc)
}

// Edited is called once a document's text has changed.
func (s *Session) Edited(doc *Document) {
	now := s.host.Now()
	for _, m := range s.Members(doc.RealPath) {
		m.Config.isBeingTyped = now.Sub(doc.changedAt) < typingPause
	}
	doc.changedAt = now
	s.bufferChanged(doc)
}

// Close lets the disk show through a buffer again.
func (s *Session) Close(doc *Document) {
	delete(s.open, doc.Path)
	if doc.isInUse {
		s.stopUsing(doc)
	}
}

// bufferChanged brings checks in line with a document's text, and with whether it still counts.
func (s *Session) bufferChanged(doc *Document) {
	switch counts := !doc.wentWithItsFile(); {
	case counts && doc.isInUse:
		s.texts[doc.RealPath] = doc.Index.Text()
		s.changed = append(s.changed, doc.RealPath)
		s.invalidateReaders(doc.RealPath)
	case counts:
		s.startUsing(doc)
	case doc.isInUse:
		s.stopUsing(doc)
	}
}

func (s *Session) invalidateReaders(realPath string) {
	isMain := false
	for _, m := range s.Members(realPath) {
		s.invalidate(m.Config)
		isMain = isMain || m.IsMain() && m.Config.IsConfig()
	}
	// Other configs read a main file only to learn whether it takes them in, and its own check settles that.
	if isMain {
		return
	}
	for _, a := range s.Analyses() {
		if !a.isOutdated && a.hasRead(realPath) {
			s.invalidate(a)
		}
	}
}

// fewDocuments bounds how often opening the files of a large config reads all its other files again.
const fewDocuments = 10

func (s *Session) startUsing(doc *Document) {
	links := workspace.NewLinks(s.disk)
	doc.isInUse, doc.RealPath, doc.location = true, links.RealPath(doc.Path), links.Location(doc.Path)
	s.inUse[doc.RealPath] = append(s.inUse[doc.RealPath], doc)
	s.texts[doc.RealPath] = doc.Index.Text()
	s.changed = append(s.changed, doc.RealPath)

	// If this very text is checked already, opening each file of a large config costs no more checks.
	switch m, isChecked := s.MemberOf(doc); {
	case !isChecked:
		s.invalidateDependents(s.newChanges([]string{doc.Path}), s.invalidate)
	case !m.Config.hasManyInputs():
		s.verify(m.Config)
	case len(s.open) <= fewDocuments:
		s.planToVerify(m.Config)
	}
}

func (s *Session) stopUsing(doc *Document) {
	m, wasChecked := s.MemberOf(doc)
	doc.isInUse = false
	others := slices.DeleteFunc(s.inUse[doc.RealPath], func(d *Document) bool { return d == doc })
	storeList(s.inUse, doc.RealPath, others)
	delete(s.texts, doc.RealPath)
	for _, other := range others {
		s.texts[doc.RealPath] = other.Index.Text()
	}
	s.changedLater = append(s.changedLater, doc.RealPath)

	saved, err := s.disk.Read(doc.Path)
	if wasChecked && m.IsPart() && s.hasDocument(m.Config) && err == nil && saved == doc.Index.Text() {
		return
	}
	s.invalidateDependents(s.newChanges([]string{doc.Path, doc.RealPath}), s.invalidateDisk)
	s.unchecked = append(s.unchecked, s.found[doc.RealPath]...)
}
