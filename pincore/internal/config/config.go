// Package config turns files into a config as the daemon would see it: each file's scope,
// its drop-ins, the tables that its headers declare, and their keys matched to the schema.
// The rules package then judges it.
package config

import (
	"slices"
	"sync"
	"time"

	"github.com/pin-lsp/pin-lsp/pincore/catalog"
	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/files"
	"github.com/pin-lsp/pin-lsp/pincore/gateway"
	"github.com/pin-lsp/pin-lsp/pincore/internal/chezmoi"
	"github.com/pin-lsp/pin-lsp/pincore/internal/gotemplate"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
	"github.com/pin-lsp/pin-lsp/pincore/policy"
)

// World is what may be known beyond a file's text.
type World struct {
	// Format is the schema of the config's files.
	Format *schema.Format
	Files  files.System
	// NoMachineFiles hides the files that belong to the daemon's machine from Read and Missing.
	NoMachineFiles bool
	// SettingsPath names the settings file. If it is empty, the nearest one is used.
	SettingsPath string
	// Home and StateHome are empty where unknown. GlobalPaths are the daemon's own config files.
	Home, StateHome string
	GlobalPaths     []string
	// ScopeOf gives the scope that the user has told for a path, or "".
	ScopeOf func(path string) schema.Scope
	Open    []string
	Ignore  []diag.Code
	Now     time.Time
	Catalog func() *catalog.Catalog
	// ReadYAML is nil where there is no YAML parser.
	ReadYAML gateway.Reader
	// Earlier may be an earlier check, whose unchanged parts need no parse. Only [Load] uses it.
	Earlier *Config
	// Fixing asks for every certain fix, also of the diagnostics past the limit.
	Fixing bool
}

// Config is a project file, or a global file with its drop-ins.
type Config struct {
	World
	// Files is in load order, with the settings file last. Entry is the one that was asked about.
	Files []*File
	Entry *File
	// Settings is the settings file, or nil.
	Settings *File
	// Skipped has a sentence for each kind of thing that could not be checked.
	Skipped []string
	// Partial says that files which may declare further names could not be seen.
	Partial bool
	// HasUnseenDropIns says that this is so because some drop-ins could not be read.
	HasUnseenDropIns bool
	// UncertainNames holds the names that text with an error may declare. A reference to one is not a second mistake.
	UncertainNames map[string]bool
	// IsPackageInUse marks the config of a manifest that a harness's `source` names. Only its errors matter.
	IsPackageInUse bool
	// Inputs lists the paths that were looked at.
	Inputs []string

	// positions holds the index in Files of each path, once [Config.Position] has needed it.
	positions  map[string]int
	indexPaths sync.Once

	declared map[declaration]*Table
	byKind   map[*schema.Table][]*Table
	reads    map[string]read
	gateways map[string]*Gateway
	modes    map[string]modeResult
	source   *chezmoi.Source
	// templates holds those of the files that are templates, by path.
	templates map[string]*gotemplate.Template
	variants  map[*schema.Table][]*Table
	// namePrefixes holds the literal start of each name that an action writes the rest of.
	namePrefixes  map[declaration]bool
	packages      map[schema.Source]*Package
	suppliedBytes int
	// newerKeys holds the entries of that setting.
	newerKeys []string

	policy     *policy.Policy
	readPolicy sync.Once

	secrets foundSecrets
	spare   spareMemory
}

type declaration struct {
	kind *schema.Table
	name string
}

// Position returns the index in Files of the file at a path, or -1.
func (c *Config) Position(path string) int {
	c.indexPaths.Do(func() {
		c.positions = make(map[string]int, len(c.Files))
		for i, file := range c.Files {
			c.positions[file.Path] = i
		}
	})
	if i, found := c.positions[path]; found {
		return i
	}
	return -1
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

// Skip records, once, a sentence that says what could not be checked.
func (c *Config) Skip(sentence string) {
	if !slices.Contains(c.Skipped, sentence) {
		c.Skipped = append(c.Skipped, sentence)
	}
}

// Kind is what a file is for.
type Kind uint8

// The kinds of file.
const (
	// ConfigFile is harness.toml or a drop-in. Only this kind has a scope.
	ConfigFile Kind = iota
	// SettingsFile is pin-lsp.toml.
	SettingsFile
	// ManifestFile is a package's package.toml.
	ManifestFile
)

// File is one file of a config.
type File struct {
	Config *Config
	Path   string
	Kind   Kind
	// Dir is where relative paths start.
	Dir    string
	Format *schema.Format
	Tree   *syntax.Tree
	// Template is nil for plain TOML.
	Template *gotemplate.Template
	Placement
	// Tables holds every declared table, nested ones too, in text order.
	Tables []*Table
	// Variants holds a template's tables once more for each branch that adds to them. See variants.go.
	Variants []*Table
	// BadHeaders are the header lines that the daemon refuses or misreads.
	BadHeaders []BadHeader
	Directives []Directive

	// Diagnostics is complete, and in text order, once Finish has run.
	Diagnostics []diag.Diagnostic
	Omitted     int
	// CertainFixes is filled in while Fixing.
	CertainFixes            []diag.Fix
	errorCount, adviceCount int
	silenced                map[diag.Code][]diag.Range
	// The tables of headers that the daemon refuses, and of those that its scan does not see.
	refused, skipped map[*syntax.Node]bool

	branched    map[*syntax.Node]*branchedEntries
	unknown     map[*schema.Table][]*Field
	variantWork int
	reported    map[reportKey]bool

	// secretFree marks, by number, the sections that were searched and hold no secret. It may be nil.
	secretFree []bool

	// records is set for JSON, which has no headers.
	records []wireRecord
	// isDaemonsOwn marks the file that the daemon reads. Any other global file is a copy of that one.
	isDaemonsOwn    bool
	refusedByDaemon bool
	dropInDir       string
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

// Locate names a range of this file.
func (f *File) Locate(at diag.Range) diag.Location { return diag.Location{Path: f.Path, Range: at} }
