package config

import (
	"errors"
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/files"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// SettingsName is the name of the settings file.
const SettingsName = "pin-lsp.toml"

// FindSettings returns the nearest settings file at or above dir, or "". One that is there but cannot be
// read counts, so that it is reported and not passed over.
func FindSettings(dir string, read func(name string) (string, error)) string {
	for dir := range directoriesUpFrom(dir) {
		name := files.Join(dir, SettingsName)
		_, err := read(name)
		if !files.IsAbsent(err) && !errors.Is(err, files.ErrUnknowable) {
			return name
		}
	}
	return ""
}

// addSettings adds the config's settings file to Files, if it has one.
func (c *Config) addSettings() {
	name := c.SettingsPath
	if name == "" {
		name = FindSettings(files.Dir(c.Files[0].Path), c.ReadOwn)
	}
	// The daemon would read one among the drop-ins as a drop-in, and that is reported.
	if name == "" || slices.ContainsFunc(c.Files, func(file *File) bool { return file.Path == name }) {
		return
	}
	text, err := c.ReadOwn(name)
	c.Settings = c.parse(name, text, SettingsFile)
	c.Files = append(c.Files, c.Settings)
	if err != nil {
		c.Settings.Report(diag.Diagnostic{
			Code:    diag.FileUnreadable,
			Message: "the settings file " + Cause(err) + ", so its policy is not known",
			Help:    "make it a readable file, or correct its path",
		})
	}
}

// applySettings takes in the settings that are needed before any rule runs.
func (c *Config) applySettings() {
	if c.Settings == nil {
		return
	}
	c.Ignore = slices.Clone(c.Ignore)
	for item := range c.Settings.Tree.Lookup("ignore").Children() {
		c.Ignore = append(c.Ignore, diag.Code(item.Text))
	}
	for item := range c.Settings.Tree.Lookup("newer_keys").Children() {
		if item.Kind == syntax.String {
			c.newerKeys = append(c.newerKeys, strings.ToLower(item.Text))
		}
	}
	slices.Sort(c.newerKeys)
}

// listsAsNewer reports whether newer_keys has the entry, in any letter case.
func (c *Config) listsAsNewer(entry string) bool {
	_, isListed := slices.BinarySearch(c.newerKeys, strings.ToLower(entry))
	return isListed
}

// SettingsTable returns the top level of the settings file, or nil.
func (c *Config) SettingsTable() *Table { return c.Find(schema.Settings, "") }

// NewerKeyEntry is how newer_keys names a key of this table, as in "harness.queue".
func (t *Table) NewerKeyEntry(key string) string {
	for table := t; table != nil; table = table.Owner {
		key = table.Schema.Name + "." + key
	}
	return key
}

// IsNewer reports whether newer_keys has the entry. If so, the check says that it skipped something.
func (f *File) IsNewer(entry string) bool {
	if !f.Config.listsAsNewer(entry) || f.Kind != ConfigFile {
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
