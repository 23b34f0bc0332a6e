package lsp

import (
	"math"
	"slices"
	"strings"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/pin-lsp/pin-lsp/internal/position"
	"github.com/pin-lsp/pin-lsp/internal/workspace"
	"github.com/pin-lsp/pin-lsp/internal/workspace/session"
	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/files"
)

// view is a checked file, with the means to put its offsets and paths in the client's terms.
type view struct {
	*pincore.File
	server *Server
	root   *root
	config *session.Analysis
	index  *position.Index
}

// anyView returns the open document at uri, whoever's file it is.
func (s *Server) anyView(uri string) (view, bool) {
	r, doc := s.document(uri)
	if doc == nil {
		return view{}, false
	}
	return s.viewOfDocument(r, doc)
}

// view returns the open document at uri, if it is a harness config.
func (s *Server) view(uri string) (view, bool) {
	v, ok := s.anyView(uri)
	return v, ok && v.Ownership == pincore.Ours
}

// withCurrentClock has the config checked again if time has passed, for answers that depend on the time.
func (v view) withCurrentClock() view {
	uri := v.uri()
	if _, doc := v.server.document(uri); v.root.RefreshClock(doc) {
		v.server.settle()
		if current, isChecked := v.server.anyView(uri); isChecked {
			return current
		}
	}
	return v
}

func (s *Server) viewOfDocument(r *root, doc *session.Document) (view, bool) {
	m, isChecked := r.MemberOf(doc)
	if !isChecked {
		return view{}, false
	}
	return view{session.FileOf(m), s, r, m.Config, doc.Index}, true
}

// configViews returns the first file of each config, once the whole workspace is searched.
func (s *Server) configViews() (views []view) {
	s.finishWork()
	for _, r := range s.allRoots() {
		for _, a := range r.Analyses() {
			if a.IsConfig() {
				views = append(views, view{server: s, root: r, config: a}.of(a.Files[0]))
			}
		}
	}
	return views
}

// of returns another file of the same config.
func (v view) of(file *pincore.File) view {
	v.File, v.index = file, nil
	if doc := v.documentAt(file.Path); doc != nil && doc.Index.Text() == file.Text {
		v.index = doc.Index
	} else {
		v.index = v.config.Index(file)
	}
	return v
}

// documentAt returns the open document for one of the config's paths, or nil. Where links give it
// several, the view's own comes first, and then the one at that very path.
func (v view) documentAt(name string) *session.Document {
	docs := v.root.DocumentsAt(v.config.RealPath(name))
	if len(docs) == 0 {
		return nil
	}
	at := slices.IndexFunc(docs, func(doc *session.Document) bool { return doc.Index == v.index })
	if at < 0 {
		at = slices.IndexFunc(docs, func(doc *session.Document) bool { return doc.Path == name })
	}
	return docs[max(at, 0)]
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
	return v.of(file)
}

func (v view) uri() string { return v.uriOf(v.Path) }

// uriOf returns the URI by which the client knows a path, even if the config reaches it through a link.
func (v view) uriOf(name string) string {
	if doc := v.documentAt(name); doc != nil {
		return doc.URI
	}
	realPath := v.config.RealPath(name)
	if found, isFound := v.root.Found(realPath); isFound {
		return uriNear(found.Near, found.Path)
	}
	// A client that opened a config by its real path has not heard of the links that lead to it.
	entry := v.config.Entry.Path
	if _, isNear := workspace.RelativePath(files.Dir(entry), name); !isNear && v.config.RealEntry() == entry {
		name = realPath
	}
	return uriNear(v.config.Near, name)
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
	// The editor hides a byte-order mark and saves it again, so an edit that covers it must not write a second one.
	if firstLine, _ := v.index.LineRange(0); edit.Range.Start < firstLine {
		edit.Text = strings.TrimPrefix(edit.Text, v.Text[:firstLine])
	}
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
