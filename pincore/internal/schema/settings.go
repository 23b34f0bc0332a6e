package schema

import (
	"errors"
	"path"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/grammar"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
	"github.com/pin-lsp/pin-lsp/pincore/policy"
)

// SettingsFormat is pin-lsp.toml.
var SettingsFormat = &Format{Root: Settings, ExactCase: true}

// Settings is the top level of pin-lsp.toml.
var Settings = &Table{
	Header: "pin-lsp.toml",
	Doc:    "Settings of pin-lsp, for the configs at or below this file's directory. The daemon does not read it.",
	Keys: []Key{
		{
			Name: "ignore", Type: Strings, Check: ignorableCode, Values: ignorableCodes(), HideValues: true,
			Doc: "Codes of the warnings and infos to leave out. Errors cannot be ignored.",
		},
		{
			Name: "newer_keys", Type: Strings, Check: newerKey, Example: `["harness.queue"]`,
			Doc: "Keys and tables that your daemon has and pin-lsp does not know, such as `harness.queue` or `adapter`. " +
				"They are not checked.",
		},
		{
			Name: "gateways", Type: StringMap,
			Doc: "For each gateway_url, the path of its LiteLLM config, relative to this file.",
		},
		{Name: "policy", Type: SubTable, Table: Policy, Doc: Policy.Doc},
	},
}

// Policy limits the pins of a config.
var Policy = &Table{
	Name: "policy", Header: "[policy]",
	Doc: "What the harnesses' pins must keep to. A breach is an error, although the daemon would load the config.",
	Keys: []Key{
		{
			Name: "pinned", Type: Bool, Example: "true",
			Doc: "Every harness that runs a model must have a pin. Any rule for pins implies it, unless it is false.",
		},
		{Name: "routes", Type: Strings, Values: Pin.Key("route").Values, Doc: "The routes that a pin may use."},
		{
			Name: "models", Type: Strings, Check: CheckGlob, Example: `["claude-*"]`,
			Doc: "Globs of the model ids that a pin may name, in model and in accept_served. `*` also matches `/`.",
		},
		{
			Name: "providers", Type: Strings, Check: providerSlug, Example: `["anthropic"]`,
			Doc: "The providers that may serve a model. A base slug allows its variants, " +
				"and the anthropic route counts as `anthropic`.",
		},
		atLeast("data_policy"),
		atLeast("attest"),
		atLeast("on_mismatch"),
		{
			Name: "required", Type: Strings, Values: harnessKeys(), HideValues: true, Example: `["timeout"]`,
			Doc: "Keys that a harness must set, wherever the daemon would take them.",
		},
		{
			Name: "hosts", Type: Strings, Check: hostGlob, Example: `["*.corp.example"]`,
			Doc: "Globs of the hosts that calls may go to, besides OpenRouter, Anthropic and the gateways in [gateways].",
		},
		{
			Name: "reviewed", Type: Strings, Check: notBlank, Example: `["/opt/backup.sh"]`,
			Doc: "What your team has checked itself: a gateway's key or URL, a flag, a variable, a settings key, " +
				"a program. A breach says which name to add.",
		},
		{
			Name: "exempt", Type: TableMap, Table: Exemption,
			Doc: "For a glob of harness names, the reason why the policy does not apply to them, " +
				"or a table with `reason`, `rules` and `until`.",
		},
	},
}

// Exemption frees some harnesses from the policy.
var Exemption = &Table{
	Name: "exempt", Header: "[policy.exempt.GLOB]", Named: true, MayBeString: true,
	Doc: "Frees the harnesses whose names match the glob from some rules, or from all.",
	Keys: []Key{
		{
			Name: "reason", Space: TrimOrUnset, Required: true, Example: `"local experiments"`,
			Doc: "Why these harnesses are exempt.",
		},
		{
			Name: "rules", Type: Strings, NotEmpty: true, Values: policyRules(), HideValues: true,
			Example: `["data_policy"]`,
			Doc:     "The keys of [policy] that do not apply. Without it, none does.",
		},
		{Name: "until", Type: Date, Example: "2027-06-30", Doc: "The exemption's last day."},
	},
}

func policyRules() []Value {
	var values []Value
	for _, rule := range policy.Rules {
		values = append(values, Value{rule, "The policy's `" + rule + "`."})
	}
	return values
}

func hostGlob(text string) *grammar.Error {
	if strings.ContainsAny(text, "/@ ") {
		return faultIn(text, "it is not a host", "write only the host, with a port if that matters")
	}
	return CheckGlob(text)
}

func atLeast(name string) Key {
	ofPin := Pin.Key(name)
	return Key{
		Name: name, Values: ofPin.Values, Weakest: ofPin.Weakest,
		Doc: "A pin's " + name + " must be this, or stricter.",
	}
}

func harnessKeys() []Value {
	var values []Value
	for i := range Harness.Keys {
		if key := &Harness.Keys[i]; key.Status == Current {
			values = append(values, Value{key.Name, key.Doc})
		}
	}
	return values
}

func ignorableCodes() []Value {
	var values []Value
	for _, code := range diag.Codes() {
		if code.Ignorable() == nil {
			values = append(values, Value{string(code), "See `pin-lsp explain " + string(code) + "`."})
		}
	}
	return values
}

// ignorableCode leaves an unknown code to Values, which can suggest another.
func ignorableCode(text string) *grammar.Error {
	switch err := diag.Code(text).Ignorable(); {
	case errors.Is(err, diag.ErrNotIgnorable):
		return faultIn(text, "this code "+err.Error(), "remove it, and fix the error")
	case errors.Is(err, diag.ErrRemovedCode):
		return faultIn(text, "this code "+err.Error(), "remove it")
	}
	return nil
}

func newerKey(text string) *grammar.Error {
	for word := range strings.SplitSeq(text, ".") {
		if !madeOf(word, lower+upper+digits+"_-", "") {
			const help = "write a table's name, or a table and its key with no name between, as in harness.queue"
			return faultIn(text, "it is not a key's path", help)
		}
	}
	return nil
}

func providerSlug(text string) *grammar.Error {
	if !pin.ValidSlug(text) {
		return faultIn(text, "it is not a provider slug",
			"use lower-case letters, digits and -, with at most one /variant")
	}
	return nil
}

// CheckGlob checks a pattern of model ids or harness names.
func CheckGlob(text string) *grammar.Error {
	if _, err := path.Match(text, ""); err != nil {
		return faultIn(text, "it is not a glob", `close each [, and write \[ for a bracket itself`)
	}
	return notBlank(text)
}
