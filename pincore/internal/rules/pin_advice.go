package rules

import (
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

var hasProviders = set("providers")

// advisePin warns of pins that load, but do not hold as written.
func advisePin(table *config.Table, client pin.Client) {
	route := table.Text("route")
	checkRepeats(table, table.Sound("providers"), diag.RepeatedEntry, "which adds nothing")
	checkRepeats(table, table.Sound("accept_served"), diag.RepeatedEntry, "which adds nothing")

	if policy := table.Sound("data_policy"); policy != nil && policy.Text() != pin.ProviderDefault && route == pin.LiteLLM && hasProviders.holds(table) == no {
		advise(table, policy, diag.Diagnostic{
			Code: diag.PinNoEffect, Range: policy.Node.Range, Message: "on litellm a data policy travels with the list of providers, so without one nothing requests it",
			Help: "add providers, or enforce the policy in the gateway",
		})
	}
	if action := table.Sound("on_mismatch"); action.Text() == pin.FailRun && fired.holds(table.Owner) == no {
		advise(table, action, diag.Diagnostic{
			Code: diag.PinNoEffect, Range: action.Node.Range, Message: `on_mismatch = "fail-run" only matters with a schedule or triggers: a mismatch leaves this harness failed either way`,
			Help: "remove on_mismatch", Fixes: fixes(removal(table, action, diag.Preferred)),
		})
	}
	switch client.Kind {
	case pin.ClaudeCode:
		checkModelFlags(table.Owner)
		checkGatewayPath(table)
	case pin.Command:
		if route != "" && client.Transcripts != "" && client.Evidence(route) == pin.NoEvidence && table.Text("attest") == pin.AttestModel {
			reportUnverifiable(table.Owner, route)
		}
	}
}

func checkModelFlags(harness *config.Table) {
	args := harness.Sound("args")
	for item, text := range args.Strings() {
		flag, _, hasValue := strings.Cut(text, "=")
		if flag != "--model" && flag != "--fallback-model" {
			continue
		}
		words := []*syntax.Node{item}
		if !hasValue && item.Next != nil && !strings.HasPrefix(item.Next.Text, "-") {
			words = append(words, item.Next)
		}
		advise(harness, args, diag.Diagnostic{
			Code: diag.PinOverridden, Range: item.Range, Message: flag + " in args lets claude-code use another model than the pinned one", Help: "remove it, since the pin supplies the model",
			Fixes: fixes(fix("Remove "+flag, diag.Preferred, harness.TreeOf(args).Remove(words...)...)),
		})
	}
}

func checkGatewayPath(table *config.Table) {
	field := table.Sound("gateway_url")
	url := field.Text()
	base, versioned := strings.CutSuffix(strings.TrimSuffix(strings.TrimRight(url, "/"), "/messages"), "/v1")
	if !versioned || strings.HasSuffix(base, "/") {
		return
	}
	lead := strings.Index(field.Node.Text, url)
	suffix := table.File.Tree.Locate(field.Node).Range(lead+len(base), lead+len(url))
	advise(table, field, diag.Diagnostic{
		Code: diag.PinGatewayPath, Range: suffix, Message: "claude-code adds /v1 itself, so it would call /v1/v1 on this gateway", Help: "end gateway_url before /v1",
		Fixes: fixes(fix("Remove /v1", diag.Preferred, diag.Edit{Range: suffix})),
	})
}

func reportUnverifiable(harness *config.Table, route string) {
	field, agents := harness.Field("transcripts"), pin.AgentsWith(pin.ModelOnly, route)
	d := diag.Diagnostic{
		Code: diag.PinUnverifiable, Range: field.Node.Range, Message: field.Text() + " transcripts evidence nothing on " + route + ", so no call can be attested against this pin",
		Help: "have the command run " + or(agents) + ", or pin the route that it really uses",
	}
	for _, agent := range agents {
		d.Fixes = append(d.Fixes, setting(harness, "transcripts", agent, ""))
	}
	advise(harness, field, d)
}
