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
		const now, then = "memory:///now/", "memory:///then/"
		supply := func(folder string, all texts) {
			var listed []object
			for name, text := range all {
				listed = append(listed, object{"uri": folder + name, "text": text})
			}
			c.Notify("pin/folder", object{"uri": folder, "files": listed})
		}
		weaker := pinned + "attest = \"model\"\n"
		supply(now, texts{"harness.toml": mainFile + dropIn, "extra/job.toml": weaker})
		main := c.OpenURI(now+"harness.toml", mainFile+dropIn)
		params := main.Params(object{"before": object{"uri": then + "harness.toml"}})
		earlier := texts{"harness.toml": strings.Replace(mainFile, "extra", "old", 1) + dropIn, "old/other.toml": pinned}
		supply(then, earlier)
		changes := lsptest.Ask[struct{ Changes []change }](c, "pin/diff", params).Changes
		equal(t, len(changes), 1)
		equal(t, changes[0].Location.URI, now+"extra/job.toml")
		equal(t, changes[0], change{"job", "attest", "weaker", changes[0].Location})

		earlier["pin-lsp.toml"] = "[policy]\npinned = true\n"
		supply(then, earlier)
		equal(t, len(lsptest.Ask[struct{ Changes []change }](c, "pin/diff", params).Changes), 2)

		supply(then, texts{"harness.toml": "[harness.a.model_pin]\nroute = \n"})
		wantError(t, c.Request("pin/diff", params), -32803, "earlier text")
	})
}
