package config

import (
	"cmp"
	"iter"
	"slices"
	"sort"

	"github.com/pin-lsp/pin-lsp/internal/sorting"
	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/gotemplate"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// A table of a template may have keys that only some branches set. In File.Tables those keys are Uncertain.
// So that they are checked too, the table is bound once more for each such branch, with the keys that this
// branch surely has. Those are its variants. No rule needs to know: it sees one more table.

// bindVariants fills in Variants.
func (f *File) bindVariants() {
	tables := f.Tables
	f.Tables = nil
	for _, table := range tables {
		if table.Owner != nil {
			continue
		}
		for _, branch := range table.branches() {
			if f.variantWork > gotemplate.MaxWork {
				f.Tree.Refuse(diag.LimitExceeded, table.Anchor(), gotemplate.TooMuchWork+", so the file was not checked",
					"split it into drop-ins")
				f.Tables = nil
				return
			}
			variant := f.newTable(table.Schema, table.Node, nil)
			variant.Branch, variant.Bare, variant.VariantOf = branch, table.Bare, table
			variant.bindKeys()
			table.Variants = append(table.Variants, variant)
		}
	}
	f.Tables, f.Variants = tables, f.Tables
	sorting.Stable(f.Variants, func(a, b *Table) int {
		return cmp.Or(a.Node.Range.Start-b.Node.Range.Start, int(a.Branch-b.Branch))
	})
	for _, variant := range f.Variants {
		if variant.Owner != nil {
			variant.VariantOf = variant.Owner.VariantOf
		}
	}
}

// branches lists the branches that add to the table, or to a table inside it.
func (t *Table) branches() []syntax.Branch {
	var found []syntax.Branch
	var collect func(kind *schema.Table, node *syntax.Node)
	collect = func(kind *schema.Table, node *syntax.Node) {
		for child := range node.Children() {
			if !t.File.Template.Implies(t.Branch, child.Branch) {
				found = append(found, child.Branch)
			}
			if kind == nil || child.Kind < syntax.Array {
				continue
			}
			switch key := kind.Key(child.Key); {
			case key == nil || key.Table == nil:
			case key.Type == schema.SubTable:
				collect(key.Table, child)
			default:
				collect(nil, child)
				for entry := range child.Children() {
					collect(key.Table, entry)
				}
			}
		}
	}
	collect(t.Schema, t.Node)
	slices.Sort(found)
	return slices.Compact(found)
}

// outermost is the table that is not nested in another.
func (t *Table) outermost() *Table {
	for t.Owner != nil && !t.Owner.Undeclared {
		t = t.Owner
	}
	return t
}

// surelyHas reports whether every rendering that this table stands for holds the text of a branch.
func (t *Table) surelyHas(branch syntax.Branch) bool {
	template := t.File.Template
	return template.Implies(t.Branch, branch) || template.Implies(t.outermost().Node.Branch, branch)
}

// branchedEntries indexes the entries of a node that has some in branches, so that a variant costs
// only as much as it holds.
type branchedEntries struct {
	// byBranch is sorted by branch.
	byBranch []branchedEntry
	// keys has the entries of each key, in the order in which the keys first occur.
	keys []branchedKey
}

type branchedEntry struct {
	branch syntax.Branch
	node   *syntax.Node
}

type branchedKey struct {
	nodes       []*syntax.Node
	branches    []syntax.Branch
	mayBeAbsent bool
}

// maxBranchedKeys is more keys than any table has. Past it, every key is in doubt.
const maxBranchedKeys = 128

// appendBranchesOf adds the branches in which an entry of a table is there. A nested table with no header of its own
// is there in each branch that has one of its keys.
func appendBranchesOf(branches []syntax.Branch, kind *schema.Table, entry *syntax.Node) []syntax.Branch {
	branches = append(branches, entry.Branch)
	if entry.Form == syntax.Literal || entry.Form == syntax.Headed && entry.Kind == syntax.Table {
		return branches
	}
	if key := kind.Key(entry.Key); key != nil && key.Table != nil {
		entry.Walk(func(node *syntax.Node) bool {
			branches = append(branches, node.Branch)
			return node.Form == syntax.Dotted || node.Form == syntax.Implied
		})
	}
	return branches
}

// branched returns nil if the table, in every variant, has all of node's entries.
func (t *Table) branched(node *syntax.Node) *branchedEntries {
	f, context := t.File, t.outermost().Node.Branch
	if entries, known := f.branched[node]; known {
		return entries
	}
	isBranched := false
	for child := range node.Children() {
		isBranched = isBranched || !f.Template.Implies(context, child.Branch)
	}
	if !isBranched {
		return nil
	}
	entries := &branchedEntries{}
	for child := range node.Children() {
		key := entries.keyOf(child.Key)
		if key == nil {
			key = new(branchedKey)
		}
		known := len(key.branches)
		key.nodes, key.branches = append(key.nodes, child), appendBranchesOf(key.branches, t.Schema, child)
		for _, branch := range key.branches[known:] {
			entries.byBranch = append(entries.byBranch, branchedEntry{branch, child})
		}
	}
	sort.Slice(entries.byBranch, func(i, j int) bool { return entries.byBranch[i].branch < entries.byBranch[j].branch })
	if f.Template.Implies(node.Branch, context) {
		context = node.Branch
	}
	for i := range entries.keys {
		entries.keys[i].mayBeAbsent = !f.Template.Covers(context, entries.keys[i].branches)
	}
	if f.branched == nil {
		f.branched = map[*syntax.Node]*branchedEntries{}
	}
	f.branched[node] = entries
	return entries
}

// keyOf finds or adds a key. It returns nil once there are more than maxBranchedKeys.
func (e *branchedEntries) keyOf(name string) *branchedKey {
	at := slices.IndexFunc(e.keys, func(key branchedKey) bool { return key.nodes[0].Key == name })
	switch {
	case at >= 0:
		return &e.keys[at]
	case len(e.keys) > maxBranchedKeys:
		return nil
	}
	e.keys = append(e.keys, branchedKey{})
	return &e.keys[len(e.keys)-1]
}

func (e *branchedEntries) appendIn(nodes []*syntax.Node, branch syntax.Branch) []*syntax.Node {
	i := sort.Search(len(e.byBranch), func(i int) bool { return e.byBranch[i].branch >= branch })
	for ; i < len(e.byBranch) && e.byBranch[i].branch == branch; i++ {
		nodes = append(nodes, e.byBranch[i].node)
	}
	return nodes
}

// sureEntries lists the entries of node that the table surely has, in text order.
func (t *Table) sureEntries(node *syntax.Node, entries *branchedEntries) []*syntax.Node {
	if entries == nil {
		return slices.Collect(node.Children())
	}
	// Some rules go through all the entries, for each variant.
	t.File.variantWork += len(entries.byBranch) / 16
	sure := entries.appendIn(make([]*syntax.Node, 0, len(entries.keys)), syntax.Always)
	for _, branch := range []syntax.Branch{t.Branch, t.outermost().Node.Branch} {
		for ; branch != syntax.Always; branch = t.File.Template.Parent(branch) {
			sure = entries.appendIn(sure, branch)
			t.File.variantWork++
		}
	}
	sorting.Stable(sure, func(a, b *syntax.Node) int { return cmp.Or(a.Start-b.Start, a.Range.Start-b.Range.Start) })
	return slices.Compact(sure)
}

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
		if field.Node != nil && t.hasUnknownPart(field.Key, field.Node) {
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

// addBranchedKey puts a key in doubt if only other branches set it.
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
			Key: key, State: Uncertain, Choices: branched.nodes, MayBeAbsent: branched.mayBeAbsent, templated: true,
		})
	}
}

