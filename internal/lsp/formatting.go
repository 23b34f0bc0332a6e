package lsp

import (
	"path"
	"slices"
	"strings"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/format"
)

// codeActionKindFixAll is newer than glsp.
const codeActionKindFixAll = protocol.CodeActionKindSource + ".fixAll"

// formatting ignores the editor's options: there is one format.
func (v view) formatting(*documentParams) []protocol.TextEdit {
	if v.Ownership == pincore.Foreign {
		return nil
	}
	edits, err := format.Edits(v.Path, v.Text)
	if err != nil {
		// A failed request would make some editors give up on saving.
		v.server.showWarning(path.Base(v.Path) + " was not formatted: " + err.Error() + ".")
	}
	return convert(edits, v.textEdit)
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

// lineEdits leaves out the unchanged lines that are plain to see, so that the cursor and folds stay in place.
// A diff library would find more of them, but adds too much to the WebAssembly module.
func lineEdits(before, after string) []diag.Edit {
	oldLines, newLines := slices.Collect(strings.Lines(before)), slices.Collect(strings.Lines(after))
	end := len(before)
	for len(oldLines) > 0 && len(newLines) > 0 && oldLines[len(oldLines)-1] == newLines[len(newLines)-1] {
		end -= len(oldLines[len(oldLines)-1])
		oldLines, newLines = oldLines[:len(oldLines)-1], newLines[:len(newLines)-1]
	}
	var edits []diag.Edit
	start := 0
	for len(oldLines) > 0 && len(newLines) > 0 {
		line := diag.Range{Start: start, End: start + len(oldLines[0])}
		if oldLines[0] != newLines[0] {
			edits = append(edits, diag.Edit{Range: line, Text: newLines[0]})
		}
		start, oldLines, newLines = line.End, oldLines[1:], newLines[1:]
	}
	if len(oldLines) > 0 || len(newLines) > 0 {
		edits = append(edits, diag.Edit{Range: diag.Range{Start: start, End: end}, Text: strings.Join(newLines, "")})
	}
	return edits
}
