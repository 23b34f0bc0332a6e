package lsp_test

import (
	"strings"
	"testing"

	"github.com/pin-lsp/pin-lsp/internal/lsp/lsptest"
)

func retiredPin(name string) string {
	return "[harness." + name + "]\nharness = 'claude-code'\n" +
		"model_pin = { route = 'anthropic', model = 'claude-sonnet-4-0' }\n"
}

type moveAction struct {
	Title    string
	Disabled *struct{ Reason string }
	Edit     *struct {
		DocumentChanges []struct {
			TextDocument struct {
				URI     string
				Version *int
			}
			Edits []lsptest.TextEdit
		}
	}
}

func connectForMoves(t *testing.T, backend lsptest.Backend) *lsptest.Client {
	c := lsptest.Connect(t, backend)
	c.Initialize(object{"capabilities": object{
		"workspace":    object{"workspaceEdit": object{"documentChanges": true}},
		"textDocument": object{"codeAction": object{"codeActionLiteralSupport": object{}, "disabledSupport": true}},
	}})
	return c
}

func askToMove(t *testing.T, c *lsptest.Client, doc *lsptest.Document) moveAction {
	t.Helper()
	offset := doc.Find("claude-sonnet-4-0")
	actions := lsptest.Ask[[]moveAction](c, "textDocument/codeAction", doc.Params(object{
		"range": doc.Range(offset, offset), "context": object{"only": []string{"refactor.rewrite.move-pins"}},
	}))
	if len(actions) != 1 {
		t.Fatalf("got %+v", actions)
	}
	return actions[0]
}

func TestMovePinsUsesTheFilesAsTheyAreNow(t *testing.T) {
	lsptest.EachWithDisk(t, func(t *testing.T, backend lsptest.Backend) {
		c := connectForMoves(t, backend)
		c.Write("harness/more/b.toml", retiredPin("b"))
		doc := c.Open("harness/harness.toml", "[server]\nharness_d = 'more'\n"+retiredPin("a"))
		contains(t, askToMove(t, c, doc).Title, "2 in all")

		c.Write("harness/more/b.toml", "# No watcher reports this.\n"+retiredPin("b")+retiredPin("c"))
		action := askToMove(t, c, doc)
		contains(t, action.Title, "3 in all")
		opened, closed := action.Edit.DocumentChanges[0], action.Edit.DocumentChanges[1]
		if opened.TextDocument.Version == nil || !strings.HasSuffix(closed.TextDocument.URI, "b.toml") {
			t.Errorf("got %+v", action.Edit)
		}
		equal(t, closed.Edits[0].Range.Start.Line, 3)
		contains(t, closed.Edits[1].NewText, "claude-sonnet-5-5")
	})
}

func TestMovePinsIsRefusedForAPartOfTheConfig(t *testing.T) {
	lsptest.Each(t, func(t *testing.T, backend lsptest.Backend) {
		c := connectForMoves(t, backend)
		action := askToMove(t, c, c.Open("lone/b.toml", "# pin-lsp: scope=drop-in\n"+retiredPin("b")))
		if action.Disabled == nil || action.Edit != nil {
			t.Fatalf("got %+v", action)
		}
		contains(t, action.Disabled.Reason, "out of sight")
	})
}

func TestMovePinsMovesAllOrIsRefused(t *testing.T) {
	other := func(old, current string) string { return strings.Replace(retiredPin("b"), old, current, 1) }
	const template = "more/b.toml.tmpl"
	for _, row := range []struct{ file, text, reason string }{
		{template, `{{ include "jobs" }}`, "out of sight"},
		{template, other("claude-sonnet-4-0", "{{ .model }}"), `the model of "b" is not known`},
		{template, other("claude-sonnet-4-0", `{{ "claude-sonnet-4-0" }}`), "would change an action"},
		{template, other("anthropic", "{{ .route }}"), `the route of "b" is not known`},
		{template, "[harness.b]\nharness = 'pi'\nmodel_pin = {{ .pin }}\n", `the model of "b" is not known`},
		{"pin-lsp.toml", "[policy]\nmodels = ['claude-*-4-*']\n", "the policy does not allow claude-sonnet-5-5"},
	} {
		c := connectForMoves(t, lsptest.InProcess)
		c.Write("more/empty.toml", "")
		c.Write(row.file, row.text)
		action := askToMove(t, c, c.Open("harness.toml", "[server]\nharness_d = 'more'\n"+retiredPin("a")))
		if action.Disabled == nil || action.Edit != nil || !strings.Contains(action.Disabled.Reason, row.reason) {
			t.Errorf("with %q, got %+v and %+v", row.text, action, action.Disabled)
		}
	}
}
