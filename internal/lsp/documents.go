package lsp

import (
	"errors"
	"slices"
	"time"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/pin-lsp/pin-lsp/internal/position"
	"github.com/pin-lsp/pin-lsp/pincore"
)

// document is a buffer that the client has open.
type document struct {
	place
	// real is the place with its links resolved.
	real    place
	uri     string
	version int32
	index   *position.Index
	saved   savedFile
	// inUse says that checks read the buffer. One that went with its file is not in use.
	inUse bool

	// analysis and file are nil while the document awaits a check or is not in use, or if its check panicked.
	analysis *analysis
	file     *pincore.File
	// main is the path of the main file that the document was last seen to belong to, or "".
	main string
	// changedAt is the time of the latest edit.
	changedAt time.Time

	// These say what the next [Server.settle] has to do.
	edited, needsCheck, needsPublishing bool
	// published is what the client was last told of the document, or nil.
	published *publication
	// drawn is the file whose tokens and hints the client may still show, or nil.
	drawn *pincore.File
}

func (d *document) isOurs() bool { return d.file != nil && d.file.Ownership == pincore.Ours }

// isMain reports whether the document is the main file of its config.
func (d *document) isMain() bool { return d.isOurs() && isMainFile(d.file) }

func (s *Server) didOpen(params *protocol.DidOpenTextDocumentParams) error {
	item := params.TextDocument
	if item.URI == "" {
		return invalidParams(errors.New("the document has no uri"))
	}
	at := locate(item.URI)
	doc := s.open[at]
	if doc == nil {
		doc = &document{place: at}
		s.open[at] = doc
		s.documents = append(s.documents, doc)
	}
	doc.uri, doc.version, doc.edited = item.URI, item.Version, true
	doc.index, doc.saved = position.NewIndex(item.Text), savedFile{}
	s.readSavedFile(doc)
	s.bufferChanged(doc)
	return nil
}

// changeParams stands in for glsp's, which decodes each change several times over.
type changeParams struct {
	TextDocument   protocol.VersionedTextDocumentIdentifier `json:"textDocument"`
	ContentChanges []struct {
		Range *protocol.Range `json:"range"`
		Text  string          `json:"text"`
	} `json:"contentChanges"`
}

func (s *Server) didChange(params *changeParams) error {
	doc := s.open[locate(params.TextDocument.URI)]
	if doc == nil {
		return notOpen(params.TextDocument.URI)
	}
	for _, change := range params.ContentChanges {
		if change.Range == nil {
			doc.setText(change.Text)
			continue
		}
		replaced := span(doc.index, *change.Range)
		doc.index.Replace(replaced.Start, replaced.End, change.Text)
	}
	doc.version, doc.edited = params.TextDocument.Version, true
	s.noteTyping(doc)
	s.bufferChanged(doc)
	return nil
}

func (s *Server) didSave(params *documentParams) error {
	s.diskChanged([]place{locate(params.TextDocument.URI)})
	return nil
}

func (s *Server) didClose(params *documentParams) error {
	doc := s.open[locate(params.TextDocument.URI)]
	if doc == nil {
		return notOpen(params.TextDocument.URI)
	}
	s.documents = slices.DeleteFunc(s.documents, func(d *document) bool { return d == doc })
	delete(s.open, doc.place)
	if doc.inUse {
		s.stopUsing(doc)
	}
	s.publishAsClosed(doc)
	return nil
}

// bufferChanged brings checks in line with a document's text, and with whether it still counts.
func (s *Server) bufferChanged(doc *document) {
	switch counts := !doc.wentWithItsFile(); {
	case counts && doc.inUse:
		s.storeText(doc)
		s.invalidateReaders(doc)
	case counts:
		s.startUsing(doc)
	case doc.inUse:
		s.stopUsing(doc)
	}
}

func (s *Server) storeText(doc *document) {
	if s.texts[doc.root] == nil {
		s.texts[doc.root] = map[string]string{}
	}
	s.texts[doc.root][doc.real.path] = doc.index.Text()
}

func (s *Server) invalidateReaders(doc *document) {
	doc.needsCheck, s.unsettled = true, true
	if doc.analysis != nil {
		s.invalidate(doc.analysis)
	}
	for _, m := range s.members[doc.real] {
		s.invalidate(m.analysis)
	}
	// Other configs read a main file only to learn whether it takes them in, and its own check settles that.
	if doc.isMain() {
		return
	}
	for _, a := range s.analyses {
		if !a.outdated && a.hasRead(doc.real) {
			s.invalidate(a)
		}
	}
}

// fewDocuments bounds how often opening the files of a large config reads all its other files again.
const fewDocuments = 10

// startUsing lays a buffer over the disk.
func (s *Server) startUsing(doc *document) {
	doc.inUse, doc.real = true, s.realPlace(doc.place)
	s.openAt[doc.real] = append(s.openAt[doc.real], doc)
	s.storeText(doc)
	s.publishAsOpened(doc)

	m, isChecked := s.memberAt(doc.real)
	if !isChecked || !s.belongs(doc, m) || isMainFile(m.file) && m.file != m.analysis.Entry {
		doc.main = s.mainFileNear(doc.place)
		doc.needsCheck, s.unsettled = true, true
		s.invalidateDependents(s.newChanges([]place{doc.place}), s.invalidate)
		return
	}
	// This very text is checked already, so that opening each file of a large config costs no more checks.
	s.attach(doc, m)
	switch a := m.analysis; {
	case a.outdated:
	case !a.hasManyInputs():
		s.verify(a)
	case a.openDocuments <= fewDocuments:
		s.verifyLater(a)
	}
}

// stopUsing lets the disk show through a buffer again.
func (s *Server) stopUsing(doc *document) {
	a, wasDropIn := doc.analysis, doc.isOurs() && !doc.isMain()
	s.detach(doc)
	doc.inUse, doc.needsCheck = false, false
	others := slices.DeleteFunc(s.openAt[doc.real], func(d *document) bool { return d == doc })
	storeList(s.openAt, doc.real, others)
	delete(s.texts[doc.root], doc.real.path)
	if len(s.texts[doc.root]) == 0 {
		delete(s.texts, doc.root)
	}
	for _, other := range others {
		s.storeText(other)
	}

	saved, err := s.diskOf(doc.root).Read(doc.path)
	if wasDropIn && a.openDocuments > 0 && err == nil && saved == doc.index.Text() {
		return
	}
	if a != nil {
		s.invalidateDisk(a)
	}
	s.invalidateDependents(s.newChanges([]place{doc.place}), s.invalidateDisk)
	s.checkIfFound(doc.real)
}

func notOpen(uri string) error { return failure(codeRequestFailed, "%q is not open", uri) }
