package config

import (
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// Binding matches the entries of a syntax tree to the keys of a schema. It is the same for every
// kind of file. Only the way in which the top-level tables are found differs.

// bindTables fills in Tables.
func (f *File) bindTables() {
	if f.Tree.Refused {
		return
	}
	f.Tables = make([]*Table, 0, len(f.Tree.Headers)+1)
	if f.Format.Root != nil {
		f.bind(f.Format.Root, f.Tree.Root, nil)
	} else {
		f.bindScannedTables()
	}
	sortTables(f.Tables)
	if f.Template != nil {
		f.bindVariants()
		f.noteUnknownText()
		for _, advice := range f.Template.Advice {
			advice.Fixes = slices.Clone(advice.Fixes)
			f.Report(advice)
		}
	}
}

func sortTables(tables []*Table) {
	byStart := func(a, b *Table) int { return a.Node.Range.Start - b.Node.Range.Start }
	if !slices.IsSortedFunc(tables, byStart) {
		slices.SortStableFunc(tables, byStart)
	}
}

// bind matches node's entries to the keys of kind, and so on for the tables inside it.
func (f *File) bind(kind *schema.Table, node *syntax.Node, owner *Table) *Table {
	table := f.newTable(kind, node, owner)
	table.bindKeys()
	return table
}

func (t *Table) bindKeys() {
	if t.Node.Kind == syntax.Table {
		t.bindEntries(t.Node)
	}
	for _, field := range t.Fields {
		if field.Key.Table != nil && field.Node != nil {
			t.bindNested(field)
		}
	}
}

func (t *Table) bindEntries(node *syntax.Node) {
	if t.File.Template != nil {
		t.bindTemplateEntries(node)
		return
	}
	var unreadable []*syntax.Node
	for child := range node.Children() {
		if !t.bindEntry(child) {
			unreadable = append(unreadable, child)
		}
	}
	t.markUnreadable(node, unreadable)
}

// bindEntry reports whether the entry can be read.
func (t *Table) bindEntry(child *syntax.Node) bool {
	f := t.File
	switch key := f.Format.Key(t.Schema, child.Key); {
	case child.Kind == syntax.Broken || f.IsRefused(child):
		return false
	case key != nil:
		t.add(f.fields.New().set(key, child))
	case t.Schema == f.Format.OneWord && f.HasOwnHeaders(child):
		// [stable] is a harness, but [stable.NAME] below it is a table of its own.
	case f.Config.HasNewerKeys() && f.IsNewer(t.NewerKeyEntry(child.Key)):
		t.Newer = append(t.Newer, child)
	default:
		t.Unknown = append(t.Unknown, child)
	}
	return true
}

// markUnreadable allows for the keys that the unreadable entries of node may have meant.
func (t *Table) markUnreadable(node *syntax.Node, unreadable []*syntax.Node) {
	for _, child := range unreadable {
		t.markMentionedKeys(child)
	}
	if node.Form == syntax.Dotted && t.Owner != nil && !t.Schema.Named {
		t.markBrokenDottedKeys(node)
	}
}

// markBrokenDottedKeys allows for a broken line such as `model_pin.route = `, which the tree puts beside node.
func (t *Table) markBrokenDottedKeys(node *syntax.Node) {
	for sibling := range node.Parent.Children() {
		switch {
		case sibling.Kind != syntax.Broken:
		case strings.HasPrefix(node.Key+".", strings.TrimSpace(sibling.Text)):
			t.MarkAllUncertain()
		case sibling.Key == node.Key:
			t.markMentionedKeys(sibling)
		}
	}
}

func (f *File) newTable(kind *schema.Table, node *syntax.Node, owner *Table) *Table {
	width := 0
	for child := node.First; child != nil && width < len(kind.Keys); child = child.Next {
		width++
	}
	table := f.tables.New()
	table.Schema, table.File, table.Node = kind, f, node
	table.Owner, table.Branch = owner, node.Branch
	table.Fields = f.fieldLists.Take(width)[:0]
	if owner != nil && !owner.Undeclared {
		table.Branch = owner.Branch
	}
	if kind.Named {
		table.Name = node.Key
	}
	f.Tables = append(f.Tables, table)
	return table
}

// add appends a field. Of two spellings that differ in letter case, the schema's comes first.
func (t *Table) add(field *Field) {
	key, node := field.Key, field.Node
	if field.text == "" && isUnset(key, node) {
		field.State = Unset
	}
	earlier := slices.IndexFunc(t.Fields, func(other *Field) bool { return other.Key == key })
	t.hasRepeats = t.hasRepeats || earlier >= 0
	switch {
	case earlier >= 0 && t.Fields[earlier].Node == nil:
		t.Fields[earlier] = field
	case earlier >= 0 && node.Key == key.Name:
		t.Fields = append(t.Fields, t.Fields[earlier])
		t.Fields[earlier] = field
	default:
		t.Fields = append(t.Fields, field)
	}
}

// bindNested binds the table, or the tables, that a field holds.
func (t *Table) bindNested(field *Field) {
	f, kind, node := t.File, field.Key.Table, field.Node
	switch field.Key.Type {
	case schema.SubTable:
		if node.Kind == syntax.Table {
			t.bindSubTable(field)
		}
	case schema.TableArray, schema.TableMap:
		if (node.Kind == syntax.Array) != (field.Key.Type == schema.TableArray) {
			return
		}
		for entry := range node.Children() {
			isShort := kind.MayBeString && entry.Kind == syntax.String
			if entry.Kind > syntax.Unknown && !isShort && !f.IsRefused(entry) && t.surelyHas(entry.Branch) {
				f.bind(kind, entry, t)
			}
		}
	}
}

func (t *Table) bindSubTable(field *Field) {
	// Two spellings that differ in letter case fill the one table.
	if nested := t.SubTable(field.Key.Name); nested != nil {
		nested.bindEntries(field.Node)
		return
	}
	nested := t.File.bind(field.Key.Table, field.Node, t)
	if nested.Schema == schema.Pin {
		t.Pin = nested
	} else {
		t.subTables = append(t.subTables, nested)
	}
}

// markMentionedKeys marks as uncertain the keys that a broken statement or a refused header may have meant.
func (t *Table) markMentionedKeys(node *syntax.Node) {
	names := t.Schema.KeyNames()
	if nearest, ok := t.Schema.Spelling().Nearest(node.Key, nil); ok {
		t.MarkUncertain(nearest)
	}
	if node.Kind != syntax.Broken {
		return
	}
	// Only what stands before an "=" can be a key. After the first "=", that is only the last word.
	parts := strings.Split(node.Text, "=")
	for i, part := range parts[:max(len(parts)-1, 1)] {
		words := syntax.Words(part)
		if i > 0 && len(words) > 0 {
			words = words[len(words)-1:]
		} else if len(words) > 1 {
			words = append(words, strings.Join(words, "_"))
		}
		for _, word := range words {
			for _, name := range names {
				halfTyped := len(parts) == 1 && strings.HasPrefix(name, word) && t.Schema.Key(word) == nil
				if halfTyped || strings.EqualFold(name, word) {
					t.MarkUncertain(name)
				}
			}
		}
	}
}

// IsRefused reports whether node comes only from headers that are reported as BadHeaders.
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
