package gotemplate

import (
	"errors"
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/grammar"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// The reasons why [Template.Guard] refuses edits.
var (
	ErrTouchesAction = errors.New("that would change an action of the template")
	ErrCrossesBranch = errors.New("that would move text into or out of a branch of the template")
)

// Guard is the one gate for edits to a template. It refuses those that touch an action, that lie outside the branch
// within, or that move text from one branch to another. The edits' text is TOML, and the result has the daemon's
// placeholders in it escaped. A nil template lets all edits through.
func (t *Template) Guard(edits []diag.Edit, within syntax.Branch) ([]diag.Edit, error) {
	if t == nil {
		return edits, nil
	}
	guarded := slices.Clone(edits)
	var removes, inserts bool
	inOneBranch := true
	for i, edit := range edits {
		text, isPlain := t.escapePlaceholders(edit.Text)
		if !isPlain || t.HasAction(edit.Range) || t.formsDelimiter(edit.Range, text) {
			return nil, ErrTouchesAction
		}
		branch := t.BranchAt(edit.Range.Start)
		if !t.Implies(branch, within) {
			return nil, ErrCrossesBranch
		}
		guarded[i].Text = text
		removes = removes || edit.Range.End > edit.Range.Start && strings.TrimSpace(edit.Text) == ""
		inserts = inserts || edit.Range.End == edit.Range.Start
		inOneBranch = inOneBranch && branch == t.BranchAt(edits[0].Range.Start)
	}
	if removes && inserts && !inOneBranch {
		return nil, ErrCrossesBranch
	}
	return guarded, nil
}

// escapePlaceholders fails for text that would start any other action.
func (t *Template) escapePlaceholders(text string) (escaped string, ok bool) {
	if !strings.Contains(text, t.delimiters.left) {
		return text, true
	}
	placeholders, faults := grammar.ParseTemplate(text)
	if len(faults) > 0 || t.delimiters.left != "{{" {
		return "", false
	}
	edits := make([]diag.Edit, len(placeholders))
	for i, placeholder := range placeholders {
		at := diag.Range{Start: placeholder.Start, End: placeholder.End}
		edits[i] = diag.Edit{Range: at, Text: t.escaped(text[at.Start:at.End])}
		if !isPlaceholder(text[at.Start:at.End]) {
			return "", false
		}
	}
	return diag.Apply(text, edits), true
}

// formsDelimiter reports whether new text and its neighbours together would start an action, as { before { does.
func (t *Template) formsDelimiter(at diag.Range, text string) bool {
	reach := len(t.delimiters.left) - 1
	before := t.text[max(0, at.Start-reach):at.Start]
	after := t.text[at.End:min(len(t.text), at.End+reach)]
	joined := before + text + after
	for _, seam := range []int{len(before), len(before) + len(text)} {
		if strings.Contains(joined[max(0, seam-reach):min(len(joined), seam+reach)], t.delimiters.left) {
			return true
		}
	}
	return false
}
