package lsp

import (
	"errors"
	"strings"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/pin-lsp/pin-lsp/internal/workspace/session"
	"github.com/pin-lsp/pin-lsp/pincore/files"
)

// This file passes on what the client says of its documents, its folders and the disk.

// document returns the open document at uri with its root, or nil.
func (s *Server) document(uri string) (*root, *session.Document) {
	at := locate(uri)
	r := s.roots[at.root]
	if r == nil {
		return nil, nil
	}
	return r, r.Document(at.path)
}

func notOpen(uri string) error { return failure(codeRequestFailed, "%q is not open", uri) }

func (s *Server) didOpen(params *protocol.DidOpenTextDocumentParams) error {
	item := params.TextDocument
	if item.URI == "" {
		return invalidParams(errors.New("the document has no uri"))
	}
	at := locate(item.URI)
	s.rootNamed(at.root).Open(at.path, item.URI, item.Version, item.Text)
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
	r, doc := s.document(params.TextDocument.URI)
	if doc == nil {
		return notOpen(params.TextDocument.URI)
	}
	for _, change := range params.ContentChanges {
		if change.Range == nil {
			doc.SetText(change.Text)
			continue
		}
		replaced := span(doc.Index, *change.Range)
		doc.Index.Replace(replaced.Start, replaced.End, change.Text)
	}
	doc.Version = params.TextDocument.Version
	r.Edited(doc)
	return nil
}

func (s *Server) didSave(params *documentParams) error {
	s.diskChanged(params.TextDocument.URI)
	return nil
}

func (s *Server) didClose(params *documentParams) error {
	r, doc := s.document(params.TextDocument.URI)
	if doc == nil {
		return notOpen(params.TextDocument.URI)
	}
	r.Close(doc)
	delete(r.drawn, doc)
	return nil
}

func (s *Server) didChangeWatchedFiles(params *protocol.DidChangeWatchedFilesParams) error {
	s.diskChanged(convert(params.Changes, func(event protocol.FileEvent) string { return event.URI })...)
	return nil
}

func (s *Server) diskChanged(uris ...string) {
	byRoot := map[*root][]string{}
	for _, at := range convert(uris, locate) {
		if r := s.roots[at.root]; r != nil {
			byRoot[r] = append(byRoot[r], at.path)
		}
	}
	for r, paths := range byRoot {
		r.DiskChanged(paths)
	}
}

func (s *Server) rescan(*noParams) error {
	for _, r := range s.roots {
		r.Rescan()
	}
	return nil
}

func (s *Server) addFolder(uri string) {
	if at := locate(uri); uri != "" && files.IsAbs(at.path) {
		s.rootNamed(at.root).AddFolder(at.path, strings.TrimSuffix(uri, "/"))
		s.watching.mayDiffer = true
	}
}

func (s *Server) didChangeWorkspaceFolders(params *protocol.DidChangeWorkspaceFoldersParams) error {
	for _, removed := range params.Event.Removed {
		at := locate(removed.URI)
		r := s.rootNamed(at.root)
		r.RemoveFolder(at.path)
		if r.supplied != nil {
			r.supplied.Forget(at.path)
		}
	}
	for _, added := range params.Event.Added {
		s.addFolder(added.URI)
	}
	// Globs in the settings start from the folders.
	s.invalidateAll()
	s.watching.mayDiffer = true
	return nil
}
