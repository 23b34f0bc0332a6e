package rules

import (
	"slices"

	"github.com/pin-lsp/pin-lsp/pincore/catalog"
	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

// The functions here say which values are worth offering, in a fix or in completion.

// Complies reports whether the policy lets the key of a harness or a pin have this value, or this entry.
// It also refuses a client or a route with which no pin could comply.
func Complies(table *config.Table, key, value string) bool {
	harness := table
	if table.Schema == schema.Pin {
		harness = table.Owner
	}
	if harness.Schema != schema.Harness {
		return true
	}
	p, client := table.File.Config.TermsOf(harness).Policy, ClientOf(harness)
	switch {
	case p == nil:
		return true
	case table == harness && key == "harness" && pin.IsAgent(value) && (p.Pinned || harness.Pin != nil):
		return len(p.RoutesFor(pin.Client{Kind: value})) > 0
	case table == harness && key == "transcripts" && (p.Pinned || harness.Pin != nil):
		return len(p.RoutesFor(pin.Client{Kind: client.Kind, Transcripts: value})) > 0
	case table == harness:
		return true
	case key == "route" && client.Witness() != "":
		return slices.Contains(p.RoutesFor(client), value)
	}
	return p.Allows(key, value)
}

// Choice is the fix that gives a key a string value, as one choice among others.
// It has no edits, and so is dropped, if the policy forbids that value.
func Choice(table *config.Table, key, value, note string) diag.Fix {
	if !Complies(table, key, value) {
		return diag.Fix{}
	}
	literal := syntax.Quote(value)
	return fix("Set "+key+" = "+literal+note, diag.Optional, table.Set(key, literal)...)
}

// CatalogModel finds a pin's model among OpenRouter's, as the pin is written.
func CatalogModel(table *config.Table) (*catalog.Model, bool) {
	return table.File.Config.Catalog().ResolveOn(table.Field("route").Text(), table.Field("model").Text())
}

// Needs is what a pin, as it is written, demands of its providers.
func Needs(table *config.Table) catalog.Needs {
	written := pin.Pin{
		Route: table.Field("route").Text(), DataPolicy: table.Field("data_policy").Text(),
		Attest: table.Field("attest").Text(),
	}
	needs := catalog.NeedsOf(written, ClientOf(table.Owner))
	if attest := table.Field("attest"); attest != nil && attest.State != config.Valid && attest.State != config.Unset {
		needs.AttestedProvider = false
	}
	return needs
}

// Successor is the id to which a pin should move, if its model's last day has passed or is near.
func Successor(pinned *config.Table) (string, bool) {
	known, now, route := pinned.File.Config.Catalog(), pinned.File.Config.Now, pinned.Text("route")
	id := pinned.Text("model")
	lastDay := known.LastDay(route, id)
	// On litellm the gateway chooses the model.
	if route == pin.LiteLLM || !catalog.Ended(lastDay, now) && !catalog.EndsSoon(lastDay, now) {
		return "", false
	}
	if model, isListed := known.ResolveOn(route, id); isListed {
		id = model.ID
	}
	return known.Successor(id, now)
}

// servingProviders offers those who serve the model, for a pin that names nobody.
func servingProviders(c *checker, table *config.Table, key string) []diag.Fix {
	model, _ := c.Catalog().Resolve(table.Text("model"))
	isAllowed := func(offer catalog.Offer) bool { return Complies(table, key, offer.Slug) }
	slugs := c.Catalog().Alternatives(model, Needs(table), "", isAllowed)
	var found []diag.Fix
	for _, slug := range slugs[:min(len(slugs), diag.MaxChoices)] {
		literal := syntax.QuoteList([]string{slug})
		found = append(found, fix("Set "+key+" = "+literal, diag.Optional, table.Set(key, literal)...))
	}
	return found
}
