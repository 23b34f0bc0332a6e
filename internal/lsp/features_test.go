package lsp_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/pin-lsp/pin-lsp/internal/lsp"
	"github.com/pin-lsp/pin-lsp/internal/lsp/lsptest"
	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/editor"
)

// startPlain starts a session for a client that declares no capability.
func startPlain(t *testing.T, backend lsptest.Backend) *lsptest.Client {
	t.Helper()
	c := lsptest.Connect(t, backend)
	c.Initialize(object{"capabilities": object{}})
	return c
}

func hoverOn(t *testing.T, doc *lsptest.Document, text string) *lsptest.Hover {
	t.Helper()
	hover := doc.Hover(doc.Find(text))
	if hover == nil {
		t.Fatalf("there is no hover on %q", text)
	}
	return hover
}

func TestHoverSuitsTheClient(t *testing.T) {
	lsptest.Each(t, func(t *testing.T, backend lsptest.Backend) {
		clients := map[protocol.MarkupKind]*lsptest.Client{
			"markdown": lsptest.Start(t, backend), "plaintext": startPlain(t, backend),
		}
		for kind, c := range clients {
			doc := c.Open("harness.toml", pinned)
			hover := hoverOn(t, doc, "route")
			equal(t, hover.Contents.Kind, kind)
			equal(t, doc.Slice(hover.Range), "route")
			contains(t, hover.Contents.Value, "litellm")
			equal(t, strings.Contains(hover.Contents.Value, "`"), kind == "markdown")
		}
	})
}

func TestCompletionKeepsTheCheckersOrder(t *testing.T) {
	lsptest.Each(t, func(t *testing.T, backend lsptest.Backend) {
		text := strings.ReplaceAll(strings.Replace(pinned, "deepinfra", "", 1), "\n", "\r\n")
		doc := lsptest.Start(t, backend).Open("harness.toml", text)
		cursor := doc.Find(`"]`)
		items := doc.Complete(cursor)
		checked := pincore.Check("harness.toml", doc.Text, pincore.Options{})
		want := checked.Entry.Complete(cursor, editor.CompletionOptions{})
		if len(items) <= 10 || !slices.EqualFunc(items, want, func(a lsptest.CompletionItem, b editor.Completion) bool {
			return a.Label == b.Label && a.FilterText == b.Filter
		}) {
			t.Fatalf("got %+v", items)
		}

		before := doc.Text
		doc.Edit(items[0].TextEdit)
		equal(t, doc.Text, before[:cursor]+items[0].Label+before[cursor:])
	})
}

func TestSnippetsOnlyForClientsThatHaveThem(t *testing.T) {
	lsptest.Each(t, func(t *testing.T, backend lsptest.Backend) {
		for rich, c := range map[bool]*lsptest.Client{true: lsptest.Start(t, backend), false: startPlain(t, backend)} {
			items := c.Open("harness.toml", dropIn).Complete(len(dropIn))
			equal(t, slices.ContainsFunc(items, func(item lsptest.CompletionItem) bool {
				return item.InsertTextFormat == protocol.InsertTextFormatSnippet
			}), rich)
			hasMarkdown := func(item lsptest.CompletionItem) bool { return item.Documentation.Kind == "markdown" }
			equal(t, slices.ContainsFunc(items, hasMarkdown), rich)
		}
	})
}

func TestCodeActions(t *testing.T) {
	lsptest.Each(t, func(t *testing.T, backend lsptest.Backend) {
		c := lsptest.Start(t, backend)
		doc := c.Open("harness.toml", "[harness.job]\r\nharness = \"claude-code\"\r\nprompt = \"go\"\r\n"+
			"model = \"claude-opus-5-5\"\r\n  wrokdir = \"/😀\" # kept\r\n")
		kinds := func(only ...string) (kinds []string) {
			for _, action := range doc.CodeActions(doc.Range(0, len(doc.Text)), only...) {
				kinds = append(kinds, strings.Split(action.Kind, ".")[0])
			}
			return slices.Compact(kinds)
		}
		equal(t, kinds(), []string{"quickfix", "refactor"})
		equal(t, kinds("quickfix"), []string{"quickfix"})
		equal(t, kinds("refactor"), []string{"refactor"})
		equal(t, kinds("refactor.re", "source"), nil)

		lineStart := lsptest.Range{Start: at(4, 0), End: at(4, 0)}
		equal(t, len(doc.CodeActions(lineStart, "quickfix")), 0)
		fixes := lsptest.Ask[[]lsptest.CodeAction](c, "textDocument/codeAction",
			doc.Params(object{"range": lineStart, "context": object{"diagnostics": doc.Diagnostics()}}))
		equal(t, fixes[0].Diagnostics, doc.Diagnostics())
		equal(t, fixes[0].IsPreferred, true)
		c.Apply(fixes[0].Edit)
		contains(t, doc.Text, "\r\n  workdir = \"/😀\" # kept\r\n")

		c.Apply(doc.CodeActions(doc.Range(0, len(doc.Text)), "refactor.rewrite.add-pin")[0].Edit)
		contains(t, doc.Text, "model_pin")
		wantCodes(t, doc.Diagnostics())
	})
}

