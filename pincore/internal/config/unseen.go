package config

import (
	"iter"
	"slices"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/load"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// This file finds what loads, but keeps a harness or its pin from being known.

// Repeated returns a second field for a key, in another letter case, or nil. The daemon takes either one.
func (t *Table) Repeated(name string) *Field {
	first := t.Field(name)
	if first == nil || first.Node == nil {
		return nil
	}
	for _, field := range t.Fields {
		if field.Key == first.Key && field.Node != nil && field.Node.Key != first.Node.Key {
			return field
		}
	}
	return nil
}

// keysAroundPin are the keys of a harness that decide what it runs, and with which model.
var keysAroundPin = []string{
	"harness", "source", "transcripts", "args", "argv", "model_pin",
	"env_file", "workdir", "pre_run", "post_run", "health_cmd",
}

// AmbiguousField returns a [Table.Repeated] field, or nil. Of a harness's keys, only those around its pin count.
func (t *Table) AmbiguousField() *Field {
	if t == nil || !t.hasRepeats {
		return nil
	}
	for _, field := range t.Fields {
		isRespelt := field.Node != nil && field.Node.Key != field.Key.Name
		if isRespelt && t.Repeated(field.Key.Name) != nil &&
			(t.Schema != schema.Harness || slices.Contains(keysAroundPin, field.Key.Name)) {
			return field
		}
	}
	return nil
}

// NewerTables yields the top-level tables that newer_keys skips.
func (f *File) NewerTables() iter.Seq[*syntax.Node] {
	return func(yield func(*syntax.Node) bool) {
		if !f.Config.HasNewerKeys() || f.Kind != load.ConfigFile {
			return
		}
		for node := range f.Tree.Root.Children() {
			if f.Format.TopLevel(node.Key) == nil && f.Config.ListsAsNewer(node.Key) && !yield(node) {
				return
			}
		}
	}
}

// MayBeHarness reports whether a daemon that lacks one of the NewerTables would read it as a harness.
func (f *File) MayBeHarness(table *syntax.Node) bool {
	return table.Form == syntax.Headed && load.MayRun(table)
}

// UnknownPlaces lists where a template may write any tables.
func (f *File) UnknownPlaces() []diag.Range {
	lines := f.Template.UnknownLines()
	if lines == nil && f.Template != nil && f.Template.MayAddTables {
		return []diag.Range{{}}
	}
	return lines
}

// UnseenDropIns returns the place of harness_d if some drop-ins are out of sight and no error says so, or if it may
// name several directories. Otherwise the file is nil.
func (c *Config) UnseenDropIns() (*File, diag.Range) {
	server := c.Find(schema.Server, "")
	field := server.Field(load.DropInKey)
	isUnreported := c.HasUnseenDropIns && len(c.Files[0].Problems) == 0 || c.Policy != nil && c.HasExternalDropIns()
	switch {
	case field == nil && isUnreported:
		return c.Files[0], diag.Range{}
	case field == nil:
		return nil, diag.Range{}
	}
	isUndecided := field.IsTemplated() && (server.File.DropInDir() == "" || len(field.Choices()) > 1)
	switch {
	case !isUnreported && !c.LacksDropInDir && !isUndecided && server.Repeated(load.DropInKey) == nil:
		return nil, diag.Range{}
	case field.Node == nil:
		return server.File, server.Anchor()
	}
	return server.File, field.Node.Range
}
