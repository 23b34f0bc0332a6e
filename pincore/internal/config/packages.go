package config

import (
	"errors"
	"slices"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/files"
	"github.com/pin-lsp/pin-lsp/pincore/internal/load"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// Package is what a harness's `source` names. Harnesses with the same source share one.
type Package struct {
	schema.Source
	// Path is that of the manifest, and Dir the package's directory. Both are empty if they cannot be known.
	Path, Dir string
	// Manifest is bound in a config of its own, which the rules check. It is nil if it was not read.
	Manifest *File
	Err      error
}

// Packages lists the packages that the config's harnesses name, in no order.
func (c *Config) Packages() map[schema.Source]*Package { return c.packages }

func (c *Config) readPackage(source schema.Source) *Package {
	if known := c.packages[source]; known != nil {
		return known
	}
	p := &Package{Source: source, Dir: c.PackageDir(source)}
	if p.Dir != "" {
		p.Path = files.Join(p.Dir, load.ManifestName)
	}
	var text string
	text, p.Err = c.Read(p.Path)
	if p.Err == nil {
		own := newConfig(load.InstalledManifest(p.Path, text, c.World))
		own.bindFiles()
		p.Manifest = own.Entry
	}
	if c.packages == nil {
		c.packages = map[schema.Source]*Package{}
	}
	c.packages[source] = p
	return p
}

// maxSupplied bounds the text that packages give to a config's harnesses, since each harness is checked with it.
const maxSupplied = 16 << 20

// ErrSuppliesTooMuch is on the package of the harness that passes that limit. Later ones get nothing from theirs.
var ErrSuppliesTooMuch = errors.New("passes the limit of 16 MiB that packages may supply to the harnesses of a config")

// mergePackage fills the gaps of a `source` harness from its package or, where that cannot be read, with
// uncertain fields.
func (t *Table) mergePackage() {
	source := t.Field("source")
	if source == nil || source.State == Unset {
		return
	}
	c := t.File.Config
	if reference, fault := schema.ParseSource(source.Text()); fault == nil && c.suppliedBytes <= maxSupplied {
		t.Package = c.readPackage(reference)
	}
	if t.Package == nil || t.Package.Manifest == nil {
		t.MarkPackageUncertain()
		return
	}
	supplier := t.Package.Manifest.ManifestTable(schema.PackagedHarness)
	for _, key := range t.gaps() {
		supplied := supplier.Field(key.Name)
		if supplied == nil || supplied.Node == nil || supplied.Key.DropsOtherTypes && supplied.Node.Kind != syntax.String {
			continue
		}
		t.Fields = slices.DeleteFunc(t.Fields, func(field *Field) bool { return field.Key == key })
		field := NewField(key, supplied.Node)
		field.Packaged = true
		t.add(field)
		c.suppliedBytes += supplied.Node.Range.End - supplied.Node.Range.Start
	}
	if c.suppliedBytes > maxSupplied {
		t.Package = &Package{Source: t.Package.Source, Err: ErrSuppliesTooMuch, Manifest: t.Package.Manifest}
	}
}

// MarkPackageUncertain is for a package that is out of sight or refused: any key that it could give may be there.
func (t *Table) MarkPackageUncertain() {
	for _, key := range t.gaps() {
		t.MarkUncertain(key.Name)
		t.Field(key.Name).State = Uncertain
	}
}

// gaps lists the keys that a harness leaves to its package. One prompt of its own replaces all of the package's.
func (t *Table) gaps() []*schema.Key {
	isOwn := func(name string) bool {
		field := t.Field(name)
		return field != nil && field.State != Unset && !field.Packaged
	}
	hasPrompt := slices.ContainsFunc(schema.PromptKeys, isOwn)
	var keys []*schema.Key
	for _, name := range schema.PackagedHarness.KeyNames() {
		if !isOwn(name) && (!hasPrompt || !slices.Contains(schema.PromptKeys, name)) {
			keys = append(keys, t.Schema.Key(name))
		}
	}
	return keys
}

// FromPackage moves a diagnostic on a key from the manifest, which its users cannot edit, to the harness's `source`.
func (t *Table) FromPackage(key string, d diag.Diagnostic) diag.Diagnostic {
	link := diag.Related{Location: t.Package.Manifest.Locate(d.Range), Message: "in the package's manifest"}
	d.Related = append(slices.Clip(d.Related), link)
	d.Range = t.Field("source").Node.Range
	d.Message = "from the package: " + d.Message
	d.Help = "set " + key + " in this table, which replaces the package's value, or use another commit"
	d.Fixes = nil
	return d
}
