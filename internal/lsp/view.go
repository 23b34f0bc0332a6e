package lsp

import (
	"math"
	"slices"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/pin-lsp/pin-lsp/internal/position"
	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/files"
)

// view is a checked file, with the means to put its offsets and paths in the client's terms.
type view struct {
	*pincore.File
	server *Server
	config *analysis
	index  *position.Index
}

// anyView returns the open document at uri, whoever's file it is.
func (s *Server) anyView(uri string) (view, bool) {
	doc := s.open[locate(uri)]
	if doc == nil || doc.file == nil {
		return view{}, false
	}
	return view{doc.file, s, doc.analysis, doc.index}, true
}

// view returns the open document at uri, if it is a harness config.
func (s *Server) view(uri string) (view, bool) {
	v, ok := s.anyView(uri)
	return v, ok && v.Ownership == pincore.Ours
}

func (s *Server) viewOf(a *analysis, file *pincore.File) view {
	if doc := s.documentOf(a, file.Path); doc != nil && (doc.file == file || doc.index.Text() == file.Text) {
		return view{file, s, a, doc.index}
	}
	if a.indexes[file.Path] == nil {
		if a.indexes == nil {
			a.indexes = map[string]*position.Index{}
		}
		a.indexes[file.Path] = position.NewFileIndex(file.Text)
	}
	return view{file, s, a, a.indexes[file.Path]}
}

// documentOf returns the open document for one of a config's paths, or nil.
func (s *Server) documentOf(a *analysis, path string) *document {
	docs := s.openAt[a.realPlace(path)]
	if len(docs) == 0 {
		return nil
	}
	inConfig := slices.IndexFunc(docs, func(doc *document) bool { return doc.analysis == a })
	return docs[max(inConfig, 0)]
}

// document returns the open document that the view shows, or nil.
func (v view) document() *document {
	for _, doc := range v.server.openAt[v.config.realPlace(v.Path)] {
		if doc.index == v.index {
			return doc
		}
	}
	return v.server.documentOf(v.config, v.Path)
}

// sibling returns the config's file at path. One that is not a part of the config, such as
// a gateway's config, has only its text.
func (v view) sibling(path string) view {
	if path == v.Path {
		return v
	}
	file := v.config.File(path)
	if file == nil {
		file = &pincore.File{Path: path, Text: v.config.LinkedText(path)}
	}
	return v.server.viewOf(v.config, file)
}

func (v view) uri() string {
	if doc := v.document(); doc != nil {
		return doc.uri
	}
	return v.server.uriOf(v.config, v.Path)
}

// uriOf returns the URI by which the client knows a path, even if the config reaches it through a link.
func (s *Server) uriOf(a *analysis, name string) string {
	if doc := s.documentOf(a, name); doc != nil {
		return doc.uri
	}
	if found := s.workspace.found[a.realPlace(name)]; found != nil {
		return found.uri
	}
	// A client that opened a config by its real path has not heard of the links that lead to it.
	entry := a.Entry.Path
	if _, isNear := relativePath(files.Dir(entry), name); !isNear && a.realPlace(entry).path == entry {
		name = a.realPlace(name).path
	}
	return uriNear(a.uri, name)
}

func offset(index *position.Index, at protocol.Position) int {
	return index.Offset(int(min(at.Line, math.MaxInt32)), int(min(at.Character, math.MaxInt32)), position.UTF16)
}

// span converts a range from the client, whichever end it gives first.
func span(index *position.Index, r protocol.Range) diag.Range {
	start, end := offset(index, r.Start), offset(index, r.End)
	return diag.Range{Start: min(start, end), End: max(start, end)}
}

func (v view) offset(at protocol.Position) int { return offset(v.index, at) }

func (v view) span(r protocol.Range) diag.Range { return span(v.index, r) }

func (v view) position(offset int) protocol.Position {
	line, column := v.index.Position(offset, position.UTF16)
	return protocol.Position{Line: uint32(line), Character: uint32(column)}
}

func (v view) rangeOf(r diag.Range) protocol.Range {
	return protocol.Range{Start: v.position(r.Start), End: v.position(r.End)}
}

func (v view) location(at diag.Location) protocol.Location {
	there := v.sibling(at.Path)
	return protocol.Location{URI: there.uri(), Range: there.rangeOf(at.Range)}
}

func (v view) textEdit(edit diag.Edit) protocol.TextEdit {
	return protocol.TextEdit{Range: v.rangeOf(edit.Range), NewText: edit.Text}
}

// convert maps a list to one that is never nil, and so never null in JSON.
func convert[From, To any](list []From, one func(From) To) []To {
	converted := make([]To, len(list))
	for i, item := range list {
		converted[i] = one(item)
	}
	return converted
}

// optional returns nil for an empty text, which leaves its member out of the JSON.
func optional(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}
