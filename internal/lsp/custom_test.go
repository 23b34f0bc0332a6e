package lsp_test

import (
	"slices"
	"testing"

	"github.com/pin-lsp/pin-lsp/internal/lsp/lsptest"
	"github.com/pin-lsp/pin-lsp/pincore/catalog"
)

func TestStatusAndDeclareScope(t *testing.T) {
	lsptest.Each(t, func(t *testing.T, backend lsptest.Backend) {
		c := lsptest.Start(t, backend)
		doc := c.Open("harness.toml", "")
		status := func() object { return lsptest.Ask[object](c, "pin/status", doc.Params(nil)) }
		equal(t, status()["ownership"], "undecided")
		equal(t, status()["catalogDate"], any(catalog.Embedded().Date().Format("2006-01-02")))
		equal(t, status()["version"], "dev")

		doc.SetText(pinned)
		equal(t, status()["hasSecrets"], false)
		wantError(t, c.Request("pin/declareScope", doc.Params(object{"scope": "local"})), -32602, "drop-in")
		c.Apply(lsptest.Ask[lsptest.WorkspaceEdit](c, "pin/declareScope", doc.Params(object{"scope": "project"})))
		equal(t, status()["scope"], "project")
		contains(t, status()["scopeReason"].(string), "comment")

		doc.SetText(pinned + "[channel.c]\nurl = \"https://me:hunter2@example.org\"\n")
		equal(t, status()["hasSecrets"], true)
		equal(t, status()["dropInDirectory"], nil)
		doc.SetText(mainFile)
		equal(t, status()["dropInDirectory"], any(c.URI("extra")))
		doc.SetText("[package]")
		equal(t, status()["ownership"], "foreign")
		doc.Close()
		equal(t, status(), nil)
	})
}

func TestRoutes(t *testing.T) {
	type cell struct {
		Offered  bool
		Evidence string
	}
	type kind struct {
		Name  string
		Cells []cell
	}
	lsptest.Each(t, func(t *testing.T, backend lsptest.Backend) {
		table := lsptest.Ask[struct {
			Routes []string
			Kinds  []kind
		}](lsptest.Start(t, backend), "pin/routes", object{})
		equal(t, table.Routes, []string{"openrouter", "anthropic", "litellm"})
		pi := table.Kinds[slices.IndexFunc(table.Kinds, func(k kind) bool { return k.Name == "pi" })]
		equal(t, pi.Cells, []cell{{true, "model+provider"}, {false, "none"}, {true, "model"}})
	})
}

type description struct {
	Name, URI, Witness, Summary string
	Range                       lsptest.Range
	Faulty                      bool
	Pin                         object `json:"model_pin"`
	Written                     object
}

func TestDescribe(t *testing.T) {
	lsptest.Each(t, func(t *testing.T, backend lsptest.Backend) {
		c := lsptest.Start(t, backend)
		main, extra := c.Open("harness.toml", mainFile+pinned), c.Open("extra/pair.toml", dropIn+"bogus = 1\n")
		describe := func(params object) []description {
			return lsptest.Ask[struct{ Harnesses []description }](c, "pin/describe", params).Harnesses
		}
		all := describe(extra.Params(nil))
		equal(t, len(all), 2)
		header := extra.Range(0, len("[harness.pair]"))
		equal(t, all[1], description{Name: "pair", URI: extra.URI, Witness: "claude-code", Range: header, Faulty: true})
		equal(t, all[0].Summary, "pinned by model_pin: route=openrouter model=deepseek/deepseek-v3.2")
		equal(t, all[0].Pin["attest"], "full")

		all[0].Written = object{"prompt": "tidy the docs"}
		equal(t, describe(main.At(main.Find("deepinfra"), nil)), all[:1])
		equal(t, describe(main.At(0, nil)), []description{})
	})
}

func TestSimulate(t *testing.T) {
	lsptest.Each(t, func(t *testing.T, backend lsptest.Backend) {
		c := lsptest.Start(t, backend)
		doc := c.Open("harness.toml", pinned+dropIn)
		outcomes := map[string]any{"DeepInfra": "success", "groq": "model_mismatch", "": "model_unattested"}
		for provider, want := range outcomes {
			call := object{"harness": "job", "servedModel": "deepseek/deepseek-v3.2", "servedProvider": provider}
			equal(t, lsptest.Ask[object](c, "pin/simulate", doc.Params(call))["outcome"], want)
		}
		wantError(t, c.Request("pin/simulate", doc.Params(object{"harness": "pair"})), -32803, "pin")
		wantError(t, c.Request("pin/simulate", doc.Params(object{"harness": "jbo"})), -32803, "job")
		doc.Close()
		wantError(t, c.Request("pin/simulate", doc.Params(object{"harness": "job"})), -32803, "not an open")
	})
}

func TestEdit(t *testing.T) {
	lsptest.Each(t, func(t *testing.T, backend lsptest.Backend) {
		c := lsptest.Start(t, backend)
		main, extra := c.Open("harness.toml", mainFile+pinned), c.Open("extra/pair.toml", dropIn)
		params := func(harness, key string, value any) object {
			return main.Params(object{"harness": harness, "key": key, "value": value})
		}
		for _, set := range []struct {
			key     string
			value   any
			written string
		}{
			{"description", "a \"b\"", `description = "a \"b\""`},
			{"enabled", true, "enabled = true"},
			{"restart_delay", 3, "restart_delay = 3\n"},
			{"args", []string{"-c"}, `args = ["-c"]`},
		} {
			c.Apply(lsptest.Ask[lsptest.WorkspaceEdit](c, "pin/edit", params("pair", set.key, set.value)))
			contains(t, extra.Text, set.written)
			c.Apply(lsptest.Ask[lsptest.WorkspaceEdit](c, "pin/edit", params("pair", set.key, nil)))
			equal(t, extra.Text, dropIn)
		}
		wantError(t, c.Request("pin/edit", params("job", "model", "x")), -32803, "model_pin")
		wantError(t, c.Request("pin/edit", params("job", "prompt", object{})), -32602, "value")
		wantError(t, c.Request("pin/edit", main.Params(object{"harness": "job", "key": "prompt"})), -32602, "value")
	})
}
