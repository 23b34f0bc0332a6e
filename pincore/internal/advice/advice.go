// Package advice warns of what the daemon loads, but what very likely does not do what was meant.
// It reads only the fleet, and speaks only of values that are sure.
package advice

import (
	"time"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/fleet"
	"github.com/pin-lsp/pin-lsp/pincore/internal/grammar"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
)

// keyRule runs on a key that surely has one value, in each form of its table.
type keyRule struct {
	key   *schema.Key
	check func(a *adviser, table fleet.Table, value fleet.Item)
}

var keyRules = map[*schema.Table][]keyRule{
	schema.Harness: {
		{schema.Harness.Key("model"), checkModelForm},
		{schema.Harness.Key("model"), checkPlainModel},
		{schema.Harness.Key("schedule"), checkFiring},
		{schema.Harness.Key("argv"), checkShellLine},
		{schema.Harness.Key("pre_run"), checkShellLine},
		{schema.Harness.Key("post_run"), checkShellLine},
		{schema.Harness.Key("max_turns"), checkDroppedKey},
		{schema.Harness.Key("auto_accept"), checkDroppedKey},
		{schema.Harness.Key("quiet"), checkDroppedKey},
		{schema.Harness.Key("allowed_tools"), checkAllowedTools},
	},
	schema.Pin: {
		{schema.Pin.Key("model"), checkExampleValues},
		{schema.Pin.Key("providers"), checkRepeatedEntries},
		{schema.Pin.Key("providers"), checkExampleValues},
		{schema.Pin.Key("accept_served"), checkRepeatedEntries},
		{schema.Pin.Key("data_policy"), checkUnusedDataPolicy},
		{schema.Pin.Key("on_mismatch"), checkUnusedMismatchAction},
		{schema.Pin.Key("gateway_url"), checkGatewayPath},
		{schema.Pin.Key("gateway_model"), checkExampleValues},
		{schema.Pin.Key("attest"), checkUnverifiable},
	},
	schema.Notify: {
		{schema.Notify.Key("command"), checkShellLine},
	},
	schema.MergeTrain: {
		{schema.MergeTrain.Key("forge_token_env"), checkTokenVariable},
		{schema.MergeTrain.Key("github_token_env"), checkTokenVariable},
	},
	schema.Defaults: {
		{schema.Defaults.Key("schedule"), checkFiring},
	},
}

// adviser holds what the rules share during one check.
type adviser struct {
	*fleet.Fleet
	fleet.Findings
	// A large fleet lists the same few providers and schedules. These save a tenth and a third of a keystroke.
	slugFacts map[slugQuestion]slugFacts
	surprises map[string][]grammar.Surprise
}

// Check adds the advice on a fleet to the findings.
func Check(f *fleet.Fleet, findings fleet.Findings) {
	a := &adviser{f, findings, map[slugQuestion]slugFacts{}, map[string][]grammar.Surprise{}}
	a.checkInfluences()
	for table := range f.Tables() {
		// Any advice on a pin whose client lacks its route would be noise.
		if !table.LacksRoute() {
			a.checkTable(table)
		}
	}
}

func (a *adviser) checkTable(table fleet.Table) {
	rules := keyRules[table.Schema()]
	for key := range table.Keys() {
		for _, rule := range rules {
			if rule.key != key {
				continue
			}
			if value, isSure := table.Sure(key); isSure {
				rule.check(a, table, value)
			}
		}
	}
	if table.Schema() == schema.Pin {
		checkAgainstCatalog(a, table)
	}
}

// The catalog ages fast, so it never causes an error, and each of its findings carries its date.
func (a *adviser) catalogName() string { return "the catalog of " + day(a.Catalog().Date()) }

// withAgeNote adds a note to a finding that a newer catalog could withdraw. The severity stays, so that a build
// does not start to pass only because time has gone by.
func (a *adviser) withAgeNote(d diag.Diagnostic) diag.Diagnostic {
	if a.Catalog().Stale(a.Now) {
		d.Help += "; that catalog is 90 days old or more, and pin-lsp catalog update refreshes it"
	}
	return d
}

func day(date time.Time) string { return date.Format(time.DateOnly) }

func fixes(title string, confidence diag.Confidence, edits []diag.Edit) []diag.Fix {
	return []diag.Fix{{Title: title, Confidence: confidence, Edits: edits}}
}
