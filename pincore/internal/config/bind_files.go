package config

import (
	"github.com/pin-lsp/pin-lsp/pincore/internal/load"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
)

// Load reads and binds the config that the file at name, holding text, is part of. Earlier may be nil.
func Load(name, text string, world load.World, earlier *Config) *Config {
	return LoadSharing(name, text, world, earlier, nil)
}

// LoadSharing is [Load] for one of many configs. If checkSettings is not nil, it gives the finished check of a settings
// file by itself, and that file is then neither bound nor checked again.
func LoadSharing(
	name, text string, world load.World, earlier *Config, checkSettings func(path, text string) *Config,
) *Config {
	var loaded *load.Config
	if earlier != nil && !earlier.Entry.IsJSON() {
		loaded = earlier.Config
	}
	var settings *Config
	world.SharedSettings = nil
	if checkSettings != nil {
		world.SharedSettings = func(path, text string) *load.File {
			settings = checkSettings(path, text)
			return settings.Entry.File
		}
	}
	c := newConfig(load.Load(name, text, world, loaded))
	if settings != nil {
		c.adoptSettings(settings)
	}
	c.bindFiles()
	return c
}

// newConfig wraps the loaded files, and reports the problems of loading them. Nothing is bound yet.
func newConfig(loaded *load.Config) *Config {
	c := &Config{Config: loaded, Reader: loaded.NewReader(), Partial: loaded.LacksFiles}
	c.Files = make([]*File, len(loaded.Files))
	for i, source := range loaded.Files {
		file := &File{File: source, Config: c}
		c.Files[i] = file
		if source == loaded.Entry {
			c.Entry = file
		}
		if source == loaded.Settings {
			c.Settings = file
		}
		for _, problem := range source.Problems {
			file.Report(problem)
		}
	}
	return c
}

// markPartial records that text which may declare further names is out of sight.
func (c *Config) markPartial(sentence string) {
	c.Partial = true
	c.Skip(sentence)
}

// bindFiles binds each file's tables, and fills in what packages supply.
func (c *Config) bindFiles() {
	c.indexTemplates()
	for _, file := range c.FilesToCheck() {
		file.bindTables()
		file.reportSyntax()
		if file.Tree.Refused && file.Kind == load.ConfigFile {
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
	for _, file := range c.FilesToCheck() {
		count += len(file.Tables)
	}
	c.declared = make(map[declaration]*Table, count/2)
	c.byKind = map[*schema.Table][]*Table{}
	for _, file := range c.FilesToCheck() {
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
