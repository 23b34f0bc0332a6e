package lsp_test

import (
	"testing"

	"github.com/pin-lsp/pin-lsp/internal/lsp/lsptest"
)

func TestLayout(t *testing.T) {
	lsptest.Each(t, func(t *testing.T, backend lsptest.Backend) {
		c := lsptest.Start(t, backend)
		files := object{"work.toml": mainFile, "extra/pair.toml": dropIn}
		want := object{"main": "work.toml", "dropIns": []any{"extra/pair.toml"}}
		equal(t, lsptest.Ask[object](c, "pin/layout", object{"files": files}), want)
		wantError(t, c.Request("pin/layout", object{"files": object{"../a.toml": ""}}), -32602, "relative")
	})
}

func TestAllDropInsOpen(t *testing.T) {
	lsptest.Each(t, func(t *testing.T, backend lsptest.Backend) {
		c := lsptest.Start(t, backend)
		main := c.OpenURI("memory:///harness/harness.toml", mainFile)
		settings := object{"pin-lsp": object{"allDropInsOpen": true}}
		c.Notify("workspace/didChangeConfiguration", object{"settings": settings})
		wantCodes(t, main.Diagnostics())
		c.OpenURI("memory:///harness/extra/other.toml", pinned)
		equal(t, len(main.Diagnostics()), 1)
		contains(t, main.Diagnostics()[0].Message, "pair")
	})
}
