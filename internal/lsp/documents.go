package lsp

import (
	"errors"
	"slices"
	"strings"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/pin-lsp/pin-lsp/internal/position"
	"github.com/pin-lsp/pin-lsp/pincore"
)

// document is a buffer that the client has open.
type document struct {
	place
	uri     string
	version int32
	index   *position.Index
	// analysis and file are nil only while the document awaits a check, or if its check panicked.
	analysis *analysis
	file     *pincore.File
}

func (d *document) isOurs() bool { return d.file != nil && d.file.Ownership == pincore.Ours }

// isMain reports whether the document is the main file of its config.
func (d *document) isMain() bool { return d.isOurs() && d.file.Scope != pincore.DropIn }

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
	doc.uri, doc.version = item.URI, item.Version
	s.setText(doc, item.Text)
	s.store(doc)
	s.refresh(doc, func(a *analysis) bool { return a.dependsOn(at) })
	return nil
}

func (s *Server) didChange(params *protocol.DidChangeTextDocumentParams) error {
	doc := s.open[locate(params.TextDocument.URI)]
	if doc == nil {
		return notOpen(params.TextDocument.URI)
	}
	for _, change := range params.ContentChanges {
		switch change := change.(type) {
		case protocol.TextDocumentContentChangeEvent:
			replaced := span(doc.index, *change.Range)
			doc.index.Replace(replaced.Start, replaced.End, change.Text)
		case protocol.TextDocumentContentChangeEventWhole:
			s.setText(doc, change.Text)
		}
	}
	doc.version = params.TextDocument.Version
	s.store(doc)
	// Other configs read a main file only to learn whether it takes them in, and its own check settles that.
	isMain := doc.isMain()
	s.refresh(doc, func(a *analysis) bool { return a.contains(doc.place) || !isMain && a.reads(doc.place) })
	return nil
}

func (s *Server) didSave(params *protocol.DidSaveTextDocumentParams) error {
	s.refreshFromDisk([]place{locate(params.TextDocument.URI)})
	return nil
}

func (s *Server) didClose(params *protocol.DidCloseTextDocumentParams) error {
	doc := s.open[locate(params.TextDocument.URI)]
	if doc == nil {
		return notOpen(params.TextDocument.URI)
	}
	s.documents = slices.DeleteFunc(s.documents, func(d *document) bool { return d == doc })
	delete(s.open, doc.place)
	delete(s.texts[doc.root], doc.path)
	if len(s.texts[doc.root]) == 0 {
		delete(s.texts, doc.root)
	}
	s.withdraw(doc.place)
	s.refresh(nil, func(a *analysis) bool { return a.dependsOn(doc.place) })
	return nil
}

// setText replaces the document's text. Editors hide a file's byte-order mark but save it
// again, and the daemon does not always pass over it, so it is put back, before the first line.
func (s *Server) setText(doc *document, text string) {
	const mark = "\uFEFF"
	if saved, _ := s.diskOf(doc.root).Read(doc.path); strings.HasPrefix(saved, mark) && !strings.HasPrefix(text, mark) {
		doc.index = position.NewFileIndex(mark + text)
	} else {
		doc.index = position.NewIndex(text)
	}
}

// store makes the document's text the one that checks read in place of the disk's.
func (s *Server) store(doc *document) {
	if s.texts[doc.root] == nil {
		s.texts[doc.root] = map[string]string{}
	}
	s.texts[doc.root][doc.path] = doc.index.Text()
}

func notOpen(uri string) error { return failure(codeRequestFailed, "%q is not open", uri) }
