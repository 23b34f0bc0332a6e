package rules

import (
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/load"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
	"github.com/pin-lsp/pin-lsp/pincore/policy"
)

func checkExemptions(c *checker, table *config.Table, exempt *config.Field) {
	var globs []string
	for entry := range exempt.Node.Children() {
		globs = append(globs, entry.Key)
	}
	used := policy.NewGlobs(globs).Used(c.Names(schema.Harness))
	// A settings file that is checked alone, or with a manifest, has no harnesses to match.
	seesAllNames := c.Entry.Kind == load.ConfigFile && !c.Partial && c.UncertainNames == nil
	for entry := range exempt.Node.Children() {
		fault := schema.CheckGlob(entry.Key)
		switch {
		case fault != nil:
			table.File.Report(diag.Diagnostic{
				Code: diag.InvalidName, Range: entry.KeyRange,
				Message: "invalid exemption " + config.Show(entry.Key) + ": " + fault.Reason, Help: fault.Help,
			})
		case entry.Kind == syntax.String && strings.TrimSpace(entry.Text) == "":
			table.File.Report(diag.Diagnostic{
				Code: diag.InvalidValue, Range: entry.Range,
				Message: "the exemption " + config.Show(entry.Key) + " has no reason, so it exempts nothing",
				Help:    "say why the policy does not apply to these harnesses",
			})
		case seesAllNames && !used[entry.Key]:
			title := "Remove " + config.Show(entry.Key)
			table.File.Report(diag.Diagnostic{
				Code: diag.ExemptionUnused, Range: entry.KeyRange,
				Message: "the exemption " + config.Show(entry.Key) + " matches no harness",
				Help:    "remove it, or it will also exempt a later harness of such a name",
				Fixes:   fixes(fix(title, diag.Optional, table.File.Tree.Remove(entry)...)),
			})
		}
	}
}

// noteBrokenSettings says in the summary that a broken settings file may hide rules of the policy.
func noteBrokenSettings(c *checker) {
	if c.Settings != nil && c.Settings != c.Entry && c.Settings.HasErrors() {
		c.Skip("The settings file has errors, so a part of its policy may have been skipped.")
	}
}
