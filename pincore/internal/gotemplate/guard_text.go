package gotemplate

import (
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/grammar"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// escapePlaceholders fails for text that would start any other action.
func (t *Template) escapePlaceholders(text string) (escaped string, ok bool) {
	if !strings.Contains(text, t.delimiters.left) {
		return text, true
	}
	placeholders, faults := grammar.ParsePlaceholders(text)
	if len(faults) > 0 || t.delimiters.left != "{{" {
		return "", false
	}
	edits := make([]diag.Edit, len(placeholders))
	for i, placeholder := range placeholders {
		at := diag.Range{Start: placeholder.Start, End: placeholder.End}
		edits[i] = diag.Edit{Range: at, Text: t.escaped(text[at.Start:at.End])}
		if !grammar.IsPlaceholder(text[at.Start:at.End]) {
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

// losesLineBreak reports whether an edit adds lines beside an action, and trim marks would remove the break between
// the new lines and the old ones. Lines that follow a statement end as that one did, unless it ends in a comment.
func (t *Template) losesLineBreak(tree *syntax.Tree, edit diag.Edit) bool {
	if !strings.Contains(edit.Text, "\n") {
		return false
	}
	next := t.countBefore(edit.Range.End)
	before, after := t.action(next-1), t.action(next)
	isFirst := t.isBlank(diag.Range{Start: before.End, End: edit.Range.End})
	isLast := t.isBlank(diag.Range{Start: edit.Range.End, End: after.Start})
	lineAbove := diag.Range{Start: tree.LineStart(max(0, edit.Range.Start-1)), End: edit.Range.Start}
	followsNoStatement := isFirst || len(tree.CommentsIn(lineAbove)) > 0
	return isFirst && before.TrimsAfter && t.joinsText(next-1, -1) ||
		isLast && followsNoStatement && after.TrimsBefore && t.joinsText(next, 1)
}

func (t *Template) isBlank(r diag.Range) bool {
	return strings.TrimLeft(strings.TrimPrefix(t.slice(r), syntax.BOM), space) == ""
}

// joinsText goes from an action in a direction, and reports whether it comes to text before a line break that stays.
func (t *Template) joinsText(from, direction int) bool {
	for i := from; i > from-maxNeighbours && i < from+maxNeighbours; i += direction {
		first := min(i, i+direction)
		text := strings.Trim(t.slice(t.textBetween(t.action(first), t.action(first+1))), " \t\r")
		switch {
		case text != "" && direction > 0:
			return text[0] != '\n'
		case text != "":
			return text[len(text)-1] != '\n'
		case first < 0 || first+1 == len(t.Actions):
			return false
		}
	}
	return true
}

// EditsTo returns the edits that turn the template into text. None of them covers an action.
// It fails if text lacks one of the actions, as it may once a half-typed action ends elsewhere.
func (t *Template) EditsTo(text string) ([]diag.Edit, error) {
	_, changed := Parse(text, syntax.Options{})
	var edits []diag.Edit
	oldStart, newStart, matched := 0, 0, 0
	add := func(oldEnd, newEnd int) {
		if old, replacement := t.text[oldStart:oldEnd], text[newStart:newEnd]; old != replacement {
			start, end := syntax.CommonEnds(old, replacement)
			at := diag.Range{Start: oldStart + start, End: oldEnd - end}
			edits = append(edits, diag.Edit{Range: at, Text: replacement[start : len(replacement)-end]})
		}
	}
	for _, action := range changed.Actions {
		if old := t.action(matched); t.slice(old.Range) == changed.slice(action.Range) {
			add(old.Start, action.Start)
			oldStart, newStart, matched = old.End, action.End, matched+1
		}
	}
	if matched < len(t.Actions) {
		return nil, ErrTouchesAction
	}
	add(len(t.text), len(text))
	return edits, nil
}
