package rules

import (
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/catalog"
	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
	"github.com/pin-lsp/pin-lsp/pincore/policy"
)

// maxSearched is how many entries of a policy's list are searched for a replacement.
const maxSearched = 200

// pin holds each key of the harness's pin against the policy.
func (p *policyCheck) pin() {
	table := p.harness.Pin
	if !p.route(table) {
		return
	}
	for _, key := range []string{"model", "accept_served"} {
		if field := p.limited(table, key, "models", diag.PolicyModel); field != nil {
			p.models(table, field)
		}
	}
	p.providers(table)
	p.dataPolicy(table)
	p.atLeast(table, "attest", diag.PolicyAttest)
	p.atLeast(table, "on_mismatch", diag.PolicyOnMismatch)
}

// limited returns a valid field if the policy limits its key. It reports one whose value is not known.
func (p *policyCheck) limited(table *config.Table, key, rule string, code diag.Code) *config.Field {
	if !p.Limits(key) {
		return nil
	}
	if field := table.Field(key); isUnknown(field) {
		p.reportUnknown(rule, code, table, field)
	}
	return table.Valid(key)
}

// route reports whether the route is known, as far as the other rules need it.
func (p *policyCheck) route(table *config.Table) bool {
	field := table.Field("route")
	if isUnknown(field) && !isLeftToVariants(table, field) {
		// The route decides who serves a call, so these rules also depend on it.
		for _, limit := range []struct{ key, rule string }{
			{"route", "routes"}, {"providers", "providers"}, {"data_policy", "data_policy"},
		} {
			if p.Limits(limit.key) {
				p.reportUnknown(limit.rule, diag.PolicyRoute, table, field)
				return false
			}
		}
	}
	if route := table.Text("route"); route != "" && !p.Allows("route", route) {
		p.report("routes", diag.Diagnostic{
			Code: diag.PolicyRoute, Range: field.Node.Range,
			Message: "the policy does not allow the " + route + " route", Help: p.wayOut(),
		})
	}
	return true
}

func allowedList(allowed []string) string {
	if len(allowed) == 0 {
		return "it allows none"
	}
	shown := make([]string, min(len(allowed), maxListed+1))
	for i := range shown {
		shown[i] = config.Show(allowed[i])
	}
	return "it allows " + and(shown)
}

func (p *policyCheck) models(table *config.Table, field *config.Field) {
	tree := table.File.Tree
	for item, id := range field.Strings() {
		if p.Allows("model", id) {
			continue
		}
		d := diag.Diagnostic{
			Code: diag.PolicyModel, Range: item.Range,
			Message: "the policy does not allow the model " + config.Show(id), Help: allowedList(p.Models),
		}
		if item != field.Node {
			d.Fixes = fixes(fix("Remove "+config.Show(id), diag.Preferred, tree.Remove(item)...))
		} else {
			d.Fixes = replacements(tree, item, choicesAmong(p.Models, policy.IsGlob))
		}
		p.report("models", d)
	}
}

// choicesAmong leaves out the unfit values of a policy's list. A long list is read only in part, since this is done
// for each breach.
func choicesAmong(values []string, isUnfit func(string) bool) []string {
	var choices []string
	for _, value := range values[:min(len(values), maxSearched)] {
		if len(choices) < maxChoices && !isUnfit(value) {
			choices = append(choices, value)
		}
	}
	return choices
}

// replacements offers the first few values in place of a string. Each is a choice, so none is preferred.
func replacements(tree *syntax.Tree, item *syntax.Node, values []string) []diag.Fix {
	var found []diag.Fix
	for _, value := range values[:min(len(values), maxChoices)] {
		title := "Change to " + config.Show(value) + billingNote
		found = append(found, fix(title, diag.Optional, tree.Replace(item, syntax.Quote(value))...))
	}
	return found
}

func (p *policyCheck) providers(table *config.Table) {
	field, route := p.limited(table, "providers", "providers", diag.PolicyProvider), table.Text("route")
	switch {
	case !p.Limits("providers"):
	case route == pin.Anthropic && !p.Allows("providers", pin.Anthropic):
		if p.Allows("route", route) {
			p.report("providers", diag.Diagnostic{
				Code: diag.PolicyProvider, Range: table.Field("route").Node.Range,
				Message: "on this route Anthropic serves the model, and the policy's providers do not list anthropic",
				Help:    p.wayOut(),
			})
		}
	case route == pin.LiteLLM && lacks(table.Field("providers")):
		p.report("providers", diag.Diagnostic{
			Code: diag.PolicyProvider, Range: table.Anchor(),
			Message: "this pin leaves the provider to the gateway, so it cannot be shown to comply with the policy",
			Help:    "add providers; " + allowedList(p.Providers),
		})
	case field != nil:
		p.listedProviders(table, field)
	}
}

