package lsp

import (
	"path"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/format"
)

// codeActionKindFixAll is newer than glsp.
const codeActionKindFixAll = protocol.CodeActionKindSource + ".fixAll"

// formatting ignores the editor's options: there is one format.
func (s *Server) formatting(params *protocol.DocumentFormattingParams) ([]protocol.TextEdit, error) {
	v, ok := s.anyView(params.TextDocument.URI)
	if !ok || v.Ownership == pincore.Foreign {
		return nil, nil
	}
	edits, err := format.Edits(v.Path, v.Text)
	if err != nil {
		// A failed request would make some editors give up on saving.
		s.client.notify(protocol.ServerWindowShowMessage, protocol.ShowMessageParams{
			Type:    protocol.MessageTypeWarning,
			Message: path.Base(v.Path) + " was not formatted: " + err.Error() + ".",
		})
	}
	return convert(edits, v.textEdit), nil
}

// fixAll returns the action that changes this file as `check --fix` would, if that changes it.
func (v view) fixAll() []codeAction {
	fixed := v.config.Fixed().File(v.Path)
	if fixed == nil || fixed.Text == v.Text {
		return nil
	}
	edits := lineEdits(v.Text, fixed.Text)
	const title = "Fix all problems that have one right answer"
	return []codeAction{{Title: title, Kind: codeActionKindFixAll, Edit: v.workspaceEdit(edits)}}
}

// lineEdits replaces only the lines that differ, so that the cursor and folds stay in place.
// The parent package of lcs can do this too, but would bring regexp into the WebAssembly module.
func lineEdits(before, after string) []diag.Edit {
	oldLines, newLines := slices.Collect(strings.Lines(before)), slices.Collect(strings.Lines(after))
	starts := make([]int, len(oldLines)+1)
	for i, line := range oldLines {
		starts[i+1] = starts[i] + len(line)
	}
	return convert(lcs.DiffLines(oldLines, newLines), func(d lcs.Diff) diag.Edit {
		text := strings.Join(newLines[d.ReplStart:d.ReplEnd], "")
		return diag.Edit{Range: diag.Range{Start: starts[d.Start], End: starts[d.End]}, Text: text}
	})
}
