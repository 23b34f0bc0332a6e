package lsp_test

import (
	"testing"

	"github.com/pin-lsp/pin-lsp/internal/lsp/lsptest"
)

func TestLabelDetailsGoOnlyToClientsThatShowThem(t *testing.T) {
	type list struct {
		Items []struct {
			Detail       string
			LabelDetails struct{ Description string }
		}
	}
	const text = "[harness.a]\nharness = 'pi'\n" +
		"model_pin = { route = 'openrouter', model = 'deepseek/deepseek-v3.2', providers = [''] }\n"
	const detail = "$0.26 / $0.38 · 164k · zero retention"
	for isDeclared, want := range map[bool]string{true: detail, false: ""} {
		c := lsptest.Connect(t, lsptest.InProcess)
		completion := object{"completionItem": object{"labelDetailsSupport": isDeclared}}
		c.Initialize(object{"capabilities": object{"textDocument": object{"completion": completion}}})
		doc := c.Open("harness/harness.toml", text)
		first := lsptest.Ask[list](c, "textDocument/completion", doc.At(doc.Find("']"), nil)).Items[0]
		equal(t, first.Detail, detail)
		equal(t, first.LabelDetails.Description, want)
	}
}
