package gotemplate

import (
	"errors"
	"slices"
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/grammar"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// The reasons why [Template.Guard] refuses edits.
var (
	ErrTouchesAction = errors.New("that would change an action of the template")
	ErrCrossesBranch = errors.New("that would move text into or out of a branch of the template")
	ErrJoinsLines    = errors.New("a trim mark of the template would join the new text to another line")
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
		if t.losesLineBreak(edit) {
			return nil, ErrJoinsLines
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
	placeholders, faults := grammar.ParsePlaceholders(text)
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

// losesLineBreak reports whether an edit adds lines where only actions are, and trim marks on both sides
// of one of those would remove the break between the new lines and the old ones.
func (t *Template) losesLineBreak(edit diag.Edit) bool {
	next := sort.Search(len(t.Actions), func(i int) bool { return t.Actions[i].Start >= edit.Range.End })
	around := diag.Range{End: len(t.text)}
	if next > 0 {
		around.Start = t.Actions[next-1].End
	}
	if next < len(t.Actions) {
		around.End = t.Actions[next].Start
	}
	if !strings.Contains(edit.Text, "\n") || !t.isBlank(around) {
		return false
	}
	return next > 0 && t.Actions[next-1].TrimsAfter && t.joinsText(next-1, -1) ||
		next < len(t.Actions) && t.Actions[next].TrimsBefore && t.joinsText(next, 1)
}

func (t *Template) isBlank(r diag.Range) bool {
	return strings.TrimLeft(strings.TrimPrefix(t.text[r.Start:r.End], syntax.BOM), space) == ""
}

// joinsText goes from an action in a direction, and reports whether it comes to text before a line break that stays.
func (t *Template) joinsText(from, direction int) bool {
	for i := from; i > from-maxNeighbours && i < from+maxNeighbours; i += direction {
		// The text between the actions first and first+1.
		first := min(i, i+direction)
		between, trimsStart, trimsEnd := diag.Range{End: len(t.text)}, false, false
		if first >= 0 {
			between.Start, trimsStart = t.Actions[first].End, t.Actions[first].TrimsAfter
		}
		if first+1 < len(t.Actions) {
			between.End, trimsEnd = t.Actions[first+1].Start, t.Actions[first+1].TrimsBefore
		}
		text := t.text[between.Start:between.End]
		if trimsStart {
			text = strings.TrimLeft(text, space)
		}
		if trimsEnd {
			text = strings.TrimRight(text, space)
		}
		text = strings.Trim(text, " \t\r")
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
			start, end := commonEnds(old, replacement)
			at := diag.Range{Start: oldStart + start, End: oldEnd - end}
			edits = append(edits, diag.Edit{Range: at, Text: replacement[start : len(replacement)-end]})
		}
	}
	for _, action := range changed.Actions {
		if matched == len(t.Actions) {
			break
		}
		if old := t.Actions[matched]; t.text[old.Start:old.End] == text[action.Start:action.End] {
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

// commonEnds counts the bytes that two texts share at their start and at their end. It splits no character or CRLF.
func commonEnds(a, b string) (start, end int) {
	shorter := min(len(a), len(b))
	for start < shorter && a[start] == b[start] {
		start++
	}
	splits := func(i int) bool { return 0 < i && i < len(a) && (!utf8.RuneStart(a[i]) || a[i-1] == '\r') }
	for splits(start) {
		start--
	}
	for end < shorter-start && a[len(a)-1-end] == b[len(b)-1-end] {
		end++
	}
	for end > 0 && splits(len(a)-end) {
		end--
	}
	return start, end
}
