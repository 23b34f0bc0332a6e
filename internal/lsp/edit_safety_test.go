package lsp_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/pin-lsp/pin-lsp/internal/host"
	"github.com/pin-lsp/pin-lsp/internal/lsp"
	"github.com/pin-lsp/pin-lsp/internal/lsp/lsptest"
	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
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
	doc.Edit(lsptest.TextEdit{Range: doc.Range(0, len(byteOrderMark))})
	wantCodes(t, doc.Diagnostics())

	// VS Code hides both.
	c.Write("both/harness.toml", byteOrderMark+byteOrderMark+"\n"+pinned)
	wantCodes(t, c.Open("both/harness.toml", "\n"+pinned).Diagnostics(), "toml-syntax")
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

func TestRenameInACopyLeavesTheInstalledFilesAlone(t *testing.T) {
	const installed = ".config/harness/harness.d"
	home := t.TempDir()
	backend := lsptest.Hosted(lsp.Host{
		Files: host.NewFiles(), Directories: host.Directories{}, Env: pincore.Env{Home: host.Slash(home)},
	})
	c := lsptest.Start(t, backend)
	c.Dir = home
	main := strings.Replace(mainFile, "extra", "~/"+installed, 1)
	c.Write("repo/.git/HEAD", "")
	c.Write("repo/harness/harness.toml", main)
	c.Write(installed+"/pair.toml", dropIn)
	doc := c.Open("repo/harness/harness.toml", main)
	wantCodes(t, doc.Diagnostics())
	for _, folder := range []string{"repo", ""} {
		added := []object{{"uri": c.URI(folder)}}
		c.Notify("workspace/didChangeWorkspaceFolders", object{"event": object{"added": added}})
		rename := doc.At(doc.Find("pair"), object{"newName": "other"})
		wantError(t, c.Request("textDocument/rename", rename), -32803, "installed")
		edit := doc.Params(object{"harness": "pair", "key": "workdir", "value": "/srv"})
		wantError(t, c.Request("pin/edit", edit), -32803, "installed")
	}
}

func TestAnEditThatDropsAPlainModelSaysWhatItCosts(t *testing.T) {
	const head = "[harness.job]\nharness = 'claude-code'\n"
	const pinTable = "[harness.job.model_pin]\nroute = 'anthropic'\nmodel = 'claude-opus-5-5'\n"
	const plainModel = head + "prompt = 'go'\nmodel = 'opus'\n"
	pinModel := object{"key": "model_pin.model", "value": "claude-opus-5-5"}
	noModel := object{"key": "model", "value": nil}
	for _, test := range []struct {
		text    string
		changes []object
		costs   bool
	}{
		{plainModel, []object{pinModel}, true},
		{plainModel, []object{noModel, pinModel}, true},
		{plainModel + pinTable, []object{noModel}, true},
		{plainModel, []object{noModel}, false},
		{head, []object{pinModel}, false},
	} {
		c := lsptest.Start(t, lsptest.InProcess)
		doc := c.Open("harness.toml", test.text)
		c.Apply(lsptest.Ask[lsptest.WorkspaceEdit](c, "pin/edit", doc.At(0, object{"changes": test.changes})))
		told := fmt.Sprint(lsptest.Drain[object](c, "window/showMessage"))
		if strings.Contains(told, pin.NotAppliedYet) != test.costs {
			t.Errorf("%v of\n%s\nsays %s", test.changes, test.text, told)
		}
	}
	for _, text := range []string{plainModel + pinTable, head + "args = ['--model', 'opus']\n" + pinTable} {
		doc := lsptest.Start(t, lsptest.InProcess).Open("harness.toml", text)
		found := doc.Diagnostics()[0]
		contains(t, found.Message, pin.NotAppliedYet)
		contains(t, doc.CodeActions(found.Range, "quickfix")[0].Title, pin.NotAppliedYet)
	}
}
