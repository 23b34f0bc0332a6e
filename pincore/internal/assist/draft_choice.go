package assist

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/pin-lsp/pin-lsp/pincore/catalog"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
	"github.com/pin-lsp/pin-lsp/pincore/policy"
)

// drafts has a pin for each route that suits the harness, its plain model if it has one, and the policy.
func drafts(harness *config.Table) []draft {
	return draftsUnder(harness, cmp.Or(harness.File.Config.PolicyOf(harness), &policy.Policy{}))
}

func draftsUnder(harness *config.Table, limits *policy.Policy) []draft {
	if !canBePinned(harness) {
		return nil
	}
	var found []draft
	for _, route := range pin.Routes {
		d := draft{harness: harness, route: route, plain: plainModelOf(harness), client: clientOn(harness, route)}
		if d.client.Evidence(route) == pin.NoEvidence || !slices.Contains(limits.RoutesFor(d.client), route) {
			continue
		}
		for _, d.model = range d.candidateModels(limits) {
			if limits.Allows("model", d.model) && d.fill(limits) {
				found = append(found, d)
				break
			}
		}
	}
	return found
}

// candidateModels lists the ids to try, best first. A harness that names a model gets no other.
func (d *draft) candidateModels(limits *policy.Policy) []string {
	c := d.harness.File.Config
	candidates := []string{modelOn(c, d.route, d.plain.id)}
	if d.plain.id != "" || !limits.Limits("model") && !limits.Limits("providers") && !limits.Limits("data_policy") {
		return candidates
	}
	// What the fleet already runs is a better guess than the catalog's order.
	for _, other := range c.All(schema.Pin) {
		if id := other.Text("model"); other.Text("route") == d.route && !slices.Contains(candidates, id) {
			candidates = append(candidates, id)
		}
	}
	if d.route == pin.LiteLLM {
		candidates = append(candidates, slices.DeleteFunc(slices.Clone(limits.Models), policy.IsGlob)...)
	}
	route := d.route
	if route == pin.LiteLLM {
		route = pin.OpenRouter // A gateway has no list of its own.
	}
	for _, choice := range modelChoices(c, route) {
		if choice.failure(c.Now) == "" {
			candidates = append(candidates, choice.id)
		}
	}
	return candidates
}

// fill writes the entries for the draft's model. It reports whether they make a pin that loads and complies.
func (d *draft) fill(limits *policy.Policy) bool {
	d.entries = nil
	d.set("route", d.route)
	d.set("model", d.model)
	needsProviders := limits.Limits("providers") || limits.Limits("data_policy")
	switch {
	case d.route == pin.Anthropic && d.model == "":
		return false
	case d.route == pin.OpenRouter, d.route == pin.LiteLLM && needsProviders:
		needs := catalog.NeedsOf(pin.Pin{Route: d.route, DataPolicy: limits.DataPolicy}, d.client)
		provider := usualProvider(d.harness.File.Config, d.model, needs, limits)
		if provider == "" {
			return false
		}
		d.entries = append(d.entries, syntax.Entry{Key: "providers", Literal: syntax.QuoteList([]string{provider})})
	}
	if limits.Limits("data_policy") {
		d.set("data_policy", limits.DataPolicy)
	}
	if d.route == pin.LiteLLM {
		d.set("gateway_model", d.model)
		d.set("gateway_url", "")
	}
	if d.client.Evidence(d.route) != pin.ModelAndProvider {
		d.set("attest", pin.AttestModel)
	}
	return true
}

// set adds an entry, with the key's example if value is empty.
func (d *draft) set(key, value string) {
	literal := schema.Pin.Key(key).Example
	if value != "" {
		literal = syntax.Quote(value)
	}
	d.entries = append(d.entries, syntax.Entry{Key: key, Literal: literal})
}

// modelOn gives a plain model's id on a route, or "" if it has none there. With no plain model it is the usual one.
func modelOn(c *config.Config, route, plain string) string {
	if plain == "" || strings.ContainsFunc(plain, unicode.IsSpace) {
		return usualModel(c, route)
	}
	switch route {
	case pin.OpenRouter:
		// Clients put their own name for the service first.
		id, _, _ := strings.Cut(strings.TrimPrefix(plain, route+"/"), ":")
		translated, _ := c.Catalog().OpenRouterID(id)
		for _, id := range []string{plain, id, translated} {
			if model, listed := c.Catalog().Resolve(id); listed && isModelChoice(c, route, model.ID) {
				return id
			}
		}
		return ""
	case pin.Anthropic:
		translated, _ := c.Catalog().AnthropicID(plain)
		newest, _ := c.Catalog().NewestOfFamily(plain)
		id := cmp.Or(translated, newest, plain)
		// An id that the catalog lacks may be newer than it.
		_, listed := c.Catalog().AnthropicModel(id)
		if isModelChoice(c, route, id) || !listed && strings.HasPrefix(id, "claude-") {
			return id
		}
		return ""
	}
	return plain
}
