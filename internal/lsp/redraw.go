package lsp

import (
	"slices"

	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

// A client asks for a document's tokens and hints again only when that document is edited. They also
// depend on other files and on the settings, so the server says when they have changed.

// rememberDrawing is called before a document loses its checked file.
func (s *Server) rememberDrawing(doc *document) {
	if len(s.abilities.refreshMethods) > 0 && !doc.edited && doc.drawn == nil {
		doc.drawn = doc.file
	}
}

func (s *Server) requestRedraw() {
	for _, doc := range s.documents {
		s.redraw = s.redraw || doc.drawn != nil && !looksTheSame(doc.drawn, doc.file)
		doc.drawn = nil
	}
	if !s.redraw {
		return
	}
	s.redraw = false
	for _, method := range s.abilities.refreshMethods {
		s.client.request(method, nil)
	}
}

func looksTheSame(before, after *pincore.File) bool {
	if after == nil || before.Ownership != after.Ownership {
		return false
	}
	whole := diag.Range{End: len(after.Text)}
	return after.Ownership != pincore.Ours ||
		slices.Equal(before.Tokens(), after.Tokens()) && slices.Equal(before.Hints(whole), after.Hints(whole))
}
