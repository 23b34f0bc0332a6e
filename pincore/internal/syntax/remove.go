package syntax

import (
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

// Remove deletes keys, array items or whole tables. Every comment stays.
func (t *Tree) Remove(nodes ...*Node) []diag.Edit {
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
	return t.RemoveSpans(spans...)
}

// RemoveSpans deletes statements, items or headers by their ranges, with their commas and emptied lines.
func (t *Tree) RemoveSpans(spans ...diag.Range) []diag.Edit {
	slices.SortStableFunc(spans, func(a, b diag.Range) int { return a.Start - b.Start })
	var edits []diag.Edit
	for i := 0; i < len(spans); i++ {
		cut := spans[i]
		// Neighbours go as one, so that the comma or line end between them is cut once.
		for i+1 < len(spans) && t.nextEntry(cut.End) >= spans[i+1].Start {
			i++
			cut.End = spans[i].End
		}
		edits = append(edits, t.cut(cut))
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

func (t *Tree) cut(span diag.Range) diag.Edit {
	// Where commas lead their lines, the first entry's is on the next one.
	if comma := t.pastBlank(span.End); t.at(comma) == ',' && t.at(t.skipSpaceBack(span.Start)-1) != ',' {
		span.End = comma
	}
	edit := diag.Edit{Range: diag.Range{Start: span.Start, End: t.skipSpace(span.End)}}
	if before := t.skipSpaceBack(span.Start); t.at(edit.Range.End) == ',' {
		edit.Range.End = t.skipSpace(edit.Range.End + 1)
	} else if t.at(before-1) == ',' {
		edit.Range = diag.Range{Start: before - 1, End: span.End}
	}
	for _, comment := range t.CommentsIn(span) {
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
