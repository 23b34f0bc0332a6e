package rules

import (
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// renamingWithReferences is the fix that gives a table another name, in its headers and wherever its file refers
// to it. A fix edits one file, so it is optional if any other file may depend on the name.
func renamingWithReferences(file *config.File, header *syntax.Header, name string) []diag.Fix {
	c, old := file.Config, header.Keys[len(header.Keys)-1].Name
	kind := file.Format.OneWord
	if len(header.Keys) > 1 {
		kind = file.Format.TopLevel(header.Keys[0].Name)
	}
	if file.OnlyCounts() || c.Find(kind, name) != nil {
		return nil
	}
	found := renaming(file, header, name, diag.Preferred)
	if found == nil {
		return nil
	}
	referring, key, prefix := schema.Profile, "harnesses", ""
	if kind != schema.Harness {
		referring, key, prefix = schema.Harness, "triggers", kind.Name+"."
	}
	isWhole := !c.Partial && !c.HasTemplates() && (kind != schema.Harness || !maySelect(c, old))
	for _, table := range c.All(referring) {
		for item, text := range table.Field(key).Strings() {
			switch {
			case text != prefix+old:
			case table.File == file:
				found[0].Edits = append(found[0].Edits, file.Tree.Replace(item, syntax.Quote(prefix+name))...)
			default:
				isWhole = false
			}
		}
	}
	if !isWhole {
		found[0].Title += " (other uses of the name stay as they are)"
		found[0].Confidence = diag.Optional
	}
	return found
}

// maySelect reports whether a pattern may pick a harness by its name: a policy's exemption, or a skill's selector.
func maySelect(c *config.Config, name string) bool {
	for _, repo := range c.All(schema.SkillRepo) {
		for _, selector := range repo.Field("serve_to").Strings() {
			if selector != "*" && (strings.Contains(selector, name) || strings.ContainsAny(selector, "*?[")) {
				return true
			}
		}
	}
	return c.SettingsTable().SubTable(schema.Policy.Name).Field("exempt") != nil
}
