package syntax

import (
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

// Remove deletes keys, array items or whole tables. Every comment stays.
func (t *Tree) Remove(nodes ...*Node) []diag.Edit { return t.RemoveSpans(spansOf(nodes)...) }

// RemoveWhole is [Tree.Remove] for what the user asked to remove. The comments on its lines go with it, since they
// would seem to be about the next key. So does the empty line above a section, if that would leave two.
func (t *Tree) RemoveWhole(nodes ...*Node) []diag.Edit {
	edits := t.removeSpans(spansOf(nodes), true)
	newline, done := t.Newline(), 0
	for i := range edits {
		cut := &edits[i].Range
		before, after := t.Text[done:cut.Start], t.Text[cut.End:]
		done = cut.End
		if edits[i].Text != "" || !strings.HasPrefix(strings.TrimSpace(t.Slice(*cut)), "[") {
			continue
		}
		// Without a final line end, the cut already starts at the end of the empty line.
		emptyLine := newline + newline
		if after == "" && !strings.HasSuffix(t.Text, "\n") {
			emptyLine = newline
		}
		if strings.HasSuffix(before, emptyLine) && (after == "" || strings.HasPrefix(after, newline)) {
			cut.Start -= len(newline)
		}
	}
	return edits
}

func spansOf(nodes []*Node) []diag.Range {
	var spans []diag.Range
	collect := func(n *Node) bool {
		if n.Form == Literal || n.Form == Headed && n.Kind == Table {
			spans = append(spans, n.Statement())
		}
		return n.Form != Literal
	}
	for _, node := range nodes {
		if collect(node) {
			node.Walk(collect)
		}
	}
	return spans
}

// RemoveSpans deletes statements, items or headers by their ranges, with their commas and emptied lines.
func (t *Tree) RemoveSpans(spans ...diag.Range) []diag.Edit { return t.removeSpans(spans, false) }

func (t *Tree) removeSpans(spans []diag.Range, withComments bool) []diag.Edit {
	slices.SortStableFunc(spans, func(a, b diag.Range) int { return a.Start - b.Start })
	var edits []diag.Edit
	for i := 0; i < len(spans); i++ {
		cut := spans[i]
		var linesBetween []diag.Range
		// Neighbours go as one, so that the comma or line end between them is cut once.
		for i+1 < len(spans) && t.nextEntry(cut.End) >= spans[i+1].Start {
			i++
			between := diag.Range{Start: min(t.LineEnd(cut.End), spans[i].Start), End: spans[i].Start}
			linesBetween = append(linesBetween, t.CommentsIn(between)...)
			cut.End = spans[i].End
		}
		cut = t.withLeadingComma(cut)
		if withComments {
			edits = append(edits, t.cut(t.withTrailingComment(cut), linesBetween))
		} else {
			edits = append(edits, t.cut(cut, t.CommentsIn(cut)))
		}
	}
	return edits
}

// pastBlank passes white space, line ends and comments.
func (t *Tree) pastBlank(offset int) int {
	for {
		offset = t.skipSpace(offset)
		if offset == len(t.Text) || !t.endsLine(offset) {
			return offset
		}
		offset = t.NextLine(offset)
	}
}

func (t *Tree) nextEntry(offset int) int {
	offset = t.pastBlank(offset)
	if t.at(offset) == ',' {
		return t.pastBlank(offset + 1)
	}
	return offset
}

// withLeadingComma is for commas that lead their lines: the first entry's is then on the next one.
func (t *Tree) withLeadingComma(span diag.Range) diag.Range {
	if comma := t.pastBlank(span.End); t.at(comma) == ',' && t.at(t.skipSpaceBack(span.Start)-1) != ',' {
		span.End = comma
	}
	return span
}

// withTrailingComment extends a span that has its lines to itself over the comment after it.
func (t *Tree) withTrailingComment(span diag.Range) diag.Range {
	end := t.skipSpace(span.End)
	if t.at(end) == ',' {
		end = t.skipSpace(end + 1)
	}
	comment := diag.Range{Start: end, End: t.LineEnd(end)}
	if t.at(end) == '#' && t.startsLine(span.Start) && !t.hasAction(comment) {
		span.End = comment.End
	}
	return span
}

// cut deletes a span, and leaves the given comments in its place.
func (t *Tree) cut(span diag.Range, comments []diag.Range) diag.Edit {
	edit := diag.Edit{Range: diag.Range{Start: span.Start, End: t.skipSpace(span.End)}}
	if before := t.skipSpaceBack(span.Start); t.at(edit.Range.End) == ',' {
		edit.Range.End = t.skipSpace(edit.Range.End + 1)
	} else if t.at(before-1) == ',' {
		edit.Range = diag.Range{Start: before - 1, End: span.End}
	}
	for _, comment := range comments {
		edit.Text += t.Slice(comment) + t.Newline() + t.indentAt(span.Start)
	}
	if end := edit.Range.End; !t.startsLine(span.Start) || !t.endsLine(end) || t.at(end) == '#' {
		return edit
	}
	if edit.Text != "" {
		edit.Text = strings.TrimRight(edit.Text, " \t\r\n")
		return edit
	}
	edit.Range = diag.Range{Start: t.LineStart(span.Start), End: t.NextLine(edit.Range.End)}
	if t.Text[:edit.Range.Start] == BOM && t.at(t.skipSpace(edit.Range.End)) == '[' {
		// Some readers miss a header that directly follows a byte-order mark, so the line break stays.
		edit.Text = t.Newline()
	}
	if t.at(edit.Range.End-1) != '\n' { // The text has no final newline, and gains none.
		edit.Range.Start = len(strings.TrimSuffix(strings.TrimSuffix(t.Text[:edit.Range.Start], "\n"), "\r"))
	}
	return edit
}
