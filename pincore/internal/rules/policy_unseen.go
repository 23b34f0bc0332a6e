package rules

import (
	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
)

// The rules here keep a policy from being passed by putting harnesses where it cannot see them.

const cannotBeShown = "cannot be shown to comply with the policy"

// unverifiable makes a breach that is about the policy as a whole.
func unverifiable(c *config.Config, at diag.Range, message, help string) diag.Diagnostic {
	table := c.PolicyTable()
	return diag.Diagnostic{
		Code: diag.PolicyUnverifiable, Range: at, Message: message, Help: help,
		Related: []diag.Related{related(table.File, table.Anchor(), "the policy is here")},
	}
}

func checkUnseenHarnesses(c *checker) {
	if p := c.Policy(); p == nil || !p.BindsUnknownNames() {
		return
	}
	for _, file := range c.Files {
		for _, at := range unknownPlaces(file) {
			file.Report(unverifiable(c.Config, at, "the template may write any harness here, which "+cannotBeShown,
				"write the tables out, and keep actions inside values"))
		}
		for _, node := range file.SkippedHarnesses() {
			message := "newer_keys skips the table " + config.Show(node.Key) +
				", but the daemon may read it as a harness, which " + cannotBeShown
			file.Report(unverifiable(c.Config, node.Range, message, "remove that entry of newer_keys"))
		}
	}
	if field := c.UnseenDropIns(); field != nil {
		server := c.Find(schema.Server, "")
		at := server.Anchor()
		if field.Node != nil {
			at = field.Node.Range
		}
		server.File.Report(unverifiable(c.Config, at, "the drop-ins are out of sight, so they "+cannotBeShown,
			"name one directory, and keep it beside this file; git keeps an empty one if it holds a .gitkeep"))
	}
}

// unknownPlaces lists where a template may write any tables.
func unknownPlaces(file *config.File) []diag.Range {
	lines := file.Template.UnknownLines()
	if lines == nil && file.Template != nil && file.Template.MayAddTables {
		return []diag.Range{{}}
	}
	return lines
}

// unambiguous refuses a harness whose client or pin depends on which of two keys the daemon takes.
func (p *policyCheck) unambiguous() {
	field := p.harness.AmbiguousField()
	if field == nil || !p.LimitsAnything() {
		return
	}
	message := field.Key.Name + " is set twice and the daemon takes either, so it " + cannotBeShown
	p.breaches = append(p.breaches, unverifiable(p.harness.File.Config, field.Node.KeyRange, message, "remove one"))
}

// notOverridden refuses a flag that takes a pinned harness past the policy's limits on who serves it.
func (p *policyCheck) notOverridden() {
	if !p.Limits("route") && !p.Limits("model") && !p.Limits("providers") && !p.Limits("data_policy") {
		return
	}
	harness := p.harness
	for _, flag := range overridingFlags(harness) {
		at := flag.words[0].Range
		if harness.Field("args").Packaged {
			at = harness.Field("source").Node.Range
		}
		message := flag.name + " in args outranks the pin, so " + title(harness) + " " + cannotBeShown
		p.breaches = append(p.breaches, unverifiable(harness.File.Config, at, message, "remove it, or exempt the harness"))
	}
}
