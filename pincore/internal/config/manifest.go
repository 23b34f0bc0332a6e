package config

import (
	"github.com/pin-lsp/pin-lsp/pincore/internal/load"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
)

// ManifestTable returns one of a manifest's top-level tables, or nil.
func (f *File) ManifestTable(kind *schema.Table) *Table {
	return f.Config.Find(schema.Manifest, "").SubTable(kind.Name)
}

// AsUsed returns a config of one harness that takes all of a manifest's valid keys, and may set any other.
// Its file shares the manifest's text, so what the rules report there has its place in the manifest.
func (f *File) AsUsed() *Config {
	world := f.Config.World
	world.NoMachineFiles = false // The bundled files lie beside the manifest.
	world.Fixing = false
	c := newConfig(load.Alone(f.Path, load.ManifestFile, f.Tree, world))
	c.Partial = true
	file := c.Entry
	supplier := f.ManifestTable(schema.PackagedHarness)
	harness := file.newTable(schema.Harness, supplier.Node, nil)
	harness.Name = "NAME"
	for _, field := range supplier.Fields {
		if field.State == Valid {
			harness.add(NewField(schema.Harness.Key(field.Key.Name), field.Node))
		}
	}
	harness.MarkAllUncertain()
	c.indexTables()
	return c
}
