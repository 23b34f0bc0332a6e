package config

import (
	"slices"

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

// keysAroundPin are the keys of a harness that decide whether it runs a model, and which one.
var keysAroundPin = []string{"harness", "source", "transcripts", "args", "argv", "model_pin"}

// AmbiguousField returns a [Table.Repeated] field that leaves a harness's client or pin to chance, or nil.
func (t *Table) AmbiguousField() *Field {
	for _, table := range [...]*Table{t, t.Pin} {
		for i := 0; table != nil && i < len(table.Fields); i++ {
			field := table.Fields[i]
			isRespelt := field.Node != nil && field.Node.Key != field.Key.Name
			if isRespelt && (table == t.Pin || slices.Contains(keysAroundPin, field.Key.Name)) &&
				table.Repeated(field.Key.Name) != nil {
				return field
			}
		}
	}
	return nil
}

// SkippedHarnesses lists the tables that newer_keys skips, but that a daemon without them reads as harnesses.
func (f *File) SkippedHarnesses() []*syntax.Node {
	if !f.Config.HasNewerKeys() || f.Kind != load.ConfigFile {
		return nil
	}
	var found []*syntax.Node
	for node := range f.Tree.Root.Children() {
		isOneWord := node.Form == syntax.Headed && f.Format.TopLevel(node.Key) == nil
		mayRun := load.MayRun(node)
		if isOneWord && mayRun && f.Config.ListsAsNewer(node.Key) {
			found = append(found, node)
		}
	}
	return found
}

// UnseenDropIns returns the harness_d of a main file if the drop-ins that it leads to are missing from
// a copy, or if it may name several directories. Otherwise it returns nil.
func (c *Config) UnseenDropIns() *Field {
	server := c.Find(schema.Server, "")
	field := server.Field(load.DropInKey)
	if field == nil {
		return nil
	}
	dir := server.File.DropInDir()
	if server.Repeated(load.DropInKey) != nil || field.IsTemplated() && (dir == "" || len(field.Choices()) > 1) {
		return field
	}
	if c.LacksDropInDir {
		return field
	}
	return nil
}
