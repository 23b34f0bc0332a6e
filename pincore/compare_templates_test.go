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
	inLine := func(yes, no string) string {
		return "data_policy = {{ if .work }}'" + yes + "'{{ else }}'" + no + "'{{ end }}\n"
	}
	when := func(condition, text string) string { return "{{ if " + condition + " }}\n" + text + "{{ end }}\n" }
	const (
		variable = "data_policy = \"{{ $p }}\"\n"
		within   = "{{ with .fleet }}\n" + start
		action   = " template weaker"
		lax      = "a data_policy weaker"
		strict   = "a data_policy stronger"
		backup   = "[harness.z]\nharness = \"command\"\nargv = [\"vacuumdb\"]\n"
		included = "{{ template \"policy\" }}\n"
	)
	define := func(text string) string { return "{{ define \"policy\" }}\n" + text + "{{ end }}\n" }
	described := func(text string) string { return harness + "description = \"" + text + "\"\n" + pin }
	other := strings.ReplaceAll(start, "harness.a", "harness.b")
	for _, c := range []struct{ before, after, forwards, backwards string }{
		// An action that can bear on a pin is one change.
		{start + zdr, start + unknown, action, strict},
		{start + deny, start + unknown, action, lax},
		{start + unknown, start + "data_policy = \"{{ .other }}\"\n", action, action},
		{start, harness + header + "model = {{ .model | quote }}\n", action, "a model changed"},
		{start, strings.Replace(start, `"x"`, `"x", "{{ .more }}"`, 1), action, "a providers weaker"},
		{start + zdr, start + either(zdr, zdr), action, ""},
		{
			"{{ $a := .x }}{{ $p := $a }}\n" + start + variable, "{{ $a := .y }}{{ $p := $a }}\n" + start + variable,
			action, action,
		},
		{start + when(".work", zdr), start + when("not .work", zdr), action, action},
		{"{{ $w := .x }}\n" + start + when("$w", zdr), "{{ $w := false }}\n" + start + when("$w", zdr), action, action},
		{harness + when(".work", pin), harness + when(".home", pin), action, action},
		{harness + "model_pin = {{ .pin }}\n", harness, "a model_pin weaker", action},
		{start, strings.Replace(start, "omp", "{{ .client }}", 1), action, "a harness changed"},
		{start, "{{ template \"more\" . }}\n" + start, action, action},
		{define(zdr) + start + included, define(deny) + start + included, action, action},
		{start + unknown, "# chezmoi:template:missing-key=zero\n" + start + unknown, action, action},
		{
			"# chezmoi:template:missing-key=error\n" + start + unknown,
			"# chezmoi:template:missing-key=error missing-key=zero\n" + start + unknown, action, action,
		},
		{start + unknown, "{{ $_ := set . \"policy\" \"\" }}\n" + start + unknown, action, action},

		// So is text that moves, or changes around an action.
		{start + included + other, start + other + included, action, action},
		{start + included + zdr, start + included + deny, action + ", " + lax, action + ", " + strict},
		{start + either(zdr, deny), start + either(deny, zdr), lax, lax},
		{start + inLine("zdr", "deny-collection"), start + inLine("deny-collection", "zdr"), lax, lax},
		{start + inLine("zdr", "deny-collection"), start + deny, lax, action + ", " + strict},
		{start + zdr + when(".work", ""), start + when(".work", zdr), action + ", " + lax, strict},
		{start + unknown, start + "data_policy = \"z{{ .policy }}\"\n", lax, lax},

		// Values are compared as in a plain file.
		{start + zdr, start + either(zdr, ""), action + ", " + lax, strict},
		{start + either(zdr, deny), start + either(zdr, ""), lax, strict},
		{harness + pin, harness + either(pin, ""), action + ", a model_pin weaker", "a model_pin stronger"},
		{harness + either(pin, pin), harness + either(pin, header+model), lax, strict},
		{either(start+zdr, start+deny), either(start+zdr, start), lax, strict},
		{
			when(".work", start), when(".work", strings.Replace(start, "big", "new", 1)),
			"a model changed", "a model changed",
		},

		// Nothing else counts.
		{start + unknown, start + "data_policy = \"{{.policy}}\"\n", "", ""},
		{start + unknown, start + "data_policy = \"{{- .policy -}}\"\n", "", ""},
		{start, harness + header + "model = \"{{ \"acme/big\" }}\"\n", "", ""},
		{"{{ $q := .x }}{{ $p := .p }}\n" + start + variable, "{{ $q := .y }}{{$p:=.p}}\n" + start + variable, "", ""},
		{within + either(zdr, deny) + "{{ end }}", "# Moved.\n" + within + either(zdr, deny) + "{{ end }}", "", ""},
		{described("{{ .a }}"), "{{/* why */}}\n" + described("{{ .b | upper }}"), "", ""},
		{define("a") + described(`{{ template "policy" }}`), define("b") + described(`{{ template "policy" }}`), "", ""},
		{harness + pin, harness + when(".work", "prompt = 'p'\n") + pin, "", ""},
		{start + when(".work", backup), start + when(".home", backup), "", ""},
		{start, start + when(".work", other), "b model_pin changed", "b model_pin changed"},
		{define(zdr) + start + included, strings.ReplaceAll(define(zdr)+start+included, "\n", "\r\n"), "", ""},
	} {
		before, after := checkTemplateText(c.before), checkTemplateText(c.after)
		forwards := strings.Join(effects(t, before, after, nil), ", ")
		backwards := strings.Join(effects(t, after, before, nil), ", ")
		if forwards != c.forwards || backwards != c.backwards || effects(t, after, after, nil) != nil {
			t.Errorf("from\n%s\nto\n%s\ngot %q, and backwards %q", c.before, c.after, forwards, backwards)
		}
	}
}
