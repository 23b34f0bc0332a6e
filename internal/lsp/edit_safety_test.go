package lsp_test

import (
	"strings"
	"testing"

	"github.com/pin-lsp/pin-lsp/internal/lsp/lsptest"
)

const byteOrderMark = "\uFEFF"

func TestNoEditWritesASecondByteOrderMark(t *testing.T) {
	const text = "[harness.job]\nharness='pi'\nWorkDir = '/srv'\n"
	for title, edit := range map[string]func(c *lsptest.Client, doc *lsptest.Document){
		"fix all": func(c *lsptest.Client, doc *lsptest.Document) {
			c.Apply(doc.CodeActions(doc.Range(0, 0), "source.fixAll")[0].Edit)
		},
		"a quick fix": func(c *lsptest.Client, doc *lsptest.Document) {
			c.Apply(doc.CodeActions(doc.Range(0, doc.Find("job")), "quickfix")[0].Edit)
		},
		"format": func(c *lsptest.Client, doc *lsptest.Document) {
			doc.Edit(lsptest.Ask[[]lsptest.TextEdit](c, "textDocument/formatting", doc.Params(nil))...)
		},
		"rename": func(c *lsptest.Client, doc *lsptest.Document) {
			params := doc.At(doc.Find("job"), object{"newName": "other"})
			c.Apply(lsptest.Ask[lsptest.WorkspaceEdit](c, "textDocument/rename", params))
		},
		"a key": func(c *lsptest.Client, doc *lsptest.Document) {
			params := doc.At(doc.Find("job"), object{"key": "harness", "value": nil})
			c.Apply(lsptest.Ask[lsptest.WorkspaceEdit](c, "pin/edit", params))
		},
		"the scope": func(c *lsptest.Client, doc *lsptest.Document) {
			c.Apply(lsptest.Ask[lsptest.WorkspaceEdit](c, "pin/declareScope", doc.Params(object{"scope": "global"})))
		},
	} {
		// Most editors hide the mark, and some send it.
		for _, sent := range []string{"", byteOrderMark} {
			c := lsptest.Start(t, lsptest.InProcess)
			c.Write("harness.toml", byteOrderMark+text)
			doc := c.Open("harness.toml", sent+text)
			edit(c, doc)
			rest, hasMark := strings.CutPrefix(doc.Text, sent)
			if !hasMark || rest == text || strings.Contains(rest, byteOrderMark) {
				t.Errorf("%s gave %q", title, doc.Text)
			}
		}
	}
}

func TestASecondByteOrderMarkIsAnError(t *testing.T) {
	c := lsptest.Start(t, lsptest.InProcess)
	c.Write("harness.toml", byteOrderMark+byteOrderMark+"\n"+pinned)
	doc := c.Open("harness.toml", byteOrderMark+"\n"+pinned)
	wantCodes(t, doc.Diagnostics(), "toml-syntax")
	doc.SetText("\n" + pinned)
	wantCodes(t, doc.Diagnostics())
}

func TestRenameStaysInsideTheTree(t *testing.T) {
	for _, dropIns := range []string{"../elsewhere", "linked"} {
		c := lsptest.Start(t, lsptest.InProcess)
		main := strings.Replace(mainFile, "extra", dropIns, 1)
		c.Write("repo/harness/harness.toml", main)
		c.Write("repo/elsewhere/pair.toml", dropIn)
		symlink(t, "../elsewhere", c.Path("repo/harness/linked"))
		doc := c.Open("repo/harness/harness.toml", main)
		params := doc.At(doc.Find("pair"), object{"newName": "other"})
		wantError(t, c.Request("textDocument/rename", params), -32803, "elsewhere/pair.toml lies outside")

		added := []object{{"uri": c.URI("repo")}}
		c.Notify("workspace/didChangeWorkspaceFolders", object{"event": object{"added": added}})
		equal(t, len(lsptest.Ask[lsptest.WorkspaceEdit](c, "textDocument/rename", params).Changes), 2)
	}
}

func TestAHarnessThatGetsNoPinIsToldWhy(t *testing.T) {
	for _, test := range []struct{ name, keys, settings, want string }{
		{"harness.toml", "harness = 'codex'", "", "use another client"},
		{"harness.toml", "harness = 'claude-cod'", "", "names no client"},
		{"harness.toml", "harnes = 'pi'", "", "harness key is missing"},
		{"harness.toml", "harness = 'pi'\nmodel_pni.route = 'openrouter'", "", "misspelt"},
		{"harness.toml", "harness = 'pi'", "[policy]\nroutes = ['anthropic']", "the policy allows no"},
		{"harness.toml.tmpl", "harness = 'pi'\nmodel = '{{ .model }}'", "", "the template decides"},
	} {
		c := lsptest.Connect(t, lsptest.InProcess)
		actions := object{"disabledSupport": true, "codeActionLiteralSupport": object{}}
		c.Initialize(object{"capabilities": object{"textDocument": object{"codeAction": actions}}})
		c.Write("pin-lsp.toml", test.settings)
		doc := c.Open(test.name, "[harness.job]\nprompt = 'go'\n"+test.keys+"\n")
		context := object{"only": []string{"refactor.rewrite.add-pin"}}
		params := doc.Params(object{"range": doc.Range(0, 0), "context": context})
		offered := lsptest.Ask[[]struct{ Disabled struct{ Reason string } }](c, "textDocument/codeAction", params)
		equal(t, len(offered), 1)
		contains(t, offered[0].Disabled.Reason, test.want)
	}
}
