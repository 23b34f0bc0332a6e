package lsp_test

import (
	"testing"

	"github.com/pin-lsp/pin-lsp/internal/lsp/lsptest"
)

func formattingEdits(c *lsptest.Client, doc *lsptest.Document) []lsptest.TextEdit {
	options := object{"options": object{"tabSize": 8, "insertSpaces": false}}
	return lsptest.Ask[[]lsptest.TextEdit](c, "textDocument/formatting", doc.Params(options))
}

func TestFormatting(t *testing.T) {
	lsptest.Each(t, func(t *testing.T, backend lsptest.Backend) {
		c := lsptest.Start(t, backend)
		doc := c.Open("harness.toml", "\r\n [harness.a]\r\nharness='pi'\r\n\r\n\r\nargs=['😀','b' ]")
		doc.Edit(formattingEdits(c, doc)...)
		if want := "[harness.a]\r\nharness = 'pi'\r\n\r\nargs = ['😀', 'b']\r\n"; doc.Text != want {
			t.Errorf("got %q, want %q", doc.Text, want)
		}

		doc.SetText("[harness.a]\nharness='pi'\nargs=[")
		if edits := formattingEdits(c, doc); len(edits) > 0 {
			t.Errorf("a syntax error gives %+v", edits)
		}
		contains(t, lsptest.Drain[struct{ Message string }](c, "window/showMessage")[0].Message, "line 3")

		if edits := formattingEdits(c, c.Open("Cargo.toml", "[package]\nname='x'\n")); len(edits) > 0 {
			t.Errorf("another tool's file gives %+v", edits)
		}
	})
}

func TestFixAll(t *testing.T) {
	lsptest.Each(t, func(t *testing.T, backend lsptest.Backend) {
		c := lsptest.Start(t, backend)
		// The misspelt key has only a preferred fix, and so stays.
		doc := c.Open("harness.toml", "[harness.a]\r\nHarness = 'pi'\r\nwrokdir = '/'\r\nenv-file = '/a'")
		for _, action := range doc.CodeActions(doc.Range(0, len(doc.Text))) {
			if action.Kind == "source.fixAll" {
				t.Error("it is offered without being asked for")
			}
		}
		c.Apply(doc.CodeActions(doc.Range(0, 0), "source.fixAll")[0].Edit)
		if want := "[harness.a]\r\nharness = 'pi'\r\nwrokdir = '/'\r\nenv_file = '/a'"; doc.Text != want {
			t.Errorf("got %q, want %q", doc.Text, want)
		}
		if actions := doc.CodeActions(doc.Range(0, 0), "source"); len(actions) > 0 {
			t.Errorf("with nothing to fix, got %+v", actions)
		}
	})
}
