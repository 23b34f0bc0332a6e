// Package config binds the files of a config as the daemon would see them: the tables that their
// headers declare, and their keys matched to the schema. The rules package then judges it.
package config

import (
	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/batch"
	"github.com/pin-lsp/pin-lsp/pincore/internal/gotemplate"
	"github.com/pin-lsp/pin-lsp/pincore/internal/load"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
	"github.com/pin-lsp/pin-lsp/pincore/policy"
)

// Config is a project file, or a global file with its drop-ins.
type Config struct {
	*load.Config
	*load.Reader
	// Files, Entry and Settings are the loaded ones, bound.
	Files           []*File
	Entry, Settings *File
	// Partial says that files which may declare further names could not be seen.
	Partial bool
	// UncertainNames holds the names that text with an error may declare. A reference to one is not a second mistake.
	UncertainNames map[string]bool
	// Policy is set by the load rules once they have checked the settings file. It is nil if there is none.
	Policy *policy.Policy

	// sharedSettings is the check of the settings file by itself, or nil if that file is checked with the others.
	sharedSettings *Config

	declared map[declaration]*Table
	byKind   map[*schema.Table][]*Table
	gateways map[string]*Gateway
	// templates holds those of the files that are templates, by path.
	templates map[string]*gotemplate.Template
	variants  map[*schema.Table][]*Table
	// namePrefixes holds the literal start of each name that an action writes the rest of.
	namePrefixes  map[declaration]bool
	packages      map[schema.Source]*Package
	suppliedBytes int
}

type declaration struct {
	kind *schema.Table
	name string
}

// Find returns the first table of a kind with the name, which is "" for unnamed kinds, or nil.
func (c *Config) Find(kind *schema.Table, name string) *Table {
	return c.declared[declaration{kind, name}]
}

// All lists the tables of a kind, in load order. The list must not be changed.
func (c *Config) All(kind *schema.Table) []*Table { return c.byKind[kind] }

// Names lists the names of the tables of a kind, in load order.
func (c *Config) Names(kind *schema.Table) []string {
	var names []string
	for _, table := range c.All(kind) {
		if table.DuplicateOf == nil && table.AlternativeTo == nil && !table.HasTemplatedName() {
			names = append(names, table.Name)
		}
	}
	return names
}

// MarkNameUncertain records that a name may be declared by text that is already reported.
func (c *Config) MarkNameUncertain(name string) {
	if c.UncertainNames == nil {
		c.UncertainNames = map[string]bool{}
	}
	c.UncertainNames[name] = true
}

// File is one file of a config.
type File struct {
	*load.File
	Config *Config
	// Tables holds every declared table, nested ones too, in text order.
	Tables []*Table
	// Variants holds a template's tables once more for each branch that adds to them. See variants.go.
	Variants []*Table
	// BadHeaders are the header lines that the daemon refuses or misreads.
	BadHeaders []BadHeader
	// Unread are the headers that have keys below them, but declare no table because of a mistake.
	Unread []*syntax.Header

	// Diagnostics is complete, and in text order, once Finish has run.
	Diagnostics []diag.Diagnostic
	Omitted     int
	// CertainFixes is filled in while Fixing.
	CertainFixes            []diag.Fix
	errorCount, adviceCount int
	// The tables of headers that the daemon refuses, and of those that its scan does not see.
	refused, skipped map[*syntax.Node]bool

	tables     batch.Of[Table]
	fields     batch.Of[Field]
	fieldLists batch.Of[*Field]

	branched    map[*syntax.Node]*branchedEntries
	unknown     map[*schema.Table][]*Field
	variantWork int
	reported    map[reportKey]bool

	// records is set for JSON, which has no headers.
	records         []wireRecord
	refusedByDaemon bool
}

// TableOf returns the table that is bound to node, or nil.
func (f *File) TableOf(node *syntax.Node) *Table {
	for _, tables := range [...][]*Table{f.Tables, f.Variants} {
		for _, table := range tablesAt(tables, node.Range.Start) {
			if table.Node == node {
				return table
			}
		}
	}
	return nil
}

// TableAt returns the table of the last header at or before offset, or nil.
func (f *File) TableAt(offset int) *Table {
	if header := f.Tree.HeaderAt(offset); header != nil {
		return f.TableFor(header.Table, offset)
	}
	return nil
}

// HarnessAt returns the harness whose section, or whose pin's section, holds offset, or nil.
func (f *File) HarnessAt(offset int) *Table {
	table := f.TableAt(offset)
	if table != nil && table.Schema == schema.Pin {
		table = table.Owner
	}
	if table == nil || table.Schema != schema.Harness || table.Undeclared {
		return nil
	}
	return table
}
