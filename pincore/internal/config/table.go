package config

import (
	"iter"
	"slices"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/secret"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

// Table is a table of the file, matched to its declaration in the schema.
type Table struct {
	Schema *schema.Table
	File   *File
	// Node is not a syntax.Table where the file has a value of another type in its place.
	Node *syntax.Node
	Name string
	// Fields holds the keys that the schema knows, and Unknown the others.
	Fields  []Field
	Unknown []*syntax.Node

	// Owner is the table around a nested one, and Pin a harness's pin.
	Owner, Pin *Table
	// Twin is an earlier table of the same kind and name.
	Twin *Table
	// Package is the manifest of a `source` harness, where it could be read.
	Package *Package
	// Bare harnesses have the one-word header [NAME].
	Bare bool
	// Ghost harnesses stand in for the undeclared owner of a pin.
	Ghost bool
	// Faulty says that an error lies in the table or, for a harness, in its pin.
	Faulty bool
}

// State is how far a field's value can be relied on.
type State uint8

const (
	// Sound fields hold a value that no rule has refused.
	Sound State = iota
	// Unset fields are written, with a value that equals leaving the key out.
	Unset
	// Refused fields hold a value of the right type, and are already reported.
	Refused
	// Unsure fields may or may not be meant: broken, misspelt, or up to an unseen package.
	// Rules say nothing that depends on them.
	Unsure
)

// Field is one key of a table.
type Field struct {
	Key *schema.Key
	// Node is nil if the field is Unsure because it is not written.
	Node  *syntax.Node
	State State
	// Packaged fields come from the table's Package, and their Node from its tree.
	Packaged bool
}

// Text is the field's string as the daemon sees it, or "" if it holds none.
func (f *Field) Text() string {
	if f == nil || f.Node == nil || f.Node.Kind != syntax.String {
		return ""
	}
	return f.Key.Clean(f.Node.Text)
}

// Strings yields the strings of an array, or a lone string, each as the daemon sees it.
func (f *Field) Strings() iter.Seq2[*syntax.Node, string] {
	return func(yield func(*syntax.Node, string) bool) {
		if f == nil || f.Node == nil {
			return
		}
		if f.Node.Kind == syntax.String {
			yield(f.Node, f.Text())
		}
		for item := f.Node.First; item != nil && f.Node.Kind == syntax.Array; item = item.Next {
			if item.Kind == syntax.String && !yield(item, f.Key.Clean(item.Text)) {
				return
			}
		}
	}
}

// List collects Strings. It is nil only if the field is not an array or a string.
func (f *Field) List() []string {
	var list []string
	if f != nil && f.Node != nil && f.Node.Kind == syntax.Array {
		list = []string{}
	}
	for _, text := range f.Strings() {
		list = append(list, text)
	}
	return list
}

// Shown is Text with its secrets masked.
func (f *Field) Shown() string { return secret.Mask(f.Text()) }

// ShownList is List with its secrets masked.
func (f *Field) ShownList() []string {
	list := f.List()
	for i, text := range list {
		list[i] = secret.Mask(text)
	}
	return list
}

// Field returns the field with the schema's name for the key, or nil. A nil table has none.
func (t *Table) Field(name string) *Field {
	if t == nil {
		return nil
	}
	for i := range t.Fields {
		if t.Fields[i].Key.Name == name {
			return &t.Fields[i]
		}
	}
	return nil
}

// Sound returns the field if its value can be relied on, or nil.
func (t *Table) Sound(name string) *Field {
	if field := t.Field(name); field != nil && field.State == Sound {
		return field
	}
	return nil
}

// Text is the string of a Sound field, or "".
func (t *Table) Text(name string) string { return t.Sound(name).Text() }

// Doubt marks a key that is not written as perhaps meant.
func (t *Table) Doubt(name string) {
	if t.Field(name) == nil {
		t.Fields = append(t.Fields, Field{Key: t.Schema.Key(name), State: Unsure})
	}
}

// DoubtAllBut doubts every key that is not written, but for the named ones.
func (t *Table) DoubtAllBut(names ...string) {
	for _, name := range t.Schema.KeyNames() {
		if !slices.Contains(names, name) {
			t.Doubt(name)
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

// TreeOf is the tree that holds a field's node.
func (t *Table) TreeOf(field *Field) *syntax.Tree {
	if field != nil && field.Packaged {
		return t.Package.Tree
	}
	return t.File.Tree
}

// Client is a harness's kind and transcripts, as written.
func (t *Table) Client() pin.Client {
	return pin.Client{Kind: t.Field("harness").Shown(), Transcripts: t.Field("transcripts").Shown()}
}

// PinValue is a pin table as written, without defaults, and with its secrets masked.
func (t *Table) PinValue() pin.Pin {
	fallbacks := t.Field("allow_fallbacks")
	return pin.Pin{
		Route:          t.Field("route").Shown(),
		Model:          t.Field("model").Shown(),
		Providers:      t.Field("providers").ShownList(),
		AllowFallbacks: fallbacks != nil && fallbacks.Node != nil && fallbacks.Node.Text == "true",
		DataPolicy:     t.Field("data_policy").Shown(),
		Attest:         t.Field("attest").Shown(),
		OnMismatch:     t.Field("on_mismatch").Shown(),
		AcceptServed:   t.Field("accept_served").ShownList(),
		GatewayModel:   t.Field("gateway_model").Shown(),
		GatewayURL:     secret.MaskURL(t.Field("gateway_url").Text()),
	}
}

// Defaulted lists the keys that take their default, being absent or unset.
func (t *Table) Defaulted() []string {
	var names []string
	for i := range t.Schema.Keys {
		key := &t.Schema.Keys[i]
		if field := t.Field(key.Name); key.Default != "" && (field == nil || field.State == Unset) {
			names = append(names, key.Name)
		}
	}
	return names
}

// Set returns the edits that give a key a value, written as TOML, and leave every other byte alone.
// It returns nil if the key cannot be edited, being a table with a header or on a broken line.
func (t *Table) Set(key, literal string) []diag.Edit {
	switch field := t.Field(key); {
	case field == nil || field.Packaged:
		return t.File.Tree.Append(t.Node, syntax.Entry{Key: key, Literal: literal})
	case field.Node != nil && field.Node.Form == syntax.Literal:
		return t.File.Tree.Replace(field.Node, literal)
	}
	return nil
}
