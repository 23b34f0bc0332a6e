package compliance

import (
	"slices"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/fleet"
	"github.com/pin-lsp/pin-lsp/pincore/internal/phrase"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
	"github.com/pin-lsp/pin-lsp/pincore/policy"
)

func checkRoute(j *judge, pinned fleet.Table) {
	route := pinned.Get("route")
	// The route decides who serves a call, so the other two rules also depend on it.
	switch {
	case j.Limits("route"):
		j.mustBeKnown("routes", diag.PolicyRoute, pinned, route)
	case j.Limits("providers"):
		j.mustBeKnown("providers", diag.PolicyRoute, pinned, route)
	case j.Limits("data_policy"):
		j.mustBeKnown("data_policy", diag.PolicyRoute, pinned, route)
	}
	for known := range route.Known() {
		if !j.Allows("route", known.Text) {
			j.report("routes", known.Place(), diag.Diagnostic{
				Code:    diag.PolicyRoute,
				Message: "the policy does not allow the " + known.Text + " route", Help: j.wayOut(),
			})
		}
	}
}

// mayUse returns where a pin may name a route. One that the policy does not allow is left out: it is the one mistake.
func (j *judge) mayUse(pinned fleet.Table, route string) (fleet.Item, bool) {
	for known := range pinned.Get("route").Known() {
		if known.Text == route && j.Allows("route", route) {
			return known, true
		}
	}
	return fleet.Item{}, false
}

// mayLeaveProviderOpen reports whether a pin may be on litellm with no list of providers.
func (j *judge) mayLeaveProviderOpen(pinned fleet.Table) bool {
	_, mayUseGateway := j.mayUse(pinned, pin.LiteLLM)
	providers := pinned.Get("providers")
	return mayUseGateway && providers.MayBeEmpty()
}

func checkModels(j *judge, pinned fleet.Table) {
	if !j.Limits("model") {
		return
	}
	for _, key := range [...]string{"model", "accept_served"} {
		value := pinned.Get(key)
		j.mustBeKnown("models", diag.PolicyModel, pinned, value)
		for id := range value.Strings() {
			if j.Allows("model", id.Text) {
				continue
			}
			d := diag.Diagnostic{
				Code:    diag.PolicyModel,
				Message: "the policy does not allow the model " + phrase.Quote(id.Text), Help: allowedList(j.Models),
				Fixes: []diag.Fix{removal(id)},
			}
			if key == "model" {
				d.Fixes = replacements(id, choicesAmong(j.Models, policy.IsGlob))
			}
			j.report("models", id.Place(), d)
		}
	}
}

// checkDataPolicy also needs something to send the data policy with the requests.
func checkDataPolicy(j *judge, pinned fleet.Table) {
	if !j.Limits("data_policy") {
		return
	}
	_, mayUseAnthropic := j.mayUse(pinned, pin.Anthropic)
	isCommand := func(client pin.Client) bool { return client.Kind == pin.Command }
	mayBeCommand := j.form.Get("transcripts").Texts() != nil || slices.ContainsFunc(j.form.Clients(), isCommand)
	d := diag.Diagnostic{Code: diag.PolicyData}
	switch {
	case mayUseAnthropic:
		d.Message, d.Help = ", which a pin on anthropic cannot request", j.wayOut()
	case pinned.Text("route") != "" && !j.Allows("route", pinned.Text("route")):
		return
	case mayBeCommand:
		d.Message, d.Help = ", which the daemon cannot request for a command", j.wayOut()
	case !j.Limits("providers") && j.mayLeaveProviderOpen(pinned):
		d.Message, d.Help = ", and on litellm nothing requests that without a list of providers", "add providers"
	default:
		j.atLeast(pinned, "data_policy", diag.PolicyData)
		return
	}
	d.Message = "the policy requires data_policy = " + syntax.Quote(j.DataPolicy) + d.Message
	j.report("data_policy", pinned.Get("data_policy").Place(), d)
}

func checkAttest(j *judge, pinned fleet.Table) { j.atLeast(pinned, "attest", diag.PolicyAttest) }

func checkOnMismatch(j *judge, pinned fleet.Table) {
	j.atLeast(pinned, "on_mismatch", diag.PolicyOnMismatch)
}

// atLeast checks a key whose values have an order.
func (j *judge) atLeast(pinned fleet.Table, key string, code diag.Code) {
	value := pinned.Get(key)
	if !j.Limits(key) || !j.mustBeKnown(key, code, pinned, value) {
		return
	}
	least := syntax.Quote(j.Least(key))
	report := func(at fleet.Place, subject string, edits []diag.Edit) {
		d := diag.Diagnostic{
			Code: code, Message: subject + " is weaker than the policy's " + least, Help: "set " + key + " = " + least,
		}
		canComply := pinned.Admits(key, j.Least(key))
		if canComply {
			d.Fixes = []diag.Fix{{Title: "Set " + key + " = " + least, Confidence: diag.Preferred, Edits: edits}}
		}
		if client := j.form.Client(); !canComply || client.Witness() != "" && len(j.RoutesFor(client)) == 0 {
			d.Help = j.wayOut()
		}
		j.report(key, at, d)
	}
	for known := range value.Known() {
		if !j.Allows(key, known.Text) {
			report(known.Place(), key+" = "+phrase.Quote(known.Text), known.Replace(least))
		}
	}
	switch byDefault := pinned.Schema().Key(key).Default; {
	case !value.Absent || j.Allows(key, byDefault):
	case value.IsAbsent():
		report(value.Place(), key+" = "+syntax.Quote(byDefault)+", the default,", pinned.Set(key, least))
	default:
		report(value.Place(), key+" is set only in some cases, and its default, "+syntax.Quote(byDefault)+",", nil)
	}
}