// addUnknownKeys puts in doubt every key that is not written, since an action may write it.
func (t *Table) addUnknownKeys() {
	t.isOpen = true
	written := t.Fields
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
			return slices.Concat(entries[:gap+1], slices.DeleteFunc(entries[gap+1:], isStatement))
		}
	}
	return entries
}

// hasUnknownPart reports whether an action writes some of a key's value. The home directory is known
// only in a path, where ~ means the same.
func (t *Table) hasUnknownPart(key *schema.Key, node *syntax.Node) bool {
	if t.File.Template.IsHomePath(node) && !t.expandsHome(key, node.Text) {
		node.Kind, node.Text = syntax.Unknown, t.File.Tree.Slice(node.Range)
	}
	if key.Table != nil {
		return node.Kind == syntax.Unknown
	}
	found := node.Kind == syntax.Unknown
	for child := range node.Children() {
		found = t.hasUnknownPart(key, child) || found
	}
	return found
}

func (t *Table) expandsHome(key *schema.Key, text string) bool {
	isPath := key.Role == schema.FilePath || key.Role == schema.ContentFile
	return isPath && t.File.Scope != schema.Project && (key.Check == nil || key.Check(text) == nil)
}

// TablesAndVariants yields Tables, and then Variants.
func (f *File) TablesAndVariants() iter.Seq[*Table] {
	return func(yield func(*Table) bool) {
		for _, tables := range [...][]*Table{f.Tables, f.Variants} {
			for _, table := range tables {
				if !yield(table) {
					return
				}
			}
		}
	}
}

// Variants lists the variants of the tables of a kind, in load order. The list must not be changed.
func (c *Config) Variants(kind *schema.Table) []*Table { return c.variants[kind] }

// TableFor is TableOf for a cursor. In a template, it returns the variant that knows most about the branch at offset.
func (f *File) TableFor(node *syntax.Node, offset int) *Table {
	variants := tablesAt(f.Variants, node.Range.Start)
	for branch := f.Template.BranchAt(offset); len(variants) > 0 && branch != syntax.Always; {
		first := sort.Search(len(variants), func(i int) bool { return variants[i].Branch >= branch })
		for i := first; i < len(variants) && variants[i].Branch == branch; i++ {
			if variants[i].Node == node {
				return variants[i]
			}
		}
		branch = f.Template.Parent(branch)
	}
	return f.TableOf(node)
}

// tablesAt returns those of the sorted tables whose node starts at offset.
func tablesAt(tables []*Table, offset int) []*Table {
	tables = tables[sort.Search(len(tables), func(i int) bool { return tables[i].Node.Range.Start >= offset }):]
	return tables[:sort.Search(len(tables), func(i int) bool { return tables[i].Node.Range.Start > offset })]
}

// Base returns the table in File.Tables that an outermost table is a variant of, or else the table itself.
func (t *Table) Base() *Table {
	if t.VariantOf != nil && t.Owner == nil {
		return t.VariantOf
	}
	return t
}

// HasAlternatives reports whether other branches declare a table of this one's name.
func (t *Table) HasAlternatives() bool { return t.AlternativeTo != nil || t.alternatives != nil }

// IsInOwnBranch reports whether text at offset is rendered exactly when the table's header is.
func (t *Table) IsInOwnBranch(offset int) bool {
	return t.File.Template.BranchAt(offset) == t.File.Template.BranchAt(t.Node.Start)
}

// AllWithVariants lists the tables of a kind, and then their variants.
func (c *Config) AllWithVariants(kind *schema.Table) []*Table {
	return append(slices.Clip(c.All(kind)), c.Variants(kind)...)
}
