package config

import (
	"path"
	"slices"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/files"
	"github.com/pin-lsp/pin-lsp/pincore/internal/chezmoi"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// Load reads the config that the file at name, holding text, is part of.
func Load(name, text string, world World) *Config {
	c := newConfig(world)
	entry := c.parse(name, text, c.kindOf(name))
	if entry.Kind == ManifestFile && entry.isConfigNamedAsManifest() {
		entry = c.parse(name, text, ConfigFile)
	}
	c.Entry, c.Files = entry, []*File{entry}
	switch entry.Kind {
	case ConfigFile:
		c.loadAround(entry)
		c.addSettings()
	case SettingsFile:
		c.Settings = entry
	case ManifestFile:
		c.addSettings()
	}
	c.applySettings()
	c.bindFiles()
	c.Earlier = nil // It would keep every earlier check in memory.
	return c
}

func newConfig(world World) *Config {
	return &Config{
		World: world, reads: map[string]read{}, modes: map[string]modeResult{}, source: chezmoi.NewSource(world.Files),
	}
}

// kindOf tells by its path what a file is for.
func (c *Config) kindOf(name string) Kind {
	if path.Base(name) == SettingsName || name == c.SettingsPath {
		return SettingsFile
	}
	if path.Base(name) == ManifestName {
		return ManifestFile
	}
	return ConfigFile
}

func (c *Config) formatOf(kind Kind) *schema.Format {
	switch kind {
	case SettingsFile:
		return schema.SettingsFormat
	case ManifestFile:
		return schema.ManifestFormat
	}
	return c.Format
}

// loadAround finds the scope of a config file, and the other files of its config.
func (c *Config) loadAround(entry *File) {
	entry.Placement = entry.claim()
	if entry.Scope != "" && !slices.Contains(schema.Scopes, entry.Scope) {
		entry.refuseScope()
		return
	}
	mayBeDropIn := entry.Scope == "" || entry.Scope == schema.DropIn
	var main *File
	if mayBeDropIn {
		main = c.findMain(entry)
	}
	switch {
	case main != nil:
		c.Files[0] = main
		c.addDropIns(main)
	case mayBeDropIn && isDropInDirName(entry.Dir) && isDropInName(entry.Path):
		c.addSiblings(entry)
		c.markPartial(mainNotFound)
	case entry.Scope == schema.DropIn:
		c.markPartial(mainNotFound)
	default:
		if entry.Scope == "" {
			entry.Placement = entry.infer()
		}
		if entry.Scope == schema.Global {
			entry.locateDropIns()
			c.addDropIns(entry)
		}
	}
}

const mainNotFound = "The main file was not found, so the rules that need the whole config were skipped."

// markPartial records that files which may declare further names are out of sight.
func (c *Config) markPartial(sentence string) {
	c.Partial = true
	c.Skip(sentence)
}

// refuseScope reports a caller's mistake. No check is made, since its result would mean nothing.
func (f *File) refuseScope() {
	f.Tree = &syntax.Tree{Text: f.Tree.Text, Root: &syntax.Node{Kind: syntax.Table}, Refused: true}
	f.Report(diag.Diagnostic{
		Code:    diag.WrongScope,
		Message: "unknown scope " + Show(string(f.Scope)) + ", so the file was not checked",
		Help:    "use global, project or drop-in",
	})
}

func (c *Config) parse(name, text string, kind Kind) *File {
	return c.parseIn(files.Dir(name), name, text, kind)
}

func (c *Config) parseIn(dir, name, text string, kind Kind) *File {
	file := &File{Config: c, Path: name, Kind: kind, Dir: dir, Format: c.formatOf(kind)}
	switch kind {
	case SettingsFile:
		file.Reason = "it holds the settings of pin-lsp"
	case ManifestFile:
		file.Basis, file.Reason = Inferred, "it is named "+ManifestName
	}
	earlier := c.earlierVersion(file)
	if earlier != nil && earlier.canShareTree(text) {
		file.Tree, file.Template = earlier.Tree, earlier.Template
	} else {
		file.parseText(text, earlier)
	}
	if earlier != nil {
		file.inheritSecretFree(earlier)
	}
	file.readDirectives()
	return file
}

// earlierVersion returns the same file from an earlier check, or nil.
func (c *Config) earlierVersion(file *File) *File {
	if c.Earlier == nil {
		return nil
	}
	// Most files are where they were, which spares an index of all paths.
	all := c.Earlier.Files
	likely := []*File{all[min(len(c.Files), len(all)-1)], c.Earlier.Entry, all[0]}
	var earlier *File
	if i := slices.IndexFunc(likely, func(other *File) bool { return other.Path == file.Path }); i >= 0 {
		earlier = likely[i]
	} else if position := c.Earlier.Position(file.Path); position >= 0 {
		earlier = all[position]
	}
	if earlier == nil || earlier.Format != file.Format || earlier.IsJSON() {
		return nil
	}
	return earlier
}

// canShareTree reports whether a later check of text can use the file's tree. A check changes nothing in a tree but
// its errors.
func (f *File) canShareTree(text string) bool {
	return f.Tree.Text == text && len(f.Tree.Errors) == 0 && !f.Tree.Refused
}

// bindFiles binds each file's tables, and fills in what packages supply.
func (c *Config) bindFiles() {
	c.indexTemplates()
	for _, file := range c.Files {
		file.bindTables()
		file.reportSyntax()
		if file.Tree.Refused && file.Kind == ConfigFile {
			c.Partial = true
		}
	}
	c.indexTables()
	for _, harness := range c.All(schema.Harness) {
		harness.mergePackage()
		for _, variant := range harness.Variants {
			variant.mergePackage()
		}
	}
}

// indexTables lists the tables by kind and by name, and so finds the names that are declared twice.
func (c *Config) indexTables() {
	count := 0
	for _, file := range c.Files {
		count += len(file.Tables)
	}
	c.declared = make(map[declaration]*Table, count/2)
	c.byKind = map[*schema.Table][]*Table{}
	for _, file := range c.Files {
		for _, table := range file.Tables {
			c.byKind[table.Schema] = append(c.byKind[table.Schema], table)
			if table.Owner != nil {
				continue
			}
			if first := c.Find(table.Schema, table.Name); first != nil {
				c.indexRepeatedName(table, first)
			} else {
				c.declared[declaration{table.Schema, table.Name}] = table
			}
		}
		for _, variant := range file.Variants {
			c.variants[variant.Schema] = append(c.variants[variant.Schema], variant)
		}
	}
}
