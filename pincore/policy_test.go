package pincore_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
	"github.com/pin-lsp/pin-lsp/pincore/policy"
)

var somePolicies = []string{
	`pinned = true`,
	`pinned = true` + "\n" + `data_policy = "zdr"` + "\n" + `attest = "full"`,
	`models = ["deepseek/*", "claude-opus-*"]` + "\n" + `providers = ["deepinfra", "anthropic"]`,
	`routes = ["litellm"]` + "\n" + `models = ["z-ai/*"]` + "\n" + `data_policy = "deny-collection"`,
	`providers = ["baseten/fp8"]` + "\n" + `on_mismatch = "hold"` + "\n" + `required = ["timeout", "restart"]`,
}

func underPolicy(policy string, c fixture) fixture {
	c = c.with(func(_, text string) string { return text })
	c.Files[pincore.SettingsName] = "[policy]\n" + policy + "\n"
	return c
}

func isBreach(d diag.Diagnostic) bool { return d.Code.IsPolicy() }

func TestAddedPinsComply(t *testing.T) {
	for _, policy := range somePolicies {
		offered := 0
		for _, kind := range pin.Kinds() {
			text := "[harness.job]\nrestart = \"no\"\nharness = \"" + kind.Name + "\"\n"
			if kind.Name == pin.Command {
				text += "argv = [\"pi\"]\n"
			}
			// A new pin's gateway has no config yet.
			reviewed := policy + "\nreviewed = [\"http://localhost:4000\"]"
			c := underPolicy(reviewed, fixture{Scope: pincore.Global, Files: map[string]string{"harness.toml": text}})
			for _, action := range c.check().Entry.Actions(diag.Range{Start: 1, End: 1}) {
				offered++
				c.Files["harness.toml"] = diag.Apply(text, action.Edits)
				if checked := c.check(); !checked.Passes() {
					t.Errorf("under\n%s\n%s gives %q", policy, c.Files["harness.toml"], messagesOf(checked))
				}
			}
		}
		if offered == 0 {
			t.Errorf("no pin is offered under\n%s", policy)
		}
	}
}

// A policy never changes the daemon's verdict, and a preferred fix removes its breach.
func TestPolicyOverConformanceCases(t *testing.T) {
	breaches := 0
	for i, c := range conformanceCases(t) {
		c = underPolicy(somePolicies[i%len(somePolicies)], c)
		checked := c.check()
		if checked.Loads() != c.Loads {
			t.Errorf("%s: loads = %t: %q", c.ID, checked.Loads(), messagesOf(checked))
		}
		for _, d := range checked.Entry.Diagnostics {
			if !c.Loads || !isBreach(d) || len(d.Fixes) == 0 || d.Fixes[0].Confidence == diag.Optional {
				continue
			}
			breaches++
			c.Files["harness.toml"] = diag.Apply(checked.Entry.Text, d.Fixes[0].Edits)
			if fixed := c.check(); !fixed.Loads() || countWhere(fixed, isBreach) >= countWhere(checked, isBreach) {
				t.Errorf("%s: %q leaves %s", c.ID, d.Fixes[0].Title, strings.Join(messagesOf(fixed), "\n"))
			}
		}
	}
	if breaches == 0 {
		t.Error("no fix was tried")
	}
}

// A rule that is declared, but left out of one of these places, would fail in silence.
func TestEachRuleIsReadComparedAndKeptBesideAnExemption(t *testing.T) {
	policyWith := func(line string) *policy.Policy {
		text := "[policy]\n" + line + "\n"
		checked := pincore.Check("/"+pincore.SettingsName, text, pincore.Options{})
		if !checked.Passes() {
			t.Fatalf("%s: %q", text, messagesOf(checked))
		}
		return checked.Policy()
	}
	for _, key := range schema.Policy.Keys {
		if key.Table != nil {
			continue
		}
		example := key.Example
		if example == "" && key.Type == schema.Strings {
			example = "[]"
		} else if example == "" {
			example = strconv.Quote(key.Values[0].Name)
		}
		// Another rule makes the policy follow data, and gives the exemption something to lift.
		other, otherLine := "routes", "routes = ['anthropic']\npinned = false\n"
		if key.Name == other || key.Name == "pinned" {
			other, otherLine = "models", "models = []\n"
		}
		without, with := policyWith(otherLine), policyWith(otherLine+key.Name+" = "+example)
		if key.Name == "pinned" {
			without = policyWith(otherLine + "pinned = false")
		}
		isOfKey := func(c policy.Change) bool { return c.Key == key.Name && c.Loosened != c.Tightened }
		if !slices.ContainsFunc(policy.Compare(with, without), isOfKey) {
			t.Errorf("removing %s is neither weaker nor stronger", key.Name)
		}
		exemption := "\nexempt.a = { reason = 'r', rules = ['" + other + "'] }"
		exempting := policyWith(otherLine + key.Name + " = " + example + exemption)
		if slices.ContainsFunc(policy.CompareRules(exempting, exempting.TermsOf("a", fixtureNow).Policy), isOfKey) {
			t.Errorf("an exemption from %s also lifts %s", other, key.Name)
		}
	}
}
