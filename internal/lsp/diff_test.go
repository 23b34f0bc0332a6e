package lsp_test

import (
	"strings"
	"testing"

	"github.com/pin-lsp/pin-lsp/internal/lsp/lsptest"
)

func TestDiff(t *testing.T) {
	type change struct {
		Harness, Key, Effect string
		Location             *lsptest.Location
	}
	lsptest.Each(t, func(t *testing.T, backend lsptest.Backend) {
		c := lsptest.Start(t, backend)
		settings := object{"pin-lsp": object{"allDropInsOpen": true}}
		c.Notify("workspace/didChangeConfiguration", object{"settings": settings})
		main := c.Open("harness.toml", mainFile+dropIn)
		job := c.Open("extra/job.toml", pinned+"attest = \"model\"\n")
		before := object{
			"main":    strings.Replace(mainFile, "extra", "old", 1) + dropIn,
			"dropIns": []object{{"name": "other.toml", "text": pinned}},
		}
		params := main.Params(object{"before": before})
		changes := lsptest.Ask[struct{ Changes []change }](c, "pin/diff", params).Changes
		equal(t, len(changes), 1)
		equal(t, changes[0].Location.URI, job.URI)
		equal(t, changes[0], change{"job", "attest", "weaker", changes[0].Location})

		before["settings"] = "[policy]\npinned = true\n"
		equal(t, len(lsptest.Ask[struct{ Changes []change }](c, "pin/diff", params).Changes), 2)

		before["main"] = "[harness.a.model_pin]\nroute = \n"
		wantError(t, c.Request("pin/diff", params), -32803, "earlier text")
	})
}
