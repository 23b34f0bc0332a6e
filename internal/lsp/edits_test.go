package lsp_test

import (
	"maps"
	"strings"
	"testing"

	"github.com/pin-lsp/pin-lsp/internal/lsp/lsptest"
)

type versionedEdit struct {
	Changes         map[string]any
	DocumentChanges []struct {
		TextDocument struct {
			URI     string
			Version *int
		}
		Edits []lsptest.TextEdit
	}
}

// startWith starts the binary for a full-featured editor that has more abilities in its workspace.
func startWith(t *testing.T, workspace object) *lsptest.Client {
	c := lsptest.Connect(t, lsptest.Stdio)
	capabilities := lsptest.Capabilities()
	maps.Copy(capabilities["workspace"].(object), workspace)
	c.Initialize(object{"capabilities": capabilities})
	return c
}

func renamePair(doc *lsptest.Document) object {
	return doc.At(doc.Find("pair"), object{"newName": "duo"})
}

func wantRenameRefused(t *testing.T, c *lsptest.Client, doc *lsptest.Document, reason string) {
	t.Helper()
	wantError(t, c.Request("textDocument/rename", renamePair(doc)), -32803, reason)
}

func TestEditsNameTheirVersion(t *testing.T) {
	c := startWith(t, object{"workspaceEdit": object{"documentChanges": true}})
	c.Write("extra/pair.toml", dropIn)
	main := c.Open("harness.toml", mainFile)
	main.SetText(mainFile + "[harness.own]\nharness = \"pi\"\nwrokdir = \"/\"\n")

	renamed := lsptest.Ask[versionedEdit](c, "textDocument/rename", renamePair(main))
	equal(t, renamed.DocumentChanges[0].TextDocument.URI, c.URI("extra/pair.toml"))
	equal(t, renamed.DocumentChanges[0].TextDocument.Version, nil)

	everywhere := main.Params(object{"range": main.Range(0, len(main.Text))})
	for _, edit := range []versionedEdit{
		renamed,
		lsptest.Ask[[]struct{ Edit versionedEdit }](c, "textDocument/codeAction", everywhere)[0].Edit,
		lsptest.Ask[versionedEdit](c, "pin/declareScope", main.Params(object{"scope": "global"})),
		lsptest.Ask[versionedEdit](c, "pin/edit", main.Params(object{"harness": "own", "key": "prompt", "value": "x"})),
	} {
		equal(t, edit.Changes, nil)
		last := edit.DocumentChanges[len(edit.DocumentChanges)-1].TextDocument
		equal(t, last.URI, main.URI)
		equal(t, last.Version, &main.Version)
	}
}

func TestEditsFollowAnUnwatchedChange(t *testing.T) {
	c := lsptest.Start(t, lsptest.Stdio)
	c.Write("extra/pair.toml", dropIn)
	main, pair := c.Open("harness.toml", mainFile), c.URI("extra/pair.toml")

	c.Write("extra/pair.toml", "# a comment that a rename must keep\n"+dropIn)
	edit := lsptest.Ask[lsptest.WorkspaceEdit](c, "textDocument/rename", renamePair(main))
	equal(t, edit.Changes[pair][0].Range, lsptest.Range{Start: at(1, 9), End: at(1, 13)})

	c.Write("extra/pair.toml", "\n\n\n"+dropIn)
	change := object{"harness": "pair", "key": "harness", "value": "pi"}
	edit = lsptest.Ask[lsptest.WorkspaceEdit](c, "pin/edit", main.Params(change))
	equal(t, edit.Changes[pair][0].Range.Start.Line, 4)

	c.Write("extra/new.toml", strings.Replace(dropIn, "pair", "duo", 1))
	wantRenameRefused(t, c, main, "taken")
}

func TestRenameWaitsForABufferToBeReloaded(t *testing.T) {
	c := lsptest.Start(t, lsptest.Stdio)
	main, pair := openPair(c)
	changed := mainFile + "[profile.night]\nharnesses = [\"pair\"]\n"
	c.Write("harness.toml", changed)
	wantRenameRefused(t, c, pair, "harness.toml has changed on disk")

	main.SetText(changed)
	equal(t, len(lsptest.Ask[lsptest.WorkspaceEdit](c, "textDocument/rename", renamePair(pair)).Changes[main.URI]), 2)
}

func TestRenameNeedsTheWholeConfig(t *testing.T) {
	lsptest.Each(t, func(t *testing.T, backend lsptest.Backend) {
		c := lsptest.Start(t, backend)
		wantRenameRefused(t, c, c.Open("lost/harness.d/pair.toml", dropIn), "out of sight")
		wantRenameRefused(t, c, c.Open("lone.toml", "# pin-lsp: scope=drop-in\n"+dropIn), "out of sight")
		wantRenameRefused(t, c, c.OpenURI("vscode-vfs://github/me/harness.toml", mainFile+dropIn), "out of sight")
	})
}

func TestRenameRefusesWhereASyntaxErrorMayHideAUse(t *testing.T) {
	c := lsptest.Start(t, lsptest.Stdio)
	main, pair := openPair(c)
	for _, broken := range []string{
		"[profile.night]\nharnesses = [\"pair\"\n",
		"[profile.night]\nharnesses [\"pair\"]\n",
		"[profile.night]\nharneses = [\"pair\"\n",
		"[profile.night]\nharnesses = [\"x\"]\n  \"pair\",\n]\n",
		"description = \"\"\"\n[profile.night]\nharnesses = [\"pair\"]\n[profile.z]\ndescription = \"\"\"z\"\"\"\n",
	} {
		main.SetText(mainFile + broken)
		response := c.Request("textDocument/rename", renamePair(pair))
		// Where the parser can read on past the error, the rename is whole.
		if strings.Count(string(response.Result), "duo") != 3 {
			wantError(t, response, -32803, "syntax error")
		}
	}
	main.SetText(mainFile + "# pair\ndescription = \"repair\n")
	equal(t, len(lsptest.Ask[lsptest.WorkspaceEdit](c, "textDocument/rename", renamePair(pair)).Changes), 2)
}

func TestRenameRefusesADropInOfTwoConfigs(t *testing.T) {
	c := lsptest.StartInFolder(t, lsptest.Stdio, texts{
		"laptop.toml": mainFile, "server.toml": mainFile, "extra/pair.toml": dropIn,
	})
	wantRenameRefused(t, c, c.Open("laptop.toml", mainFile), "server.toml")
}

func TestRenameIsWholeWithoutCheckFiles(t *testing.T) {
	c := lsptest.Start(t, lsptest.Stdio)
	configure(c, object{"checkFiles": false})
	c.Write("harness.toml", mainFile)
	pair := c.Open("extra/pair.toml", dropIn)
	equal(t, len(lsptest.Ask[lsptest.WorkspaceEdit](c, "textDocument/rename", renamePair(pair)).Changes), 2)
}
