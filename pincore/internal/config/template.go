package config

import (
	"iter"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/gotemplate"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// What a check says that it skipped in a template.
const (
	unknownValues = "Values and names that template actions write are unknown. " +
		"They, and what depends on them, were not judged."
	unknownLines = "Template actions may write further keys and tables. " +
		"Those were not checked, and nothing that they could supply was reported missing."
)

func (c *Config) indexTemplates() {
	for _, file := range c.Files {
		if file.Template == nil {
			continue
		}
		if c.templates == nil {
			c.templates, c.variants = map[string]*gotemplate.Template{}, map[*schema.Table][]*Table{}
			c.namePrefixes = map[declaration]bool{}
		}
		c.templates[file.Path] = file.Template
	}
}

// HasTemplates reports whether any of the files is a template.
func (c *Config) HasTemplates() bool { return c.templates != nil }

// noteUnknownText records what the file's actions keep out of sight.
func (f *File) noteUnknownText() {
	if f.Template.MayAddTables {
		f.Config.markPartial(unknownLines)
	}
	for _, table := range f.Tables {
		if table.Owner == nil && table.HasTemplatedName() {
			isNotBare := func(r rune) bool { return r < 0x80 && !syntax.IsBare(byte(r)) }
			prefix := table.Name[:min(max(strings.IndexFunc(table.Name, isNotBare), 0), maxPrefix)]
			f.Config.namePrefixes[declaration{table.Schema, prefix}] = true
			f.Config.Skip(unknownValues)
		}
	}
}

// HasTemplatedName reports whether an action writes some of the table's name, which then holds the action's text.
func (t *Table) HasTemplatedName() bool { return t.File.Template.HasOutput(t.Node.KeyRange) }

// IsConditional reports whether only some renderings of a template have the table.
func (t *Table) IsConditional() bool { return t.Node.Branch != syntax.Always }

// IsBeside reports whether two outermost tables are different ones, and some rendering surely has both.
func (t *Table) IsBeside(other *Table) bool {
	return (t.File != other.File || t.Node.Start != other.Node.Start) &&
		gotemplate.TogetherAcross(t.File.Template, t.Branch, other.File.Template, other.Branch)
}

// MayDeclare reports whether a table whose name an action writes could have this name.
func (c *Config) MayDeclare(kind *schema.Table, name string) bool {
	for length := range min(len(name), maxPrefix) + 1 {
		if c.namePrefixes[declaration{kind, name[:length]}] {
			return true
		}
	}
	return false
}

// maxPrefix is how much of a name is compared.
const maxPrefix = 64

// hasUnknownTable reports whether an action writes a part of a header that decides which kind of table it is.
func (f *File) hasUnknownTable(header *syntax.Header, meaning Meaning) bool {
	if f.Template.HasOutput(header.Keys[0].Range) {
		return true
	}
	last := header.Keys[len(header.Keys)-1]
	isInKnownTable := f.Format.TopLevel(header.Keys[0].Name) != nil
	return meaning.Fault == NoSuchTable && isInKnownTable && f.Template.HasOutput(last.Range)
}

// MaxAlternatives is how many tables in separate branches another one is compared with.
const MaxAlternatives = 64

func (t *Table) withAlternatives() []*Table {
	return append([]*Table{t}, t.alternatives[:min(len(t.alternatives), MaxAlternatives)]...)
}

// Forms yields a table, the tables that other branches have in its place, and the variants of each. Nil has none.
func (t *Table) Forms() iter.Seq[*Table] {
	return func(yield func(*Table) bool) {
		if t == nil {
			return
		}
		for _, table := range t.withAlternatives() {
			for _, form := range append([]*Table{table}, table.Variants...) {
				if !yield(form) {
					return
				}
			}
		}
	}
}

// indexRepeatedName handles a table with the name of an earlier one. It is a duplicate only of a table
// that some rendering surely has too.
func (c *Config) indexRepeatedName(table, first *Table) {
	for _, earlier := range first.withAlternatives() {
		// A table that needs no header is not declared by one, so only the parser can find it twice.
		if earlier.IsBeside(table) && !table.HasTemplatedName() && !table.Schema.Headerless {
			table.DuplicateOf = earlier
			return
		}
	}
	table.AlternativeTo = first
	first.alternatives = append(first.alternatives, table)
}

type reportKey struct {
	code    diag.Code
	at      diag.Range
	message string
}

// suitsTemplates leaves out a diagnostic that another variant of its table gave already, or that is about
// two places which may never be rendered together.
func (f *File) suitsTemplates(d *diag.Diagnostic) bool {
	own := f.Template.BranchAt(d.Range.Start)
	for _, related := range d.Related {
		other := f.Config.templates[related.Path]
		branch := other.BranchAt(related.Range.Start)
		if !gotemplate.TogetherAcross(f.Template, own, other, branch) {
			return false
		}
	}
	key := reportKey{d.Code, d.Range, d.Message}
	if f.reported[key] {
		return false
	}
	if f.reported == nil {
		f.reported = map[reportKey]bool{}
	}
	f.reported[key] = true
	return true
}
