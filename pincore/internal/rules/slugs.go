package rules

import (
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/spell"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

// checkSlugs reports each malformed provider, and leaves the field valid for advice on the others.
func checkSlugs(c *checker, table *config.Table, field *config.Field) {
	for item, slug := range field.Strings() {
		if pin.ValidSlug(slug) {
			continue
		}
		d := diag.Diagnostic{
			Code: diag.PinProviderSlug, Range: item.Range,
			Message: config.Show(slug) + " is not a provider slug, which must match " + pin.SlugPattern,
			Help:    "use lower-case letters, digits and -, with at most one /variant",
		}
		if spell.Negated(slug) {
			d.Help = "a pin cannot exclude a provider; list only those that may serve the model"
		} else if !table.File.OnlyCounts() {
			c.suggestSlug(table.File.Tree, item, &d)
		}
		reportField(table, field, d)
	}
}

func (c *checker) suggestSlug(tree *syntax.Tree, item *syntax.Node, d *diag.Diagnostic) {
	parts := strings.Split(strings.ToLower(strings.TrimSpace(item.Text)), "/")
	several := strings.Fields(strings.ReplaceAll(item.Text, ",", " "))
	confidence, note := diag.Preferred, ""
	if provider, ok := c.catalog().ProviderNamed(parts[0]); ok {
		parts[0], confidence = provider.Slug, diag.Certain
	} else if strings.Contains(item.Text, ",") && len(several) > 1 {
		d.Message = config.Show(item.Text) + " is several providers in one string"
		d.Help = "give each provider a string of its own"
		edits := tree.Replace(item, strings.Trim(syntax.QuoteList(several), "[]"))
		d.Fixes = fixes(fix("Split the list", diag.Preferred, edits...))
		return
	} else if provider, ok := c.catalog().NearestProvider(parts[0]); ok {
		parts[0] = provider.Slug
	}
	if len(parts) > 2 {
		d.Message = config.Show(item.Text) + " has more than one /, so a pin cannot name that endpoint"
		parts, confidence, note = parts[:2], diag.Optional, " (another endpoint, which may be billed differently)"
	}
	if meant := strings.Join(parts, "/"); pin.ValidSlug(meant) {
		d.Help = didYouMean(syntax.Quote(meant))
		if confidence == diag.Certain {
			d.Message = config.Show(item.Text) + " names a provider, but not by its slug"
			d.Help = "write " + syntax.Quote(meant)
		}
		edits := tree.Replace(item, syntax.Quote(meant))
		d.Fixes = fixes(fix("Change to "+syntax.Quote(meant)+note, confidence, edits...))
	}
}
