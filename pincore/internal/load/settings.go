package load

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
		name = FindSettings(files.Dir(c.Files[0].Path), c.reader.ReadOwn)
	}
	// The daemon would read one among the drop-ins as a drop-in, and that is reported.
	if name == "" || slices.ContainsFunc(c.Files, func(file *File) bool { return file.Path == name }) {
		return
	}
	text, err := c.reader.ReadOwn(name)
	if err == nil && c.SharedSettings != nil {
		c.Settings = c.SharedSettings(name, text)
	} else {
		c.Settings = c.parse(name, text, SettingsFile)
	}
	c.Files = append(c.Files, c.Settings)
	if err != nil {
		c.Settings.report(diag.Diagnostic{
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

// ListsAsNewer reports whether newer_keys has the entry, in any letter case.
func (c *Config) ListsAsNewer(entry string) bool {
	_, isListed := slices.BinarySearch(c.newerKeys, strings.ToLower(entry))
	return isListed
}

// HasNewerKeys reports whether newer_keys has any entry.
func (c *Config) HasNewerKeys() bool { return c.newerKeys != nil }

// mayHavePolicy reports whether the settings file has a policy, or a mistake that may hide one.
func (c *Config) mayHavePolicy() bool {
	if c.Settings == nil {
		return false
	}
	for node := range c.Settings.Tree.Root.Children() {
		if node.Key == schema.Policy.Name || schema.Settings.Key(node.Key) == nil {
			return true
		}
	}
	return len(c.Settings.Tree.Errors) > 0 || len(c.Settings.Problems) > 0
}
