package advice

import (
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/fleet"
	"github.com/pin-lsp/pin-lsp/pincore/internal/phrase"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

// The rules here warn of pins that load, but do not hold as written.

func checkRepeatedEntries(a *adviser, _ fleet.Table, list fleet.Item) {
	for entry := range list.Entries() {
		if first, found := list.Find(entry.Text); found && first != entry {
			a.Add(entry.Place(), diag.Diagnostic{
				Code:    diag.RepeatedEntry,
				Message: list.KeyName() + " lists " + phrase.Quote(entry.Text) + " again, which adds nothing",
				Help:    "remove the repeat",
				Related: []diag.Related{first.Place().Related("first listed here")},
				Fixes:   fixes("Remove the repeat", diag.Certain, entry.Remove()),
			})
		}
	}
}

func checkUnusedDataPolicy(a *adviser, pinned fleet.Table, policy fleet.Item) {
	asksForPolicy := policy.Text != pin.ProviderDefault
	if asksForPolicy && pinned.Text("route") == pin.LiteLLM && pinned.Get("providers").IsEmpty() {
		a.Add(policy.Place(), diag.Diagnostic{
			Code:    diag.PinNoEffect,
			Message: "on litellm a data policy travels with the list of providers, so without one nothing requests it",
			Help:    "add providers, or enforce the policy in the gateway",
		})
	}
}

func checkUnusedMismatchAction(a *adviser, pinned fleet.Table, action fleet.Item) {
	harness := pinned.Owner()
	if action.Text == pin.FailRun && harness.Get("schedule").IsEmpty() && harness.Get("triggers").IsEmpty() {
		a.Add(action.Place(), diag.Diagnostic{
			Code: diag.PinNoEffect,
			Message: `on_mismatch = "fail-run" only matters with a schedule or triggers: ` +
				"a mismatch leaves this harness failed either way",
			Help:  "remove on_mismatch",
			Fixes: fixes("Remove on_mismatch", diag.Preferred, action.Remove()),
		})
	}
}

func checkGatewayPath(a *adviser, pinned fleet.Table, url fleet.Item) {
	if pinned.Owner().Text("harness") != pin.ClaudeCode {
		return
	}
	base, versioned := strings.CutSuffix(strings.TrimSuffix(strings.TrimRight(url.Text, "/"), "/messages"), "/v1")
	if !versioned || strings.HasSuffix(base, "/") {
		return
	}
	suffix := url.Part(len(base), len(url.Text))
	a.Add(suffix, diag.Diagnostic{
		Code:    diag.PinGatewayPath,
		Message: "claude-code adds /v1 itself, so it would call /v1/v1 on this gateway",
		Help:    "end gateway_url before /v1",
		Fixes:   fixes("Remove /v1", diag.Preferred, []diag.Edit{{Range: suffix.Range}}),
	})
}

func checkUnverifiable(a *adviser, pinned fleet.Table, attest fleet.Item) {
	harness, route := pinned.Owner(), pinned.Text("route")
	transcripts, isSet := harness.Get("transcripts").Sure()
	// With attest = "full", the load rules report an error instead.
	if !isSet || route == "" || attest.Text != pin.AttestModel {
		return
	}
	if client := harness.Client(); client.Kind != pin.Command || client.Evidence(route) != pin.NoEvidence {
		return
	}
	agents := pin.AgentsWith(pin.ModelOnly, route)
	d := diag.Diagnostic{
		Code: diag.PinUnverifiable,
		Message: transcripts.Text + " transcripts evidence nothing on " + route +
			", so no call can be attested against this pin",
		Help: "have the command run " + phrase.Or(agents) + ", or pin the route that it really uses",
	}
	for _, agent := range agents {
		d.Fixes = append(d.Fixes, harness.Choice("transcripts", agent, ""))
	}
	a.Add(transcripts.Place(), d)
}

// checkExampleValues finds the examples that fixes and completion insert for the user to fill in.
func checkExampleValues(a *adviser, _ fleet.Table, value fleet.Item) {
	for entry := range value.Entries() {
		if entry.IsExample() {
			a.Add(entry.Place(), diag.Diagnostic{
				Code:    diag.PinPlaceholder,
				Message: phrase.Quote(entry.Text) + " is only a placeholder, so no call would match this pin",
				Help:    "replace it with the real value of " + value.KeyName(),
			})
		}
	}
}
