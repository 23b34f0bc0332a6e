package config

import (
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// Table is a table of the file, matched to its declaration in the schema.
type Table struct {
	Schema *schema.Table
	File   *File
	// Node is not a syntax.Table where the file has a value of another type in its place.
	Node *syntax.Node
	Name string
	// Fields holds the keys that the schema knows, and Unknown the others.
	Fields  []*Field
	Unknown []*syntax.Node
	// Newer holds the keys that newer_keys skips.
	Newer []*syntax.Node

	// Owner is the table around a nested one, and Pin a harness's pin.
	Owner, Pin *Table
	// DuplicateOf is an earlier table of the same kind and name.
	DuplicateOf *Table
	// Package is what a well-formed `source` names.
	Package *Package
	// Bare harnesses have the one-word header [NAME].
	Bare bool
	// An Undeclared harness has no header. It exists only as the owner of a pin that has one.
	Undeclared bool
	// Faulty says that an error lies in the table or, for a harness, in its pin.
	Faulty bool
	// LacksRoute marks a pin whose client does not offer its route.
	LacksRoute bool
	// A Skipped table is reported as a whole, so its keys are not checked.
	Skipped bool

	// Branch is the branch of a template that the table is bound for. See variants.go.
	Branch syntax.Branch
	// VariantOf is set on a variant and the tables inside it. It is the outermost table in File.Tables.
	VariantOf *Table
	// Variants holds the variants of an outermost table.
	Variants []*Table
	// AlternativeTo is an earlier table of the same kind and name in a separate branch.
	AlternativeTo *Table

	alternatives, subTables []*Table
	// isOpen says that a template may write any further keys.
	isOpen bool
	// hasRepeats says that some key has been given twice.
	hasRepeats bool
}

// IsSkipped reports whether the table, or the one around it, is Skipped.
func (t *Table) IsSkipped() bool { return t.Skipped || t.Owner != nil && t.Owner.Skipped }

// Field returns the field with the schema's name for the key, or nil. A nil table has none.
func (t *Table) Field(name string) *Field {
	if t == nil {
		return nil
	}
	for _, field := range t.Fields {
		if field.Key.Name == name {
			return field
		}
	}
	return nil
}

// FieldOf is [Table.Field] for a caller that has the key's declaration.
func (t *Table) FieldOf(key *schema.Key) *Field {
	for _, field := range t.Fields {
		if field.Key == key {
			return field
		}
	}
	return nil
}

// SubTable returns the table that a key of type schema.SubTable holds, or nil. A nil table has none.
func (t *Table) SubTable(name string) *Table {
	if t == nil {
		return nil
	}
	if t.Pin != nil && name == schema.Pin.Name {
		return t.Pin
	}
	for _, nested := range t.subTables {
		if nested.Schema.Name == name {
			return nested
		}
	}
	return nil
}

// Valid returns the field if its value can be relied on, or nil.
func (t *Table) Valid(name string) *Field {
	if field := t.Field(name); field != nil && field.State == Valid {
		return field
	}
	return nil
}

// Text is the string of a Valid field, or "".
func (t *Table) Text(name string) string { return t.Valid(name).Text() }

// MarkUncertain records that a key may be meant, if it is not written.
func (t *Table) MarkUncertain(name string) {
	if t.Field(name) == nil {
		t.Fields = append(t.Fields, &Field{Key: t.Schema.Key(name), State: Uncertain})
	}
}

// MarkAllUncertain calls MarkUncertain for every key of the schema, but for the named ones.
func (t *Table) MarkAllUncertain(except ...string) {
	for _, name := range t.Schema.KeyNames() {
		if !slices.Contains(except, name) {
			t.MarkUncertain(name)
		}
	}
}

// Anchor is where a finding about the whole table goes: its header, or its key.
func (t *Table) Anchor() diag.Range {
	if t.Node.Form == syntax.Literal && t.Node.KeyRange.End > 0 {
		return t.Node.KeyRange
	}
	return t.Node.Range
}

// Title names a table as its header would.
func (t *Table) Title() string {
	switch {
	case t.Schema == schema.Pin:
		return "the pin"
	case t.Schema == schema.Harness && t.Name == "":
		return "the harness"
	case t.Schema.Named:
		return t.Schema.Header[:strings.LastIndexByte(t.Schema.Header, '.')+1] +
			syntax.Clip(syntax.QuoteKey(t.Name)) + "]"
	}
	return t.Schema.Header
}

// TreeOf is the tree that holds a field's node.
func (t *Table) TreeOf(field *Field) *syntax.Tree {
	if field != nil && field.Packaged {
		return t.Package.Manifest.Tree
	}
	return t.File.Tree
}

// Defaulted lists the keys that take their default, being absent or unset.
func (t *Table) Defaulted() []string {
	var names []string
	for i := range t.Schema.Keys {
		key := &t.Schema.Keys[i]
		if field := t.Field(key.Name); key.DefaultText() != "" && (field == nil || field.State == Unset) {
			names = append(names, key.Name)
		}
	}
	return names
}

// Set returns the edits that give a key a value, written as TOML, and leave every other byte alone.
// It returns nil if the key cannot be edited, being a table with a header or on a broken line.
func (t *Table) Set(key, literal string) []diag.Edit {
	switch field := t.Field(key); {
	case t.VariantOf != nil && t.File.OnlyCounts():
		// The edits would be thrown away, and a table with very many variants makes them costly.
	case field == nil || field.Packaged:
		return t.File.Tree.AppendIn(t.Branch, t.Node, syntax.Entry{Key: key, Literal: literal})
	case field.Node != nil && field.Node.Form == syntax.Literal:
		return t.File.Tree.Replace(field.Node, literal)
	}
	return nil
}

// ResolveField is Resolve for a field's path, which starts from its package if it came from one.
func (t *Table) ResolveField(field *Field, written string) string {
	if field.Packaged {
		return t.File.Config.ResolveFrom(t.Package.Dir, written)
	}
	return t.File.Resolve(written)
}