func TestWeakeningFixIsNotPreferred(t *testing.T) {
	text := strings.Replace(pinned, "omp", "crush", 1) + "attest = \"full\"\n"
	doc := lsptest.Start(t, lsptest.InProcess).Open("harness.toml", text)
	wantCodes(t, doc.Diagnostics(), "pin-attest-evidence")
	fixes := doc.CodeActions(doc.Diagnostics()[0].Range, "quickfix")
	weakens := func(fix lsptest.CodeAction) bool { return strings.Contains(fix.Title, `"model"`) }
	weakening := slices.IndexFunc(fixes, weakens)
	equal(t, fixes[weakening].IsPreferred, false)
}

func TestNavigationCrossesFiles(t *testing.T) {
	lsptest.Each(t, func(t *testing.T, backend lsptest.Backend) {
		c := lsptest.Start(t, backend)
		c.Notify("pin/folder", object{"uri": c.URI("extra")})
		main, extra := c.Open("harness.toml", mainFile+pinned), c.Open("extra/pair.toml", dropIn)
		use := main.Find("pair")
		used := lsptest.Location{URI: main.URI, Range: main.Range(use, use+len("pair"))}
		declared := lsptest.Location{URI: extra.URI, Range: lsptest.Range{Start: at(0, 9), End: at(0, 13)}}

		equal(t, main.Definition(use), &declared)
		equal(t, main.Definition(0), nil)
		equal(t, extra.References(extra.Find("pair"), false), []lsptest.Location{used})
		equal(t, len(extra.References(extra.Find("pair"), true)), 2)
		equal(t, lsptest.Ask[protocol.RangeWithPlaceholder](c, "textDocument/prepareRename", main.At(use, nil)),
			protocol.RangeWithPlaceholder{Range: used.Range, Placeholder: "pair"})

		wantError(t, c.Request("textDocument/rename", main.At(use, object{"newName": "job"})), -32803, "job")
		c.Apply(lsptest.Ask[lsptest.WorkspaceEdit](c, "textDocument/rename", main.At(use, object{"newName": "duo"})))
		contains(t, main.Text, `["duo"]`)
		contains(t, extra.Text, "[harness.duo]")
		wantCodes(t, main.Diagnostics())
	})
}

func TestSymbols(t *testing.T) {
	lsptest.Each(t, func(t *testing.T, backend lsptest.Backend) {
		c := lsptest.Start(t, backend)
		doc := c.Open("harness.toml", pinned)
		tree := lsptest.Ask[[]protocol.DocumentSymbol](c, "textDocument/documentSymbol", doc.Params(nil))
		equal(t, len(tree), 1)
		equal(t, doc.Slice(tree[0].SelectionRange), "job")
		contains(t, doc.Slice(tree[0].Children[0].Range), "deepinfra")

		c = startPlain(t, backend)
		doc = c.Open("harness.toml", mainFile+pinned)
		flat := lsptest.Ask[[]protocol.SymbolInformation](c, "textDocument/documentSymbol", doc.Params(nil))
		equal(t, flat[len(flat)-1].Location.URI, doc.URI)
		equal(t, flat[len(flat)-1].ContainerName, &tree[0].Name)

		extra := c.Open("extra/pair.toml", dropIn)
		found := lsptest.Ask[[]protocol.SymbolInformation](c, "workspace/symbol", object{"query": "PaiR"})
		equal(t, len(found), 1)
		equal(t, found[0].Location.URI, extra.URI)
	})
}

