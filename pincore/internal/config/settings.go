package config

import (
	"cmp"
	"maps"
	"slices"

	"github.com/pin-lsp/pin-lsp/pincore/internal/load"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
	"github.com/pin-lsp/pin-lsp/pincore/policy"
)

// SettingsTable returns the top level of the settings file, or nil.
func (c *Config) SettingsTable() *Table { return cmp.Or(c.sharedSettings, c).Find(schema.Settings, "") }

// adoptSettings takes the tables, the findings and the policy from a check of the settings file by itself.
func (c *Config) adoptSettings(checked *Config) {
	c.sharedSettings, c.Policy = checked, checked.Policy
	*c.Settings = *checked.Entry
	c.Settings.Config, c.Settings.Diagnostics = c, slices.Clone(checked.Entry.Diagnostics)
	c.Settings.reported = maps.Clone(checked.Entry.reported)
	for _, sentence := range checked.Skipped {
		c.Skip(sentence)
	}
}

// FilesToCheck is Files, less a settings file that is checked already. Other configs share the tables of that one.
func (c *Config) FilesToCheck() []*File {
	if c.sharedSettings != nil {
		return c.Files[:len(c.Files)-1]
	}
	return c.Files
}

// NewerKeyEntry is how newer_keys names a key of this table, as in "harness.queue".
func (t *Table) NewerKeyEntry(key string) string {
	for table := t; table != nil; table = table.Owner {
		key = table.Schema.Name + "." + key
	}
	return key
}

// IsNewer reports whether newer_keys has the entry. If so, the check says that it skipped something.
func (f *File) IsNewer(entry string) bool {
	if !f.Config.ListsAsNewer(entry) || f.Kind != load.ConfigFile {
		return false
	}
	f.Config.Skip("The keys and tables that newer_keys lists were skipped.")
	return true
}

// isNewerHeader reports whether a header leads into a table or key that the schema lacks and newer_keys lists.
func (f *File) isNewerHeader(keys []syntax.Key) bool {
	entry, kind := keys[0].Name, f.Format.TopLevel(keys[0].Name)
	for kind != nil {
		if len(keys) <= kind.HeaderLength() {
			return false
		}
		keys = keys[kind.HeaderLength():]
		entry += "." + keys[0].Name
		key := kind.Key(keys[0].Name)
		if key == nil {
			break
		}
		if key.Table == nil {
			return false
		}
		kind = key.Table
	}
	return f.IsNewer(entry)
}

// TermsOf says how the policy binds a harness.
func (c *Config) TermsOf(harness *Table) policy.Terms {
	if c.Policy == nil {
		return policy.Terms{}
	}
	return c.Policy.TermsOf(harness.NamePattern(), c.Now)
}

// PolicyTable returns the [policy] table of the settings file, or nil.
func (c *Config) PolicyTable() *Table { return c.SettingsTable().SubTable(schema.Policy.Name) }

// PolicyOf returns the rules that bind a harness, or nil.
func (c *Config) PolicyOf(harness *Table) *policy.Policy { return c.TermsOf(harness).Policy }
