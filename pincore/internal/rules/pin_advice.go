package rules

import (
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

var hasProviders = set("providers")

// The rules here warn of pins that load, but do not hold as written.

func checkRepeatedEntries(_ *checker, table *config.Table) {
	checkRepeats(table, table.Valid("providers"), diag.RepeatedEntry, "which adds nothing")
	checkRepeats(table, table.Valid("accept_served"), diag.RepeatedEntry, "which adds nothing")
}

func checkUnusedDataPolicy(_ *checker, table *config.Table) {
	policy := table.Valid("data_policy")
	asksForPolicy := policy != nil && policy.Text() != pin.ProviderDefault
	if asksForPolicy && table.Text("route") == pin.LiteLLM && hasProviders.holds(table) == no {
		reportField(table, policy, diag.Diagnostic{
			Code: diag.PinNoEffect, Range: policy.Node.Range,
			Message: "on litellm a data policy travels with the list of providers, so without one nothing requests it",
			Help:    "add providers, or enforce the policy in the gateway",
		})
	}
}

func checkUnusedMismatchAction(_ *checker, table *config.Table) {
	action := table.Valid("on_mismatch")
	if action.Text() == pin.FailRun && fired.holds(table.Owner) == no {
		reportField(table, action, diag.Diagnostic{
			Code: diag.PinNoEffect, Range: action.Node.Range,
			Message: `on_mismatch = "fail-run" only matters with a schedule or triggers: ` +
				"a mismatch leaves this harness failed either way",
			Help: "remove on_mismatch", Fixes: fixes(removal(table, action, diag.Preferred)),
		})
	}
}

func checkGatewayPath(_ *checker, table *config.Table) {
	field := table.Valid("gateway_url")
	if field == nil || table.Owner.Text("harness") != pin.ClaudeCode {
		return
	}
	url := field.Text()
	base, versioned := strings.CutSuffix(strings.TrimSuffix(strings.TrimRight(url, "/"), "/messages"), "/v1")
	if !versioned || strings.HasSuffix(base, "/") {
		return
	}
	lead := strings.Index(field.Node.Text, url)
	suffix := table.File.Tree.Locate(field.Node).Range(lead+len(base), lead+len(url))
	reportField(table, field, diag.Diagnostic{
		Code: diag.PinGatewayPath, Range: suffix,
		Message: "claude-code adds /v1 itself, so it would call /v1/v1 on this gateway",
		Help:    "end gateway_url before /v1",
		Fixes:   fixes(fix("Remove /v1", diag.Preferred, diag.Edit{Range: suffix})),
	})
}

func checkUnverifiable(_ *checker, table *config.Table) {
	// With attest = "full", checkEvidence reports an error instead.
	if table.Text("attest") != pin.AttestModel || !lacksAnyEvidence(table) {
		return
	}
	harness, route := table.Owner, routeOf(table)
	field, agents := harness.Field("transcripts"), pin.AgentsWith(pin.ModelOnly, route)
	d := diag.Diagnostic{
		Code: diag.PinUnverifiable, Range: field.Node.Range,
		Message: field.Text() + " transcripts evidence nothing on " + route +
			", so no call can be attested against this pin",
		Help: "have the command run " + or(agents) + ", or pin the route that it really uses",
	}
	for _, agent := range agents {
		d.Fixes = append(d.Fixes, setting(harness, "transcripts", agent, ""))
	}
	reportField(harness, field, d)
}
