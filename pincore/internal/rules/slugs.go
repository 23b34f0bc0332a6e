package rules

import (
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/phrase"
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
			Message: phrase.Quote(slug) + " is not a provider slug, which must match " + pin.SlugPattern,
			Help:    "use lower-case letters, digits and -, with at most one /variant",
		}
		if spell.Negated(slug) {
			d.Help = "a pin cannot exclude a provider; list only those that may serve the model"
		} else if !table.File.OnlyCounts() {
			c.suggestSlug(table, item, &d)
		}
		reportField(table, field, d)
	}
}

func (c *checker) suggestSlug(table *config.Table, item *syntax.Node, d *diag.Diagnostic) {
	tree := table.File.Tree
	parts := strings.Split(strings.ToLower(strings.TrimSpace(item.Text)), "/")
	model, _ := c.Catalog().ResolveOn(table.Text("route"), table.Text("model"))
	providers, confidence := c.Catalog().SuggestProviders(parts[0], model)
	several := strings.Fields(strings.ReplaceAll(item.Text, ",", " "))
	if confidence != diag.Certain && strings.Contains(item.Text, ",") && len(several) > 1 {
		d.Message = phrase.Quote(item.Text) + " is several providers in one string"
		d.Help = "give each provider a string of its own"
		edits := tree.Replace(item, strings.Trim(syntax.QuoteList(several), "[]"))
		d.Fixes = fixes(fix("Split the list", diag.Preferred, edits...))
		return
	}
	if len(providers) == 0 {
		providers, confidence = []string{parts[0]}, diag.Preferred
	}
	note := ""
	if len(parts) > 2 {
		d.Message = phrase.Quote(item.Text) + " has more than one /, so a pin cannot name that endpoint"
		parts, confidence, note = parts[:2], diag.Optional, phrase.OtherEndpoint
	}
	var literals []string
	for _, provider := range providers {
		parts[0] = provider
		if meant := strings.Join(parts, "/"); pin.ValidSlug(meant) {
			literal := syntax.Quote(meant)
			literals = append(literals, literal)
			if Complies(table, "providers", meant) {
				d.Fixes = append(d.Fixes, fix("Change to "+literal+note, confidence, tree.Replace(item, literal)...))
			}
		}
	}
	switch {
	case literals == nil:
	case confidence == diag.Certain:
		d.Message = phrase.Quote(item.Text) + " names a provider, but not by its slug"
		d.Help = "write " + literals[0]
	default:
		d.Help = phrase.DidYouMean(phrase.Or(literals))
	}
}
