package lsp

import (
	"slices"

	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

// A client asks for a document's tokens and hints again only when that document is edited. They also
// depend on other files and on the settings, so the server says when they have changed.

func (s *Server) noteDrawing(r *root, realPath string) {
	if len(s.abilities.refreshMethods) == 0 {
		return
	}
	for _, doc := range r.DocumentsAt(realPath) {
		v, isChecked := s.viewOfDocument(r, doc)
		before := r.drawn[doc]
		r.drawn[doc] = v.File
		if before == nil || before == v.File || before.Text != doc.Index.Text() {
			continue
		}
		// Hints are worked out when they are asked for, so the earlier ones are lost once the disk has changed.
		s.redraw = s.redraw || !isChecked || v.config.FollowsDiskChange || !looksTheSame(before, v.File)
	}
}

func (s *Server) requestRedraw() {
	if !s.redraw {
		return
	}
	s.redraw = false
	for _, method := range s.abilities.refreshMethods {
		s.client.request(method, nil)
	}
}

func looksTheSame(before, after *pincore.File) bool {
	if before.Ownership != after.Ownership {
		return false
	}
	whole := diag.Range{End: len(after.Text)}
	return after.Ownership != pincore.Ours ||
		slices.Equal(before.Tokens(), after.Tokens()) && slices.Equal(before.Hints(whole), after.Hints(whole))
}
