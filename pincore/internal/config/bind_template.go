package config

import (
	"slices"

	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// bindTemplateEntries is bindEntries for a table of a template.
func (t *Table) bindTemplateEntries(node *syntax.Node) {
	entries := t.branched(node)
	sure := t.withoutOtherTable(t.sureEntries(node, entries))
	var unreadable []*syntax.Node
	// Unknown lines in the table around this one may be dotted keys of it.
	isOpen := node.Form == syntax.Dotted && t.Owner != nil && t.Owner.isOpen
	for _, child := range sure {
		const bytesPerEntry = 32
		t.File.variantWork += bytesPerEntry + child.Range.End - child.Start
		if child.IsGap() {
			isOpen = true
		} else if !t.bindEntry(child) {
			unreadable = append(unreadable, child)
		}
	}
	for _, field := range t.Fields {
		if field.Node != nil && hasUnknownPart(field.Key, field.Node) {
			field.State, field.Present, field.templated = Uncertain, true, true
			t.File.Config.Skip(unknownValues)
		}
	}
	if entries != nil {
		isOpen = isOpen || len(entries.keys) > maxBranchedKeys
		for _, key := range entries.keys[:min(len(entries.keys), maxBranchedKeys)] {
			isOpen = isOpen || key.nodes[0].IsGap()
			t.addBranchedKey(key, sure)
		}
	}
	t.markUnreadable(node, unreadable)
	if isOpen {
		t.addUnknownKeys()
	}
}

// addBranchedKey adds a key as Uncertain if only other branches set it.
func (t *Table) addBranchedKey(branched branchedKey, sure []*syntax.Node) {
	first := branched.nodes[0]
	key := t.File.Format.Key(t.Schema, first.Key)
	switch {
	case first.IsGap():
	case key == nil || first.Kind == syntax.Broken:
		if !slices.ContainsFunc(sure, func(node *syntax.Node) bool { return node.Key == first.Key }) {
			t.markMentionedKeys(first)
		}
	case t.Field(key.Name) == nil:
		t.Fields = append(t.Fields, &Field{
			Key: key, State: Uncertain, MayBeAbsent: branched.mayBeAbsent, templated: true, branched: new(branched),
		})
	}
}

// addUnknownKeys adds every key that is not written as Uncertain, since an action may write it.
func (t *Table) addUnknownKeys() {
	t.isOpen = true
	written := t.Fields
	for _, field := range written {
		if field.branched != nil {
			field.branched.isOpen = field.MayBeAbsent
		}
	}
	t.Fields = slices.Grow(slices.Clip(t.Fields), len(t.Schema.Keys))
	for _, unknown := range t.File.unknownFields(t.Schema) {
		if !slices.ContainsFunc(written, func(field *Field) bool { return field.Key == unknown.Key }) {
			t.Fields = append(t.Fields, unknown)
		}
	}
	t.File.Config.Skip(unknownLines)
}

// unknownFields has a field for each key. Tables share them, since no rule changes a field that is Uncertain.
func (f *File) unknownFields(kind *schema.Table) []*Field {
	if f.unknown == nil {
		f.unknown = map[*schema.Table][]*Field{}
	}
	if f.unknown[kind] == nil {
		for i := range kind.Keys {
			field := &Field{Key: &kind.Keys[i], State: Uncertain, MayBeAbsent: true, templated: true}
			f.unknown[kind] = append(f.unknown[kind], field)
		}
	}
	return f.unknown[kind]
}

// withoutOtherTable cuts the entries at a gap if what follows plainly belongs to a table whose header the gap writes:
// it repeats a key, or has a key of another kind of table.
func (t *Table) withoutOtherTable(entries []*syntax.Node) []*syntax.Node {
	gap := slices.IndexFunc(entries, func(node *syntax.Node) bool {
		return node.IsGap() && t.File.Tree.LineStart(node.Start) > t.Node.Start
	})
	if gap < 0 || t.Node.Form != syntax.Headed || len(entries) > maxBranchedKeys {
		return entries
	}
	for i, entry := range entries[gap:] {
		if entry.IsGap() || entry.Form >= syntax.Headed {
			continue
		}
		isRepeat := slices.ContainsFunc(entries[:gap+i], func(earlier *syntax.Node) bool {
			return earlier.Key == entry.Key && earlier.Start < entry.Start
		})
		hasKey := func(kind *schema.Table) bool { return kind.Key(entry.Key) != nil }
		isForeign := !hasKey(t.Schema) &&
			(hasKey(schema.Pin) || hasKey(schema.ServerKey) || slices.ContainsFunc(t.File.Format.Tables, hasKey))
		if isRepeat || isForeign {
			isStatement := func(node *syntax.Node) bool { return node.Form < syntax.Headed }
			return slices.Concat(entries[:gap+1], slices.DeleteFunc(slices.Clone(entries[gap+1:]), isStatement))
		}
	}
	return entries
}

// hasUnknownPart reports whether an action writes some of a key's value.
func hasUnknownPart(key *schema.Key, node *syntax.Node) bool {
	if key.Table != nil {
		return node.Kind == syntax.Unknown
	}
	found := node.Kind == syntax.Unknown
	for child := range node.Children() {
		found = hasUnknownPart(key, child) || found
	}
	return found
}
