package lsp_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/pin-lsp/pin-lsp/internal/lsp/lsptest"
	"github.com/pin-lsp/pin-lsp/internal/sample"
	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/files"
)

func TestEveryChangeIsPublishedWithItsVersion(t *testing.T) {
	lsptest.Each(t, func(t *testing.T, backend lsptest.Backend) {
		c := lsptest.Start(t, backend)
		doc := c.Open("harness.toml", badRoute())
		found := doc.Diagnostics()
		wantCodes(t, found, "invalid-value")
		equal(t, doc.Slice(found[0].Range), `"nowhere"`)
		equal(t, found[0].Source, "pin-lsp")
		equal(t, found[0].Severity, 1)
		contains(t, found[0].Message, "openrouter")

		doc.Replace("nowhere", "openrouter")
		doc.Replace("docs", "tests")
		doc.SetText(badRoute())
		doc.Close()
		none := []lsptest.Diagnostic{}
		equal(t, c.Publications(), []lsptest.Publication{
			{URI: doc.URI, Version: new(1), Diagnostics: found},
			{URI: doc.URI, Version: new(2), Diagnostics: none},
			{URI: doc.URI, Version: new(3), Diagnostics: none},
			{URI: doc.URI, Version: new(4), Diagnostics: found},
			{URI: doc.URI, Diagnostics: none},
		})
	})
}

func TestColumnsCountUTF16(t *testing.T) {
	const line = `model_pin = { model = "😀日本語", route = "nowhere" }`
	lsptest.Each(t, func(t *testing.T, backend lsptest.Backend) {
		c := lsptest.Start(t, backend)
		for _, form := range []struct{ start, lineEnd string }{{"", "\n"}, {"", "\r\n"}, {"\uFEFF", "\r\n"}} {
			lines := []string{"[harness.a]", `harness = "pi"`, line}
			doc := c.Open("harness.toml", form.start+strings.Join(lines, form.lineEnd))
			want := lsptest.Range{Start: at(2, 39), End: at(2, 48)}
			if !slices.ContainsFunc(doc.Diagnostics(), func(d lsptest.Diagnostic) bool { return d.Range == want }) {
				t.Fatalf("%q: nothing at %v in %+v", form, want, doc.Diagnostics())
			}
		}
	})
}

func TestHiddenByteOrderMarkCounts(t *testing.T) {
	lsptest.EachWithDisk(t, func(t *testing.T, backend lsptest.Backend) {
		c := lsptest.Start(t, backend)
		c.Write("harness.toml", "\uFEFF"+dropIn)
		doc := c.Open("harness.toml", dropIn)
		equal(t, len(doc.Diagnostics()), 1)
		equal(t, doc.Diagnostics()[0].Range.Start, at(0, 0))
		c.Apply(doc.CodeActions(doc.Diagnostics()[0].Range, "quickfix")[0].Edit)
		wantCodes(t, doc.Diagnostics())

		doc.SetText(dropIn)
		equal(t, len(doc.Diagnostics()), 1)
		c.Write("harness.toml", dropIn)
		c.Notify("textDocument/didSave", doc.Params(nil))
		wantCodes(t, doc.Diagnostics())
	})
}

func TestTypingALine(t *testing.T) {
	lsptest.Each(t, func(t *testing.T, backend lsptest.Backend) {
		doc := lsptest.Start(t, backend).Open("harness.toml", dropIn+"prompt = \"go\"\nschedule = \"0 3 * * *\"\n")
		for _, r := range "max_cost_usd = 0.5" {
			doc.Edit(lsptest.TextEdit{Range: doc.Range(len(doc.Text), len(doc.Text)), NewText: string(r)})
			if strings.HasSuffix(doc.Text, "0.") {
				wantCodes(t, doc.Diagnostics(), "toml-syntax")
			}
		}
		wantCodes(t, doc.Diagnostics())
	})
}

func TestDuplicateKeyHasAPosition(t *testing.T) {
	lsptest.Each(t, func(t *testing.T, backend lsptest.Backend) {
		doc := lsptest.Start(t, backend).Open("harness.toml", dropIn+`harness = "pi"`)
		wantCodes(t, doc.Diagnostics(), "toml-syntax")
		equal(t, doc.Diagnostics()[0].Range.Start, at(2, 0))
	})
}

func TestStrayPositionsAreClamped(t *testing.T) {
	lsptest.Each(t, func(t *testing.T, backend lsptest.Backend) {
		doc := lsptest.Start(t, backend).Open("harness.toml", strings.ReplaceAll(pinned, "\n", "\r\n"))
		change := func(start, end lsptest.Position, text string) {
			doc.Change("", object{"range": lsptest.Range{Start: start, End: end}, "text": text})
		}
		change(at(5, 999), at(5, 8), `"nowhere"`)
		wantCodes(t, doc.Diagnostics(), "invalid-value")
		equal(t, doc.Diagnostics()[0].Range, lsptest.Range{Start: at(5, 8), End: at(5, 17)})

		change(at(math.MaxUint32, math.MaxUint32), at(99, 0), "!")
		wantCodes(t, doc.Diagnostics(), "invalid-value", "toml-syntax")
		equal(t, doc.Diagnostics()[1].Range.Start.Line, 8)
	})
}

func TestUnopenedDocument(t *testing.T) {
	lsptest.Each(t, func(t *testing.T, backend lsptest.Backend) {
		c := lsptest.Start(t, backend)
		doc := c.Open("harness.toml", pinned)
		doc.Close()
		c.Received = nil
		doc.SetText(badRoute())
		doc.Close()
		wantPublished(t, c)
		wantSilence(t, c, doc)
		wantWorking(t, c)
	})
}

