package syntax

import (
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

// Insert is the edit that puts text at offset.
func Insert(offset int, text string) diag.Edit { return replace(offset, offset, text) }

func replace(start, end int, text string) diag.Edit {
	return diag.Edit{Range: diag.Range{Start: start, End: end}, Text: text}
}

// Entry is a key, which needs no quotes and may be dotted, with its value written as TOML.
type Entry struct{ Key, Literal string }

// Replace gives a Literal node another value. Comments inside the old value move below the new one.
func (t *Tree) Replace(node *Node, literal string) []diag.Edit {
	edits := []diag.Edit{{Range: node.Range, Text: t.inQuotesOf(node, literal)}}
	for _, comment := range t.CommentsIn(node.Range) {
		edits = append(edits, Insert(t.LineEnd(node.Range.End), t.Newline()+t.Slice(comment)))
	}
	return edits
}

// inQuotesOf gives a string the single quotes that a node has, if it can stand in those.
func (t *Tree) inQuotesOf(node *Node, literal string) string {
	old := t.Slice(node.Range)
	if old[0] == '\'' && !isMultiline(old) && literal[0] == '"' && !strings.ContainsAny(literal, `'\`) {
		return "'" + literal[1:len(literal)-1] + "'"
	}
	return literal
}

// Append adds entries after a table's last one, in the table's own spelling, indentation and alignment.
// It returns nil for a table that is written nowhere.
func (t *Tree) Append(table *Node, entries ...Entry) []diag.Edit {
	return t.AppendIn(t.branchAt(table.Start), table, entries...)
}

// AppendIn is [Tree.Append] after the last entry in one branch of a template, if that has any.
func (t *Tree) AppendIn(branch Branch, table *Node, entries ...Entry) []diag.Edit {
	last, sibling := t.lastEntries(branch, table)
	if last == nil {
		last, sibling = t.lastEntries(t.branchAt(table.Start), table)
	}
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
	return t.appendInBrackets(last, lines)
}

// appendInBrackets adds entries to an array or an inline table. If the last one has a line to itself, so do they.
func (t *Tree) appendInBrackets(last *Node, entries []string) []diag.Edit {
	after := t.skipSpace(last.Range.End)
	hasComma := t.at(after) == ','
	if hasComma {
		after++
	}
	// A fix may append to one table twice, and must not write that comma twice.
	lacksTableComma := !hasComma && last.Parent.Kind == Table
	if !t.startsLine(last.Start) || !t.endsLine(after) || lacksTableComma {
		return []diag.Edit{Insert(last.Range.End, ", "+strings.Join(entries, ", "))}
	}
	for i := range entries {
		if hasComma || i < len(entries)-1 {
			entries[i] += ","
		}
	}
	if hasComma {
		return []diag.Edit{t.linesAfter(last.Statement(), entries)}
	}
	return []diag.Edit{Insert(last.Range.End, ","), t.linesAfter(last.Statement(), entries)}
}

// lastEntries finds a table's last statement in a branch, and the last that sets a key of the table itself.
func (t *Tree) lastEntries(branch Branch, table *Node) (last, sibling *Node) {
	isInline := enclosing(table).Form == Literal
	for n := range table.Statements() {
		if n.Kind != Broken && !n.IsGap() && (last == nil || n.Start >= last.Start) && t.isIn(branch, n, isInline) {
			last = n
			if n.Parent == table && !t.hasAction(diag.Range{Start: n.Start, End: n.Range.Start}) {
				sibling = n
			}
		}
	}
	return last, sibling
}

// isIn reports whether a statement starts in a branch, and the place for the next one is in that branch too.
func (t *Tree) isIn(branch Branch, statement *Node, isInline bool) bool {
	next := statement.Range.End
	if !isInline {
		next = t.LineEnd(next)
	}
	return t.branchAt(statement.Start) == branch && t.branchAt(next) == branch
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
	key := entry.Key
	if sibling == nil {
		return key + " = " + entry.Literal
	}
	equals := t.skipSpace(sibling.KeyRange.End)
	prefix, assignment := t.Text[sibling.Start:sibling.KeyRange.Start], t.Text[equals:sibling.Range.Start]
	return prefix + key + t.padding(sibling, key) + assignment + entry.Literal
}

// padding is the space after key that puts its "=" where the table has it for node.
func (t *Tree) padding(node *Node, key string) string {
	equals := t.skipSpace(node.KeyRange.End)
	looked := 0
	for sibling := range node.Parent.Children() {
		if end := sibling.KeyRange.End; sibling.Form == Literal && strings.HasPrefix(t.Text[end:], "  ") {
			return strings.Repeat(" ", max(1, equals-node.KeyRange.Start-len(key)))
		}
		looked++
		if looked > narrowWidth {
			break
		}
	}
	return t.Text[node.KeyRange.End:equals]
}

// RenameKey gives a node another key, at each place where the document writes it.
func (t *Tree) RenameKey(node *Node, key string) []diag.Edit {
	key = QuoteKey(key)
	if node.Form == Literal {
		return []diag.Edit{replace(node.KeyRange.Start, t.skipSpace(node.KeyRange.End), key+t.padding(node, key))}
	}
	edits := []diag.Edit{{Range: node.KeyRange, Text: key}}
	if node.Form != Dotted {
		return edits
	}
	prefix := t.Text[node.Start:node.KeyRange.End]
	for n := range node.Statements() {
		if n.Start > node.Start && strings.HasPrefix(t.Text[n.Start:], prefix) {
			edits = append(edits, diag.Edit{Range: node.KeyRange.Shifted(n.Start - node.Start), Text: key})
		}
	}
	return edits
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
