package config

import (
	"cmp"
	"iter"
	"slices"
	"sort"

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
				f.refuseWork(table.Anchor())
				return
			}
			variant := f.newTable(table.Schema, table.Node, nil)
			variant.Branch, variant.Bare, variant.VariantOf = branch, table.Bare, table
			variant.bindKeys()
			table.Variants = append(table.Variants, variant)
		}
	}
	f.Tables, f.Variants = tables, f.Tables
	slices.SortStableFunc(f.Variants, func(a, b *Table) int {
		return cmp.Or(a.Node.Range.Start-b.Node.Range.Start, int(a.Branch-b.Branch))
	})
	for _, variant := range f.Variants {
		if variant.Owner != nil {
			variant.VariantOf = variant.Owner.VariantOf
		}
	}
}

// refuseWork gives the file a refused tree of its own, since other checks may share the one that it has.
func (f *File) refuseWork(at diag.Range) {
	refused := *f.File
	refused.Tree = syntax.NewTree(f.Tree.Text)
	gotemplate.RefuseWork(refused.Tree, at)
	f.File, f.Tables = &refused, nil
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

// AllWithVariants lists the tables of a kind, and then their variants.
func (c *Config) AllWithVariants(kind *schema.Table) []*Table {
	return append(slices.Clip(c.All(kind)), c.variants[kind]...)
}
