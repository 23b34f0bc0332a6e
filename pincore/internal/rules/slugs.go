package rules

import (
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

// checkSlugs reports each malformed provider, and leaves the field sound for advice on the others.
func (c *checker) checkSlugs(table *config.Table) {
	field := table.Sound("providers")
	for item, slug := range field.Strings() {
		if pin.ValidSlug(slug) {
			continue
		}
		d := diag.Diagnostic{
			Code: diag.PinProviderSlug, Range: item.Range,
			Message: config.Show(slug) + " is not a provider slug, which must match " + pin.SlugPattern,
			Help:    "use lower-case letters, digits and -, with at most one /variant",
		}
		if !table.File.OnlyCounts() {
			c.suggestSlug(table.File.Tree, item, &d)
		}
		advise(table, field, d)
	}
}

func (c *checker) suggestSlug(tree *syntax.Tree, item *syntax.Node, d *diag.Diagnostic) {
	parts := strings.Split(strings.ToLower(strings.TrimSpace(item.Text)), "/")
	confidence, note := diag.Preferred, ""
	if provider, ok := c.catalog().ProviderNamed(parts[0]); ok {
		parts[0], confidence = provider.Slug, diag.Certain
	} else if several := strings.Fields(strings.ReplaceAll(item.Text, ",", " ")); strings.Contains(item.Text, ",") && len(several) > 1 {
		d.Message, d.Help = config.Show(item.Text)+" is several providers in one string", "give each provider a string of its own"
		d.Fixes = fixes(fix("Split the list", diag.Preferred, tree.Replace(item, strings.Trim(syntax.QuoteList(several), "[]"))...))
		return
	} else if provider, ok := c.catalog().NearestProvider(parts[0]); ok {
		parts[0] = provider.Slug
	}
	if len(parts) > 2 {
		d.Message = config.Show(item.Text) + " has more than one /, so a pin cannot name that endpoint"
		parts, confidence, note = parts[:2], diag.Optional, " (another endpoint, which may be billed differently)"
	}
	if meant := strings.Join(parts, "/"); pin.ValidSlug(meant) {
		if d.Help = didYouMean(syntax.Quote(meant)); confidence == diag.Certain {
			d.Message, d.Help = config.Show(item.Text)+" names a provider, but not by its slug", "write "+syntax.Quote(meant)
		}
		d.Fixes = fixes(fix("Change to "+syntax.Quote(meant)+note, confidence, tree.Replace(item, syntax.Quote(meant))...))
	}
}
