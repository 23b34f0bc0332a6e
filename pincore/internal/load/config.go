// Package load finds, reads and parses the files that make a config: the main file, its drop-ins and the
// settings. It knows each file's scope, whose file it is, and where its paths lead. It knows nothing of binding.
// A [Config] and its files never change once they are made.
package load

import (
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
)

// World is what may be known beyond a file's text.
type World struct {
	// Format is the schema of the config's files.
	Format *schema.Format
	Files  files.System
	// NoMachineFiles hides all files that are not in the checkout.
	NoMachineFiles bool
	// SettingsPath names the settings file. If it is empty, the nearest one is used.
	SettingsPath string
	// SharedSettings, if set, gives the settings file with a path and a text, parsed once for many configs.
	SharedSettings func(path, text string) *File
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
	// Fixing asks for every certain fix, also of the diagnostics past the limit.
	Fixing bool
}

// Config is the files of a project's config, or of a global one with its drop-ins.
type Config struct {
	World
	// Files is in load order, with the settings file last. Entry is the one that was asked about.
	Files []*File
	Entry *File
	// Settings is the settings file, or nil.
	Settings *File
	// LacksFiles says that files which may declare further names could not be seen.
	LacksFiles bool
	// HasUnseenDropIns says that this is so because some drop-ins could not be read.
	HasUnseenDropIns bool
	// LacksDropInDir says that harness_d leads to no directory in the checkout, and the machine's are hidden.
	LacksDropInDir bool
	// IsPackageInUse marks the config of a manifest that a harness's `source` names. Only its errors matter.
	IsPackageInUse bool

	// reader holds what loading looked at, and what it skipped.
	reader *Reader
	source *chezmoi.Source
	// globalDirs holds the directories of GlobalPaths besides Home, each with a "/" at its end.
	globalDirs []string
	// repository gives the root of the entry's repository, or "".
	repository func() string
	// ownership gives the answer that the config files share.
	ownership func() Ownership
	// earlier is set only while loading.
	earlier *Config
	// newerKeys holds the entries of that setting, sorted and in lower case.
	newerKeys []string
	// positions holds the index in Files of each path, once [Config.Position] has needed it.
	positions  map[string]int
	indexPaths sync.Once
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

// File is one parsed file of a config.
type File struct {
	Path string
	Kind Kind
	// Dir is where relative paths start.
	Dir    string
	Format *schema.Format
	Tree   *syntax.Tree
	// Template is nil for plain TOML.
	Template *gotemplate.Template
	Placement
	// Installed marks a file of the daemon's machine that lies outside the tree which was asked about.
	Installed  bool
	Directives []Directive
	// Problems are the errors of loading, such as a drop-in that cannot be read. Syntax errors are in Tree.
	Problems []diag.Diagnostic

	config   *Config
	silenced map[diag.Code][]diag.Range
	// isDaemonsOwn marks the file that the daemon reads. Any other global file is a copy of that one.
	isDaemonsOwn bool
	dropInDir    string
	// installDir is where a copy of the global file will be installed, if its harness_d tells that.
	installDir string
}

// Locate names a range of this file.
func (f *File) Locate(at diag.Range) diag.Location { return diag.Location{Path: f.Path, Range: at} }

func (f *File) report(d diag.Diagnostic) { f.Problems = append(f.Problems, d) }
