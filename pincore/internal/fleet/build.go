package fleet

import (
	"slices"
	"sync"

	"github.com/pin-lsp/pin-lsp/pincore/internal/batch"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/gotemplate"
	"github.com/pin-lsp/pin-lsp/pincore/internal/load"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
)

// Inspector appends to found what, besides the pin, bears on where the calls of a harness or a service go. It may read
// files, since it runs while the fleet is built. The table is a form: see [Harness.Forms] and [Table.Schema].
type Inspector func(found []Influence, form Table) []Influence

// Build freezes a config on which the load rules have run.
func Build(c *config.Config, inspectors ...Inspector) *Fleet {
	b := builder{inspectors: slices.Concat([]Inspector{hiddenKeys, modelAPIHost}, inspectors)}
	tables := c.All(schema.Harness)
	f := &Fleet{
		Harnesses:         make([]Harness, len(tables)),
		Unseen:            unseenPlaces(c),
		HasAllNames:       c.Entry.Kind == load.ConfigFile && !c.Partial && c.UncertainNames == nil,
		Policy:            c.Policy,
		OtherTerms:        c.Policy.TermsOf("*", c.Now),
		Settings:          Table{c.SettingsTable()},
		HasBrokenSettings: c.Settings != nil && c.Settings.HasErrors(),
		Catalog:           c.Catalog,
		Now:               c.Now,

		config:   c,
		outlines: sync.OnceValue(func() map[*config.File]*gotemplate.Outline { return outlinesOf(c) }),
		parts:    readParts(c),
	}
	for i, table := range tables {
		f.Harnesses[i] = Harness{
			Table: Table{table}, Forms: b.formsOf(table), Terms: c.TermsOf(table), MayBeAbsent: table.IsConditional(),
		}
	}
	for _, table := range slices.Concat(c.All(schema.ModelAPI), c.All(schema.Notify)) {
		f.Services = append(f.Services, b.formsOf(table)...)
	}
	f.Skipped = slices.Clip(c.Skipped)
	f.byTable = sync.OnceValue(f.indexHarnesses)
	return f
}

type builder struct {
	inspectors []Inspector
	// found is used again for each form, since an Influence is large.
	found      []Influence
	forms      batch.Of[Form]
	influences batch.Of[Influence]
}

// formsOf returns nothing for a table that is reported as a whole.
func (b *builder) formsOf(table *config.Table) []Form {
	if table.Skipped {
		return nil
	}
	forms := b.forms.Take(1)[:0]
	for bound := range table.Cases() {
		b.found = b.found[:0]
		for _, inspect := range b.inspectors {
			b.found = inspect(b.found, Table{bound})
		}
		influences := b.influences.Take(len(b.found))
		copy(influences, b.found)
		forms = append(forms, Form{Table: Table{bound}, Influences: influences})
	}
	return forms
}

func (f *Fleet) indexHarnesses() map[*config.Table]int {
	index := make(map[*config.Table]int, len(f.Harnesses))
	for i := range f.Harnesses {
		index[f.Harnesses[i].bound] = i
	}
	return index
}
