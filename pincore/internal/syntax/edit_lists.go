package syntax

import (
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

// ChangeItems turns an array of strings into list by removing items and appending others, which
// keeps its layout and comments. Make the removals in the text that results from the writes.
// It fails if no item would stay.
func (t *Tree) ChangeItems(array *Node, list []string) (writes []diag.Edit, removals []*Node, ok bool) {
	if array.Kind != Array {
		return nil, nil, false
	}
	var last *Node
	kept := 0
	for item := range array.Children() {
		last = item
		if kept < len(list) && item.Kind == String && item.Text == list[kept] {
			kept++
		} else {
			removals = append(removals, item)
		}
	}
	if kept == 0 {
		return nil, nil, false
	}
	var items []string
	for _, text := range list[kept:] {
		items = append(items, t.inQuotesOf(last, Quote(text)))
	}
	if items != nil {
		writes = t.appendInBrackets(last, items)
	}
	return writes, removals, true
}

// AppendTable adds a table with a header of its own, below the statements of owner, which has a header too.
func (t *Tree) AppendTable(owner *Node, key string, entries []Entry) diag.Edit {
	header := t.HeaderOf(owner)
	indent := t.indentAt(header.Range.Start)
	name := t.Text[header.Keys[0].Range.Start:header.Keys[len(header.Keys)-1].Range.End]
	lines := []string{"", indent + "[" + name + "." + key + "]"}
	if owner.First != nil {
		indent = t.indentAt(owner.First.Start)
	}
	for _, entry := range entries {
		lines = append(lines, indent+entry.Key+" = "+entry.Literal)
	}
	return Insert(t.LineEnd(header.End), t.Newline()+strings.Join(lines, t.Newline()))
}

// EditTo returns the one edit that turns the document into text, or nil if they are the same.
// It covers whole lines, from the first that differs to the last.
func (t *Tree) EditTo(text string) []diag.Edit {
	old := t.Text
	if old == text {
		return nil
	}
	start, same := CommonEnds(old, text)
	start = t.LineStart(start)
	end := t.NextLine(len(old) - same)
	return []diag.Edit{{Range: diag.Range{Start: start, End: end}, Text: text[start : len(text)-(len(old)-end)]}}
}