func (p *policyCheck) listedProviders(table *config.Table, field *config.Field) {
	tree, listed := table.File.Tree, field.List()
	keepsOne := slices.ContainsFunc(listed, func(slug string) bool { return p.Allows("providers", slug) })
	for item, slug := range field.Strings() {
		// A malformed slug has an error of its own.
		if p.Allows("providers", slug) || !pin.ValidSlug(slug) {
			continue
		}
		d := diag.Diagnostic{
			Code: diag.PolicyProvider, Range: item.Range,
			Message: "the policy does not allow the provider " + config.Show(slug), Help: allowedList(p.Providers),
		}
		prefix := slug + "/"
		isOtherProvider := func(allowed string) bool { return !strings.HasPrefix(allowed, prefix) }
		if variants := choicesAmong(p.Providers, isOtherProvider); variants != nil {
			d.Message = "the policy allows only some endpoints of " + config.Show(slug) +
				", and this slug covers them all"
			d.Fixes = replacements(tree, item, variants[:1])
		}
		if keepsOne {
			d.Fixes = append(d.Fixes, fix("Remove "+config.Show(slug), diag.Preferred, tree.Remove(item)...))
		} else if d.Fixes == nil {
			d.Fixes = replacements(tree, item, p.servingProviders(table))
		}
		p.report("providers", d)
	}
}

// servingProviders lists the policy's providers, less those that the catalog knows not to work for the pin.
func (p *policyCheck) servingProviders(table *config.Table) []string {
	model, known := CatalogModel(table)
	needs := Needs(table)
	return choicesAmong(p.Providers, func(slug string) bool {
		return known && model.Problem(slug, needs) != catalog.NoProblem
	})
}

// dataPolicy also needs something to send the data policy with the requests.
func (p *policyCheck) dataPolicy(table *config.Table) {
	if !p.Limits("data_policy") {
		return
	}
	client, route := clientOf(table), table.Text("route")
	wanted := "the policy requires data_policy = " + syntax.Quote(p.DataPolicy)
	d := diag.Diagnostic{Code: diag.PolicyData, Range: valueRange(table, "data_policy"), Help: p.wayOut()}
	switch {
	case route == pin.Anthropic:
		d.Message = wanted + ", which a pin on anthropic cannot request"
	case client.Kind != "" && route != "" && !policy.CanRequestDataPolicy(client, route):
		d.Message = wanted + ", which the daemon cannot request for a command"
	case route == pin.LiteLLM && lacks(table.Field("providers")) && !p.Limits("providers"):
		d.Message = wanted + ", and on litellm nothing requests that without a list of providers"
		d.Help = "add providers"
	default:
		p.atLeast(table, "data_policy", diag.PolicyData)
		return
	}
	// A route that is not allowed is the one mistake.
	if p.Allows("route", route) {
		p.report("data_policy", d)
	}
}

// valueRange is where a key's value is written or, for an absent key, the table's header.
func valueRange(table *config.Table, key string) diag.Range {
	if field := table.Field(key); field != nil && field.Node != nil {
		return field.Node.Range
	}
	return table.Anchor()
}

// atLeast checks a key whose values have an order.
func (p *policyCheck) atLeast(table *config.Table, key string, code diag.Code) {
	field := p.limited(table, key, key, code)
	value, isDefault := field.Text(), ""
	if field == nil {
		value, isDefault = table.Schema.Key(key).Default, ", the default,"
	}
	if isUnknown(table.Field(key)) || p.Allows(key, value) {
		return
	}
	least := syntax.Quote(p.Least(key))
	d := diag.Diagnostic{
		Code: code, Range: valueRange(table, key),
		Message: key + " = " + syntax.Quote(value) + isDefault + " is weaker than the policy's " + least,
		Help:    "set " + key + " = " + least,
	}
	canComply := Admits(table, key, p.Least(key))
	if canComply {
		d.Fixes = fixes(fix("Set "+key+" = "+least, diag.Preferred, table.Set(key, least)...))
	}
	if client := clientOf(table); !canComply || client.Witness() != "" && len(p.RoutesFor(client)) == 0 {
		d.Help = p.wayOut()
	}
	p.report(key, d)
}
