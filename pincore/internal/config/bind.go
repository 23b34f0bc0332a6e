package config

import (
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// bind matches node's entries to the keys of kind, and so on for the tables inside it.
func (f *File) bind(kind *schema.Table, node *syntax.Node, owner *Table) *Table {
	table := f.newTable(kind, node, owner)
	if node.Kind == syntax.Table {
		table.bindEntries(node)
	}
	for _, field := range table.Fields {
		if field.Key.Table != nil && field.Node != nil {
			f.bindNested(table, field)
		}
	}
	return table
}

func (t *Table) bindEntries(node *syntax.Node) {
	f, kind := t.File, t.Schema
	damaged := false
	for child := node.First; child != nil; child = child.Next {
		key := kind.Key(child.Key)
		switch {
		case child.Kind == syntax.Broken || f.IsRefused(child):
			damaged = true
		case key != nil:
			t.add(Field{Key: key, Node: child})
		case kind != schema.Harness || !f.HasOwnHeaders(child):
			t.Unknown = append(t.Unknown, child)
		}
	}
	if damaged {
		for child := range node.Children() {
			if child.Kind == syntax.Broken || f.IsRefused(child) {
				t.doubtMentions(child)
			}
		}
	}
	if node.Form == syntax.Dotted && kind == schema.Pin {
		for sibling := range node.Parent.Children() {
			switch {
			case sibling.Kind != syntax.Broken:
			case strings.HasPrefix(node.Key+".", strings.TrimSpace(sibling.Text)):
				t.DoubtAllBut()
			case sibling.Key == node.Key:
				t.doubtMentions(sibling)
			}
		}
	}
}

func (f *File) newTable(kind *schema.Table, node *syntax.Node, owner *Table) *Table {
	width := 0
	for child := node.First; child != nil && width < len(kind.Keys); child = child.Next {
		width++
	}
	batch := min(len(f.Tree.Headers)+1, 256)
	if len(f.spareTables) == 0 {
		f.spareTables = make([]Table, batch)
	}
	if len(f.spareFields) < width {
		f.spareFields = make([]Field, width+4*batch)
	}
	table := &f.spareTables[0]
	*table = Table{Schema: kind, File: f, Node: node, Owner: owner, Fields: f.spareFields[:0:width]}
	f.spareTables, f.spareFields = f.spareTables[1:], f.spareFields[width:]
	if kind.Named {
		table.Name = node.Key
	}
	f.Tables = append(f.Tables, table)
	return table
}

// add appends a field. Of two spellings that differ in letter case, the schema's comes first.
func (t *Table) add(field Field) {
	if field.Node.Kind == syntax.String && field.Key.Type != schema.Strings && field.Key.Space.Unset(field.Node.Text) {
		field.State = Unset
	}
	switch other := t.Field(field.Key.Name); {
	case other == nil:
	case other.Node == nil: // It was only doubted.
		*other = field
		return
	case field.Node.Key == field.Key.Name:
		*other, field = field, *other
	}
	t.Fields = append(t.Fields, field)
}

func (f *File) bindNested(table *Table, field Field) {
	switch node := field.Node; {
	case field.Key.Type == schema.SubTable && node.Kind == syntax.Table && table.Pin == nil:
		table.Pin = f.bind(field.Key.Table, node, table)
	case field.Key.Type == schema.SubTable && node.Kind == syntax.Table:
		// Two spellings that differ in letter case fill the one pin.
		table.Pin.bindEntries(node)
	case field.Key.Type == schema.TableArray && node.Kind == syntax.Array, field.Key.Type == schema.TableMap && node.Kind == syntax.Table:
		for entry := range node.Children() {
			if entry.Kind != syntax.Broken && !f.IsRefused(entry) {
				f.bind(field.Key.Table, entry, table)
			}
		}
	}
}

// doubtMentions marks the keys that a broken statement or a refused header may have meant.
func (t *Table) doubtMentions(node *syntax.Node) {
	names := t.Schema.KeyNames()
	if nearest, ok := t.Schema.Spelling().Nearest(node.Key, nil); ok {
		t.Doubt(nearest)
	}
	if node.Kind != syntax.Broken {
		return
	}
	stretches := strings.Split(node.Text, "=")
	for i, stretch := range stretches[:max(len(stretches)-1, 1)] {
		words := Words(stretch)
		if i > 0 && len(words) > 0 {
			words = words[len(words)-1:]
		} else if len(words) > 1 {
			words = append(words, strings.Join(words, "_"))
		}
		for _, word := range words {
			for _, name := range names {
				halfTyped := len(stretches) == 1 && strings.HasPrefix(name, word) && t.Schema.Key(word) == nil
				if halfTyped || strings.EqualFold(name, word) {
					t.Doubt(name)
				}
			}
		}
	}
}

// Words splits damaged text into what may be keys or names.
func Words(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r < 0x80 && !syntax.IsBare(byte(r)) })
}

// IsRefused reports whether node comes only from headers that are reported as Strays.
func (f *File) IsRefused(node *syntax.Node) bool {
	return f.refused != nil && madeOfHeaders(node, func(n *syntax.Node) bool { return f.refused[n] })
}

// HasOwnHeaders reports whether node comes only from headers that the daemon finds.
func (f *File) HasOwnHeaders(node *syntax.Node) bool {
	return madeOfHeaders(node, func(n *syntax.Node) bool { return !f.skipped[n] })
}

func madeOfHeaders(node *syntax.Node, counts func(*syntax.Node) bool) bool {
	switch {
	case node.Form < syntax.Headed:
		return false
	case node.Form == syntax.Headed && node.Kind == syntax.Table:
		return counts(node)
	}
	for child := range node.Children() {
		if !madeOfHeaders(child, counts) {
			return false
		}
	}
	return true
}
