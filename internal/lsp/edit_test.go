package lsp_test

import (
	"strings"
	"testing"

	"github.com/pin-lsp/pin-lsp/internal/lsp/lsptest"
)

func TestEditMakesSeveralChangesAtOnce(t *testing.T) {
	lsptest.Each(t, func(t *testing.T, backend lsptest.Backend) {
		c := lsptest.Start(t, backend)
		doc := c.Open("harness.toml", strings.Replace(pinned, "\n\n", "\n", 1))
		changes := []object{
			{"key": "prompt", "value": nil},
			{"key": "workdir", "value": "/srv"},
			{"key": "model_pin.providers", "value": "together", "operation": "add"},
			{"key": "model_pin.providers", "value": "deepinfra", "operation": "remove"},
		}
		c.Apply(lsptest.Ask[lsptest.WorkspaceEdit](c, "pin/edit", doc.At(0, object{"changes": changes})))
		contains(t, doc.Text, "harness = \"omp\"\nworkdir = \"/srv\"\n[harness.job.model_pin]\n")
		contains(t, doc.Text, `providers = ["together"]`)

		unknown := []object{{"key": "prompt", "value": "x", "operation": "merge"}}
		wantError(t, c.Request("pin/edit", doc.At(0, object{"changes": unknown})), -32602, "merge")
	})
}

func TestAPositionTellsHarnessesOfOneNameApart(t *testing.T) {
	lsptest.Each(t, func(t *testing.T, backend lsptest.Backend) {
		c := lsptest.Start(t, backend)
		main := c.Open("harness.toml", mainFile+pinned)
		second := c.Open("extra/job.toml", "[harness.job]\nharness = \"pi\"\nprompt = \"other\"\n")

		described := lsptest.Ask[struct{ Harnesses []description }](c, "pin/describe", second.At(0, nil))
		equal(t, described.Harnesses[0].Written, object{"prompt": "other"})
		wantError(t, c.Request("pin/simulate", second.At(0, nil)), -32803, "errors")
		wantError(t, c.Request("pin/simulate", main.At(0, nil)), -32803, "no harness")

		c.Apply(lsptest.Ask[lsptest.WorkspaceEdit](c, "pin/edit", second.At(0, object{"key": "prompt", "value": "new"})))
		contains(t, second.Text, `prompt = "new"`)
		equal(t, main.Text, mainFile+pinned)
	})
}