func TestFoldsAndLinks(t *testing.T) {
	lsptest.Each(t, func(t *testing.T, backend lsptest.Backend) {
		c := lsptest.Start(t, backend)
		c.Write("a b/prompts/job.md", "Tidy up.")
		doc := c.Open("a b/harness.toml", prompted+"\n"+dropIn)
		equal(t, lsptest.Ask[[]protocol.FoldingRange](c, "textDocument/foldingRange", doc.Params(nil)),
			[]protocol.FoldingRange{{StartLine: 0, EndLine: 2}, {StartLine: 4, EndLine: 5}})

		links := lsptest.Ask[[]protocol.DocumentLink](c, "textDocument/documentLink", doc.Params(nil))
		equal(t, *links[0].Target, c.URI("a b/prompts/job.md"))
		contains(t, doc.Slice(links[0].Range), "prompts/job.md")

		untitled := c.OpenURI("untitled:Untitled-1", prompted)
		equal(t, string(c.Request("textDocument/documentLink", untitled.Params(nil)).Result), "[]")
	})
}

func TestSemanticTokens(t *testing.T) {
	lsptest.Each(t, func(t *testing.T, backend lsptest.Backend) {
		c := lsptest.Connect(t, backend)
		legend := c.Initialize(object{})["semanticTokensProvider"].(object)["legend"].(object)["tokenTypes"].([]any)
		doc := c.Open("harness.toml", "[harness.job]\nharness = \"pi\"\nprompt_template = \"😀 {{run.id}}\"\n")
		decode := func(method string, more object) (tokens []string) {
			var start lsptest.Position
			for token := range slices.Chunk(lsptest.Ask[protocol.SemanticTokens](c, method, doc.Params(more)).Data, 5) {
				if token[0] > 0 {
					start = at(start.Line+token[0], 0)
				}
				start.Character += token[1]
				text := doc.Slice(lsptest.Range{Start: start, End: at(start.Line, start.Character+token[2])})
				tokens = append(tokens, legend[token[3]].(string)+" "+strings.Trim(text, `"{}`))
			}
			return tokens
		}
		equal(t, decode("textDocument/semanticTokens/full", nil),
			[]string{
				"namespace harness", "class job", "property harness", "enumMember pi",
				"property prompt_template", "variable run.id",
			})
		reversed := lsptest.Range{Start: at(2, 0), End: at(1, 0)}
		equal(t, decode("textDocument/semanticTokens/range", object{"range": reversed}),
			[]string{"property harness", "enumMember pi"})
	})
}

func hintLabels(c *lsptest.Client, doc *lsptest.Document) (labels string) {
	params := doc.Params(object{"range": doc.Range(0, len(doc.Text))})
	for _, hint := range lsptest.Ask[[]lsptest.InlayHint](c, "textDocument/inlayHint", params) {
		labels += hint.Label + "\n"
	}
	return labels
}

const nightly = "[harness.job]\nharness = \"pi\"\nprompt = \"go\"\nschedule = \"0 3 * * *\"\n"

func TestHintsAndTimeZone(t *testing.T) {
	lsptest.Each(t, func(t *testing.T, backend lsptest.Backend) {
		c := lsptest.Connect(t, backend)
		c.Initialize(object{"initializationOptions": object{"timeZone": "Asia/Tokyo"}})
		contains(t, hintLabels(c, c.Open("a.toml", pinned)), "route=openrouter")
		doc := c.Open("b.toml", nightly)
		contains(t, hoverOn(t, doc, "0 3").Contents.Value, "Tokyo")
	})
}

func TestNextFiringFollowsTheClock(t *testing.T) {
	now := lsptest.Today()
	c := lsptest.Start(t, lsptest.Hosted(lsp.Host{Now: func() time.Time { return now }}))
	doc := c.Open("harness.toml", nightly)
	before := hoverOn(t, doc, "0 3").Contents.Value
	now = now.AddDate(0, 0, 10)
	c.Received = nil
	if after := hoverOn(t, doc, "0 3").Contents.Value; after == before {
		t.Errorf("ten days on, the hover still says\n%s", after)
	}
	equal(t, c.Received, nil)
}
