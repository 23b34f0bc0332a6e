package load

import (
	"path"
	"slices"
	"sync"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/files"
	"github.com/pin-lsp/pin-lsp/pincore/internal/chezmoi"
	"github.com/pin-lsp/pin-lsp/pincore/internal/gotemplate"
	"github.com/pin-lsp/pin-lsp/pincore/internal/phrase"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// Load reads the config that the file at name, holding text, is part of.
// Earlier may be nil. What has not changed since then is not parsed again.
func Load(name, text string, world World, earlier *Config) *Config {
	c := newConfig(world)
	c.earlier = earlier
	entry := c.parse(name, text, c.kindOf(name))
	c.Entry = entry
	if entry.Kind == ManifestFile && entry.isConfigNamedAsManifest() {
		entry = c.parse(name, text, ConfigFile)
	}
	c.Entry, c.Files = entry, []*File{entry}
	switch entry.Kind {
	case ConfigFile:
		c.loadAround(entry)
		c.reportRivals()
		c.addSettings()
	case SettingsFile:
		c.Settings = entry
	case ManifestFile:
		c.addSettings()
	}
	c.applySettings()
	c.earlier = nil // It would keep every earlier check in memory.
	return c
}

// Alone makes a config of one file that is parsed already.
func Alone(name string, kind Kind, tree *syntax.Tree, world World) *Config {
	c := newConfig(world)
	c.Entry = &File{config: c, Path: name, Kind: kind, Dir: files.Dir(name), Format: c.formatOf(kind), Tree: tree}
	c.Files = []*File{c.Entry}
	return c
}

// InstalledManifest makes a config of the manifest of a package that a harness uses.
func InstalledManifest(name, text string, world World) *Config {
	c := newConfig(world)
	c.Entry = c.parse(name, text, ManifestFile)
	c.Files, c.IsPackageInUse = []*File{c.Entry}, true
	return c
}

func newConfig(world World) *Config {
	c := &Config{World: world, source: chezmoi.NewSource(world.Files)}
	for _, global := range world.GlobalPaths {
		if dir := files.Dir(global); dir != world.Home {
			c.globalDirs = append(c.globalDirs, dir+"/")
		}
	}
	c.repository = sync.OnceValue(c.findRepository)
	c.ownership = sync.OnceValue(c.findOwnership)
	c.reader = &Reader{config: c, reads: map[string]read{}, modes: map[string]modeResult{}}
	return c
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
	// The daemon reads a file in harness_d as a drop-in, whatever a comment in it says.
	if mayBeDropIn || !entry.isDaemonsOwn && c.ScopeOf(entry.Path) == "" {
		main = c.findMain(entry)
	}
	switch {
	case main != nil:
		if !mayBeDropIn {
			entry.Placement = Placement{}
		}
		c.Files[0] = main
		main.Installed = main.isDaemonsOwn && c.repository() != "" && !isWithin(c.repository(), main.Path)
		c.addDropIns(main)
	case mayBeDropIn && isDropInDirName(entry.Dir) && chezmoi.IsTOML(entry.Path):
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
	c.LacksFiles = true
	c.reader.Skip(sentence)
}

// refuseScope reports a caller's mistake. No check is made, since its result would mean nothing.
func (f *File) refuseScope() {
	f.Tree = &syntax.Tree{Text: f.Tree.Text, Root: &syntax.Node{Kind: syntax.Table}, Refused: true}
	f.report(diag.Diagnostic{
		Code:    diag.WrongScope,
		Message: "unknown scope " + phrase.Quote(string(f.Scope)) + ", so the file was not checked",
		Help:    "use global, project or drop-in",
	})
}

func (c *Config) parse(name, text string, kind Kind) *File {
	return c.parseIn(files.Dir(name), name, text, kind)
}

func (c *Config) parseIn(dir, name, text string, kind Kind) *File {
	file := &File{config: c, Path: name, Kind: kind, Dir: dir, Format: c.formatOf(kind)}
	switch kind {
	case SettingsFile:
		file.Reason = "it holds the settings of pin-lsp"
	case ManifestFile:
		file.Basis, file.Reason = Inferred, "it is named "+ManifestName
	}
	earlier := c.earlierVersion(file)
	if earlier != nil && earlier.Tree.Text == text && !earlier.Tree.Refused {
		file.Tree, file.Template = earlier.Tree, earlier.Template
	} else {
		file.parseText(text, earlier)
	}
	file.readDirectives()
	return file
}

// earlierVersion returns the same file from an earlier check, or nil.
func (c *Config) earlierVersion(file *File) *File {
	if c.earlier == nil {
		return nil
	}
	// Most files are where they were, which spares an index of all paths.
	all := c.earlier.Files
	likely := []*File{all[min(len(c.Files), len(all)-1)], c.earlier.Entry, all[0]}
	var earlier *File
	if i := slices.IndexFunc(likely, func(other *File) bool { return other.Path == file.Path }); i >= 0 {
		earlier = likely[i]
	} else if position := c.earlier.Position(file.Path); position >= 0 {
		earlier = all[position]
	}
	if earlier == nil || earlier.Format != file.Format {
		return nil
	}
	return earlier
}

// parseText fills in Tree and, for a template, Template.
func (f *File) parseText(text string, earlier *File) {
	options := syntax.Options{
		IsArray: func(keys []syntax.Key) bool {
			kind := f.Format.TopLevel(keys[0].Name)
			return kind != nil && kind.NamesNested(keys[1:], true)
		},
		TakesHome:    f.Format.TakesHome,
		StartsHeader: func(word string) bool { return f.Format.TopLevel(word) != nil },
	}
	if earlier != nil {
		options.Earlier = earlier.Tree
	}
	if chezmoi.IsTemplate(f.Path) {
		f.Tree, f.Template = gotemplate.Parse(text, options)
		return
	}
	f.Tree = options.Parse(text)
}
