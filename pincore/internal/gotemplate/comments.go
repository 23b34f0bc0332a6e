package gotemplate

import (
	"slices"
	"sort"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// A trim mark can remove the line break that ends a TOML comment, and the comment then takes in the next line.
// The few renderings do not try each arm after each other one, so this file follows comments through all of them.

// openComment says whether the text so far ends inside a comment.
type openComment struct {
	may, surely bool
	// line is the last line of the template that has gone into the comment.
	line diag.Range
}

func (c openComment) or(other openComment) openComment {
	if !c.may {
		c.line = other.line
	}
	return openComment{c.may || other.may, c.surely && other.surely, c.line}
}

// commentFollower finds the lines that trim marks pull into comments.
type commentFollower struct {
	*reader
	// doubtful holds the lines that are in a comment in only some renderings.
	doubtful []diag.Range
	reported map[int]bool
}

// noteComments records the pieces of text in which a comment starts that goes on past their end. It also marks the
// included parts that start in a comment, which takes only their first line.
func (r *rendering) noteComments(comments []diag.Range) {
	for _, comment := range comments {
		segments := r.segmentsIn(comment)
		if first := segments[0]; first.End <= comment.End {
			r.commentEnds[first.source.End] = true
		}
		for i := range segments {
			segments[i].mayEndLine = segments[i].form == wholePart
		}
	}
}

// followComments warns of each swallowed line, and makes those unknown that only some renderings swallow.
func (r *reader) followComments() {
	if len(r.commentEnds) == 0 || r.tree.Refused {
		return
	}
	f := commentFollower{reader: r, reported: map[int]bool{}}
	f.follow(r.top.items, openComment{}, false)
	if f.doubtful == nil {
		return
	}
	r.MayAddTables = true
	lines := WithoutOverlap(f.doubtful)
	r.tree.Root.Walk(func(node *syntax.Node) bool {
		i := sort.Search(len(lines), func(i int) bool { return lines[i].End > node.Start })
		if node.Form == syntax.Literal && i < len(lines) && lines[i].Start <= node.Start {
			makeGap(node)
		}
		return true
	})
}

// follow returns the state after the items. With untilClosed, it looks only at what the given comment takes in.
func (f *commentFollower) follow(items []item, state openComment, untilClosed bool) openComment {
	for i := 0; i < len(items) && (state.may || !untilClosed); i++ {
		if piece := &items[i]; piece.block != nil {
			state = f.followBlock(piece.block, state, untilClosed)
		} else {
			state = f.followText(piece, state)
		}
	}
	return state
}

func (f *commentFollower) followBlock(b *block, before openComment, untilClosed bool) openComment {
	after := openComment{surely: true}
	for i, a := range b.arms {
		if a.isDead {
			continue
		}
		start, repeats := before, b.isLoop && i == 0
		start.surely = before.surely && !repeats // Only the first round starts there.
		end := f.follow(a.items, start, untilClosed)
		if repeats && end.may && !untilClosed {
			f.follow(a.items, openComment{may: true, line: end.line}, true) // The next round starts there.
		}
		after = after.or(end)
	}
	return after
}

func (f *commentFollower) followText(piece *item, state openComment) openComment {
	first, _, endsLine := strings.Cut(piece.text, "\n")
	isOtherLine := piece.source.Start > state.line.End || piece.source.Start < state.line.Start
	if state.may && isOtherLine && looksLikeTOML(first) {
		line := diag.Range{Start: piece.source.Start, End: f.tree.LineEnd(piece.source.Start)}
		f.reportSwallowed(line, state.line)
		if !state.surely {
			f.doubtful = append(f.doubtful, line)
		}
		state.line = line
	}
	switch end := piece.source.End; {
	case f.commentEnds[end]:
		return openComment{true, true, diag.Range{Start: end, End: f.tree.LineEnd(end)}}
	case endsLine:
		return openComment{}
	}
	return state
}

// looksLikeTOML tells a statement, a header or an entry of a list from more words of a comment.
func looksLikeTOML(line string) bool {
	line, _, _ = strings.Cut(strings.TrimSpace(line), "#")
	return strings.Contains(line, "=") || strings.IndexAny(line, `["'`) == 0
}

func (f *commentFollower) reportSwallowed(line, comment diag.Range) {
	if f.reported[line.Start] || len(f.Advice) == syntax.MaxDiagnostics {
		return
	}
	f.reported[line.Start] = true
	d := diag.Diagnostic{
		Code: diag.TrimmedIntoComment, Range: line,
		Message: "a trim mark joins this line to a comment, so the daemon never sees it",
		Help:    "remove the - that takes away the line break between the two",
	}
	if mark, found := f.trimMarkBetween(comment, line); found {
		edits := []diag.Edit{{Range: mark}}
		d.Fixes = []diag.Fix{{Title: "Remove the trim mark", Confidence: diag.Preferred, Edits: edits}}
	}
	f.Advice = append(f.Advice, d)
}

// trimMarkBetween finds the mark that takes the line break before a line, or else the one after the comment.
func (r *reader) trimMarkBetween(comment, line diag.Range) (mark diag.Range, found bool) {
	before := len(strings.TrimRight(r.text[:line.Start], space))
	if action, isAction := r.ActionAt(before - 1); isAction && action.TrimsAfter {
		return diag.Range{Start: action.code.End + len(" "), End: action.code.End + len(" -")}, true
	}
	after := len(r.text) - len(strings.TrimLeft(r.text[comment.End:], space))
	if action, isAction := r.ActionAt(after + 1); isAction && action.TrimsBefore {
		return diag.Range{Start: action.code.Start - len("- "), End: action.code.Start - len(" ")}, true
	}
	return mark, false
}

// FixesActions reports whether the fixes of a code are the template's own, which have to change or enclose an action.
func FixesActions(code diag.Code) bool {
	return slices.Contains([]diag.Code{diag.UnescapedPlaceholder, diag.TemplateQuotes, diag.TrimmedIntoComment}, code)
}
