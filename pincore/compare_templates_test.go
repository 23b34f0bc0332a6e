package pincore_test

import (
	"strings"
	"testing"

	"github.com/pin-lsp/pin-lsp/pincore"
)

func checkTemplateText(text string) *pincore.Config {
	return pincore.Check("/harness/harness.toml.tmpl", text, pincore.Options{})
}

func TestChangesToATemplate(t *testing.T) {
	const (
		harness = "[harness.a]\nharness = \"omp\"\n"
		header  = "[harness.a.model_pin]\nroute = \"openrouter\"\nproviders = [\"x\"]\n"
		model   = "model = \"acme/big\"\n"
		start   = harness + header + model
		zdr     = "data_policy = \"zdr\"\n"
		deny    = "data_policy = \"deny-collection\"\n"
		unknown = "data_policy = \"{{ .policy }}\"\n"
		pin     = header + model + zdr
	)
	either := func(yes, no string) string { return "{{ if .work }}\n" + yes + "{{ else }}\n" + no + "{{ end }}\n" }
	when := func(condition, text string) string { return "{{ if " + condition + " }}\n" + text + "{{ end }}\n" }
	const (
		variable = "data_policy = \"{{ $p }}\"\n"
		within   = "{{ with .fleet }}\n" + start
		bothWays = "a data_policy stronger, a data_policy weaker"
	)
	for _, c := range []struct{ before, after, forwards, backwards string }{
		{start + zdr, start + unknown, "a data_policy weaker", "a data_policy stronger"},
		{start + deny, start + unknown, "a data_policy weaker", "a data_policy weaker"},
		{start + unknown, start + "data_policy = \"{{.policy}}\"\n", "", ""},
		{start + unknown, start + "data_policy = \"{{ .other }}\"\n", "a data_policy weaker", "a data_policy weaker"},
		{start, harness + header + "model = {{ .model | quote }}\n", "a model weaker", "a model stronger"},
		{start, harness + header + "model = \"{{ \"acme/big\" }}\"\n", "", ""},
		{start, strings.Replace(start, `"x"`, `"x", "{{ .more }}"`, 1), "a providers weaker", "a providers stronger"},
		{start + zdr, start + either(zdr, zdr), "", ""},
		{start + zdr, start + either(zdr, ""), "a data_policy weaker", "a data_policy stronger"},
		{start + either(zdr, deny), start + either(zdr, ""), "a data_policy weaker", "a data_policy stronger"},
		{harness + pin, harness + either(pin, ""), "a model_pin weaker", "a model_pin stronger"},
		{
			harness + either(pin, pin), harness + either(pin, header+model),
			"a data_policy weaker", "a data_policy stronger",
		},
		{
			either(start+zdr, start+deny), either(start+zdr, start),
			"a data_policy weaker", "a data_policy stronger",
		},
		{start + unknown, start + "data_policy = \"{{- .policy -}}\"\n", "", ""},
		{
			"{{ $a := .x }}{{ $p := $a }}\n" + start + variable, "{{ $a := .y }}{{ $p := $a }}\n" + start + variable,
			"a data_policy weaker", "a data_policy weaker",
		},
		{"{{ $q := .x }}{{ $p := .p }}\n" + start + variable, "{{ $q := .y }}{{$p:=.p}}\n" + start + variable, "", ""},
		{start + when(".work", zdr), start + when("not .work", zdr), bothWays, bothWays},
		{
			"{{ $w := .x }}\n" + start + when("$w", zdr), "{{ $w := false }}\n" + start + when("$w", zdr),
			bothWays, bothWays,
		},
		{
			harness + when(".work", pin), harness + when(".home", pin),
			"a model_pin stronger, a model_pin weaker", "a model_pin stronger, a model_pin weaker",
		},
		{within + either(zdr, deny) + "{{ end }}", "# Moved.\n" + within + either(zdr, deny) + "{{ end }}", "", ""},
		{harness + "model_pin = {{ .pin }}\n", harness, "a model_pin weaker", "a model_pin stronger"},
		{start, strings.Replace(start, "omp", "{{ .client }}", 1), "a harness weaker", "a harness stronger"},
		{start, "{{ template \"more\" . }}\n" + start, " template weaker", " template stronger"},
	} {
		before, after := checkTemplateText(c.before), checkTemplateText(c.after)
		forwards := strings.Join(effects(t, before, after, nil), ", ")
		backwards := strings.Join(effects(t, after, before, nil), ", ")
		if forwards != c.forwards || backwards != c.backwards || effects(t, after, after, nil) != nil {
			t.Errorf("from\n%s\nto\n%s\ngot %q, and backwards %q", c.before, c.after, forwards, backwards)
		}
	}
}