func TestOtherToolsFilesGetNothing(t *testing.T) {
	lsptest.Each(t, func(t *testing.T, backend lsptest.Backend) {
		c := lsptest.Start(t, backend)
		c.Received = nil
		for name, text := range map[string]string{
			"Cargo.toml":   "[package]\nname = \"x\"\nbroken = \n",
			"harness.toml": "[harness]\ntimeout = 3\n[project]\nname = \"x\"\n",
		} {
			doc := c.Open(name, text)
			doc.Replace("x", "y")
			wantSilence(t, c, doc)
			equal(t, doc.Complete(len(doc.Text)), nil)
			doc.Close()
		}
		equal(t, c.Received, nil)
	})
}

func TestUndecidedFileGetsOnlyCompletion(t *testing.T) {
	lsptest.Each(t, func(t *testing.T, backend lsptest.Backend) {
		c := lsptest.Start(t, backend)
		doc := c.Open("harness.toml", "\n")
		wantPublished(t, c)
		wantSilence(t, c, doc)
		if len(doc.Complete(1)) == 0 {
			t.Error("no table is offered")
		}

		doc.SetText(badRoute())
		wantCodes(t, doc.Diagnostics(), "invalid-value")
		doc.SetText("")
		wantCodes(t, doc.Diagnostics())
	})
}

// A search of the folder reports these, so the editor must too.
func TestAFileWithTheUsualNameKeepsItsErrorsWhenOpened(t *testing.T) {
	lsptest.Each(t, func(t *testing.T, backend lsptest.Backend) {
		c := lsptest.Start(t, backend)
		wantCodes(t, c.Open("harness/harness.toml", "[server]\nharness_dir = \"harness.d\"\n").Diagnostics(), "unknown-key")
		wantCodes(t, c.Open("b/harness.toml", "[").Diagnostics(), "toml-syntax")
		wantCodes(t, c.Open("c/harness.d/a.toml", "'''\n").Diagnostics(), "toml-syntax")
	})
}

var documentMethods = []string{
	"hover", "codeAction", "definition", "references", "prepareRename", "rename", "documentSymbol",
	"foldingRange", "documentLink", "semanticTokens/full", "semanticTokens/range", "inlayHint",
}

func wantSilence(t *testing.T, c *lsptest.Client, doc *lsptest.Document) {
	t.Helper()
	for _, method := range documentMethods {
		params := doc.At(1, object{"range": doc.Range(0, len(doc.Text)), "newName": "z"})
		response := c.Request("textDocument/"+method, params)
		if string(response.Result) != "null" {
			t.Errorf("%s answered %s %v", method, response.Result, response.Error)
		}
	}
	equal(t, string(c.Request("workspace/symbol", object{"query": ""}).Result), "[]")
}

func TestLimits(t *testing.T) {
	lsptest.Each(t, func(t *testing.T, backend lsptest.Backend) {
		c := lsptest.Start(t, backend)
		found := c.Open("many.toml", sample.Errors(pincore.MaxDiagnostics/2+3)).Diagnostics()
		equal(t, len(found), pincore.MaxDiagnostics+1)
		contains(t, found[pincore.MaxDiagnostics].Message, "6 more")

		large, deep := pinned+strings.Repeat("#", files.MaxSize), dropIn+"args = "+strings.Repeat("[", 100_000)
		wantCodes(t, c.Open("large/harness.toml", large).Diagnostics(), "limit-exceeded")
		wantCodes(t, c.Open("deep/harness.toml", deep).Diagnostics(), "limit-exceeded")
	})
}

// editorBuffer keeps text as editors do, in UTF-16, and shares no code with the server.
type editorBuffer []uint16

func (b editorBuffer) String() string { return string(utf16.Decode(b)) }

// stop returns the position of the first place at or after i that a cursor can be in.
func (b editorBuffer) stop(i int) (int, lsptest.Position) {
	i = min(i, len(b))
	if i > 0 && i < len(b) && (b[i]&0xFC00 == 0xDC00 || b[i-1] == '\r' && b[i] == '\n') {
		i++
	}
	var p lsptest.Position
	for j, unit := range b[:i] {
		p.Character++
		if unit == '\n' || unit == '\r' && (j+1 == len(b) || b[j+1] != '\n') {
			p = at(p.Line+1, 0)
		}
	}
	return i, p
}

func TestEditsEndWhereOpeningWould(t *testing.T) {
	pieces := []string{
		"", "\n", "\r\n", "\r", `"`, "😀", "日本", " ", "#", "[", "]", "=", "x", "\nroute = \"nowhere\"\n", dropIn,
	}
	lsptest.Each(t, func(t *testing.T, backend lsptest.Backend) {
		random := rand.New(rand.NewPCG(3, 4))
		typing, opening := lsptest.Start(t, backend), lsptest.Start(t, backend)
		for range 25 {
			const uri = "untitled:Untitled-1"
			buffer := editorBuffer(utf16.Encode([]rune(sample.Config(3))))
			doc := typing.OpenURI(uri, buffer.String())
			for range 1 + random.IntN(12) {
				var changes []object
				for range 1 + random.IntN(3) {
					start, from := buffer.stop(random.IntN(len(buffer) + 1))
					end, to := buffer.stop(start + random.IntN(2)*random.IntN(30))
					text := pieces[random.IntN(len(pieces))]
					buffer = slices.Replace(buffer, start, end, utf16.Encode([]rune(text))...)
					changes = append(changes, object{"range": lsptest.Range{Start: from, End: to}, "text": text})
				}
				doc.Change(buffer.String(), changes...)
			}
			equal(t, doc.Diagnostics(), opening.OpenURI(uri, doc.Text).Diagnostics())
		}
	})
}
