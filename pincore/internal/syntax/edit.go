package syntax

import (
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

// Insert is the edit that puts text at offset.
func Insert(offset int, text string) diag.Edit {
	return diag.Edit{Range: diag.Range{Start: offset, End: offset}, Text: text}
}

// Entry is a key with its value written as TOML.
type Entry struct{ Key, Literal string }

// Replace gives a Literal node another value. Comments inside the old value move below the new one.
func (t *Tree) Replace(node *Node, literal string) []diag.Edit {
	if old := t.Slice(node.Range); old[0] == '\'' && !isMultiline(old) && literal[0] == '"' && !strings.ContainsAny(literal, `'\`) {
		literal = "'" + literal[1:len(literal)-1] + "'"
	}
	edits := []diag.Edit{{Range: node.Range, Text: literal}}
	for _, comment := range t.CommentsIn(node.Range) {
		edits = append(edits, Insert(t.LineEnd(node.Range.End), t.Newline()+t.Slice(comment)))
	}
	return edits
}

// Append adds entries after a table's last one, in the table's own spelling, indentation and alignment.
// It returns nil for a table that is written nowhere.
func (t *Tree) Append(table *Node, entries ...Entry) []diag.Edit {
	var last, sibling *Node
	table.Walk(func(n *Node) bool {
		if n.Form == Literal && n.Kind != Broken && (last == nil || n.Start > last.Start) {
			if last = n; n.Parent == table {
				sibling = n
			}
		}
		return n.Form == Dotted
	})
	if table.Form == Implied || table.Form == Dotted && sibling == nil {
		return nil
	}
	lines := make([]string, len(entries))
	for i, entry := range entries {
		lines[i] = t.statementLike(sibling, entry)
	}
	switch inline := enclosing(table).Form == Literal; {
	case last == nil && inline:
		return []diag.Edit{Insert(table.Range.Start+1, " "+strings.Join(lines, ", ")+" ")}
	case last == nil:
		return []diag.Edit{t.linesAfter(table.Statement(), lines)}
	case !inline:
		return []diag.Edit{t.linesAfter(last.Statement(), lines)}
	}
	after := t.skipSpace(last.Range.End)
	if t.at(after) == ',' && t.startsLine(last.Start) && t.endsLine(after+1) {
		for i := range lines {
			lines[i] += ","
		}
		return []diag.Edit{t.linesAfter(last.Statement(), lines)}
	}
	return []diag.Edit{Insert(last.Range.End, ", "+strings.Join(lines, ", "))}
}

// enclosing is the table, from table upwards, whose header or braces hold its statements.
func enclosing(table *Node) *Node {
	for table.Form == Dotted && table.Parent != nil {
		table = table.Parent
	}
	return table
}

func (t *Tree) startsLine(offset int) bool {
	offset = t.skipSpaceBack(offset)
	return offset == 0 || t.at(offset-1) == '\n' || t.Text[:offset] == BOM
}

func (t *Tree) endsLine(offset int) bool {
	c := t.at(t.skipSpace(offset))
	return c == 0 || c == '#' || c == '\r' || c == '\n'
}

func (t *Tree) indentAt(offset int) string {
	if !t.startsLine(offset) {
		return ""
	}
	return t.Text[t.skipSpaceBack(offset):offset]
}

func (t *Tree) linesAfter(statement diag.Range, lines []string) diag.Edit {
	lead := t.Newline() + t.indentAt(statement.Start)
	return Insert(t.LineEnd(statement.End), lead+strings.Join(lines, lead))
}

// statementLike writes an entry as its sibling is written: the same dotted prefix and spacing.
func (t *Tree) statementLike(sibling *Node, entry Entry) string {
	key := QuoteKey(entry.Key)
	if sibling == nil {
		return key + " = " + entry.Literal
	}
	equals := t.skipSpace(sibling.KeyRange.End)
	return t.Text[sibling.Start:sibling.KeyRange.Start] + key + t.padding(sibling, key) + t.Text[equals:sibling.Range.Start] + entry.Literal
}

// padding is the space after key that puts its "=" where the table has it for node.
func (t *Tree) padding(node *Node, key string) string {
	equals := t.skipSpace(node.KeyRange.End)
	looked := 0
	for sibling := range node.Parent.Children() {
		if end := sibling.KeyRange.End; sibling.Form == Literal && strings.HasPrefix(t.Text[end:], "  ") {
			return strings.Repeat(" ", max(1, equals-node.KeyRange.Start-len(key)))
		}
		if looked++; looked > narrowWidth {
			break
		}
	}
	return t.Text[node.KeyRange.End:equals]
}

// RenameKey gives a node another key, at each place where the document writes it.
func (t *Tree) RenameKey(node *Node, key string) []diag.Edit {
	key = QuoteKey(key)
	if node.Form == Literal {
		return []diag.Edit{{Range: diag.Range{Start: node.KeyRange.Start, End: t.skipSpace(node.KeyRange.End)}, Text: key + t.padding(node, key)}}
	}
	edits := []diag.Edit{{Range: node.KeyRange, Text: key}}
	prefix := t.Text[node.Start:node.KeyRange.End]
	node.Walk(func(n *Node) bool {
		if shift := n.Start - node.Start; n.Form == Literal && shift > 0 && strings.HasPrefix(t.Text[n.Start:], prefix) {
			edits = append(edits, diag.Edit{Range: diag.Range{Start: node.KeyRange.Start + shift, End: node.KeyRange.End + shift}, Text: key})
		}
		return n.Form == Dotted && node.Form == Dotted
	})
	if node.Form != Dotted {
		return edits[:1]
	}
	return edits
}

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
	slices.SortFunc(spans, func(a, b diag.Range) int { return a.Start - b.Start })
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
		if offset = t.skipSpace(offset); offset == len(t.Text) || !t.endsLine(offset) {
			return offset
		}
		offset = t.NextLine(offset)
	}
}

func (t *Tree) nextEntry(offset int) int {
	if offset = t.pastBlank(offset); t.at(offset) == ',' {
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
	if t.at(edit.Range.End-1) != '\n' { // The text has no final newline, and gains none.
		edit.Range.Start = len(strings.TrimSuffix(strings.TrimSuffix(t.Text[:edit.Range.Start], "\n"), "\r"))
	}
	return edit
}

// AppendSection adds a header and its lines at the end of the document.
func (t *Tree) AppendSection(header string, lines ...string) diag.Edit {
	newline := t.Newline()
	section := newline + strings.Join(append([]string{header}, lines...), newline)
	if strings.HasSuffix(t.Text, "\n") {
		return Insert(len(t.Text), section+newline)
	}
	return Insert(len(t.Text), newline+section)
}
