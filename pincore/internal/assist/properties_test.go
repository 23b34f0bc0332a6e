package assist_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/editor"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// otherForms has the ways of writing that the examples do not use.
const otherForms = `[budget]
prices."a/é" = { input_per_mtok = 1 } # 日本語
[harness.'😀']
harness = 'crush'
model_pin = { route = "litellm", providers = [ 'x', ] }
[bare]
harness = "pi"
prompt_template = """
é {{run.id?}}"""
model_pin.route = "openrouter"
model_pin.providers = [
  "venice" # é
]
[[server.key]]
`

func check(text string) *pincore.File {
	now := time.Date(2026, time.December, 1, 12, 0, 0, 0, time.UTC)
	return pincore.Check("/harness/harness.toml", text, pincore.Options{Now: now}).Entry
}

func examples(tb testing.TB) []string {
	top, _ := filepath.Glob("../../../testdata/examples/*/*.toml")
	nested, _ := filepath.Glob("../../../testdata/examples/*/*/*.toml")
	if len(top) == 0 || len(nested) == 0 {
		tb.Fatal("the examples are missing")
	}
	texts := []string{otherForms}
	for _, path := range append(top, nested...) {
		text, err := os.ReadFile(path)
		if err != nil {
			tb.Fatal(err)
		}
		texts = append(texts, string(text))
	}
	return texts
}

func withCRLF(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") }

// foreign saves a text as an editor on Windows might, with wide characters in it.
func foreign(text string) string {
	return syntax.BOM + withCRLF(strings.ReplaceAll(text, "er", "é😀"))
}

// probe asks a file everything, and checks the ranges in the answers.
type probe struct {
	*testing.T
	*pincore.File
}

func (p probe) fail(offset int, format string, args ...any) {
	p.Helper()
	p.Fatalf("at %d of %q: %s", offset, p.Text, fmt.Sprintf(format, args...))
}

func (p probe) inBounds(offset int, what string, r diag.Range) {
	for _, end := range [...]int{r.Start, r.End} {
		if r.Start < 0 || r.Start > r.End || r.End > len(p.Text) ||
			end > 0 && end < len(p.Text) && (!utf8.RuneStart(p.Text[end]) || p.Text[end-1:end+1] == "\r\n") {
			p.fail(offset, "%s has the range %v", what, r)
		}
	}
}

func (p probe) apart(offset int, what string, edits []diag.Edit) {
	for i, edit := range edits {
		p.inBounds(offset, what, edit.Range)
		for _, other := range edits[:i] {
			if edit.Range.Start < other.Range.End && other.Range.Start < edit.Range.End {
				p.fail(offset, "the edits of %s overlap: %v", what, edits)
			}
		}
	}
}

func (p probe) at(offset int) {
	if hover, ok := p.Hover(offset, editor.Markup(offset%2)); ok {
		p.inBounds(offset, "the hover", hover.Range)
	}
	var last diag.Range
	for i, item := range p.Complete(offset, editor.CompletionOptions{Snippets: offset%2 == 0}) {
		if i > 0 && item.Edit.Range == last && item.Also == nil {
			continue
		}
		last = item.Edit.Range
		p.apart(offset, item.Label, append(item.Also, item.Edit))
		if !last.Contains(offset) || strings.Contains(p.Text[last.Start:last.End], "\n") {
			p.fail(offset, "%s replaces %v", item.Label, last)
		}
	}
	if at, _, ok := p.NameAt(offset); ok {
		p.inBounds(offset, "the name", at)
		for _, use := range p.References(offset, true) {
			p.inBounds(offset, "a reference", use.Range)
		}
		edits, _ := p.Rename(offset, "it's new")
		p.apart(offset, "the rename", edits[p.Path])
	}
}

func encloses(outer, inner diag.Range) bool {
	return outer.Contains(inner.Start) && outer.Contains(inner.End)
}

func (p probe) whole() {
	everything := diag.Range{End: len(p.Text)}
	var symbols func(list []editor.Symbol, within diag.Range)
	symbols = func(list []editor.Symbol, within diag.Range) {
		for _, s := range list {
			p.inBounds(0, s.Name, s.Range)
			p.inBounds(0, s.Name, s.NameRange)
			if strings.TrimSpace(s.Name) == "" || !encloses(within, s.Range) || !encloses(s.Range, s.NameRange) {
				p.fail(0, "the symbol %+v is not named, or not within %v", s, within)
			}
			for _, action := range p.Actions(s.Range) {
				p.apart(s.Range.Start, action.Title, action.Edits)
			}
			symbols(s.Children, s.Range)
		}
	}
	symbols(p.Symbols(), everything)
	for _, fold := range p.Folds() {
		p.inBounds(0, "a fold", fold)
	}
	for _, link := range p.Links() {
		p.inBounds(0, "a link", link.Range)
	}
	for _, hint := range p.Hints(everything) {
		p.inBounds(0, "a hint", diag.Range{Start: hint.Offset, End: hint.Offset})
	}
	done := 0
	for _, token := range p.Tokens() {
		p.inBounds(0, "a token", token.Range)
		if token.Range.Start < done || strings.Contains(p.Text[token.Range.Start:token.Range.End], "\n") {
			p.fail(0, "the token %v overlaps another, or spans lines", token)
		}
		done = token.Range.End
	}
}

// Offsets far above the cut take turns, since the cut hardly changes their answers.
func TestEveryOffsetOfEveryPrefix(t *testing.T) {
	const near, turns = 80, 16
	texts := examples(t)
	for _, text := range append(texts, foreign(texts[0]), foreign(texts[len(texts)-1]), foreign(texts[len(texts)-2])) {
		t.Run("", func(t *testing.T) {
			t.Parallel()
			for end := range text + " " {
				p := probe{t, check(text[:end])}
				p.whole()
				for offset := -1; offset <= end+1; offset++ {
					if end-offset < near || (end-offset)%turns == 0 {
						p.at(offset)
					}
				}
			}
		})
	}
}

// snippetPart matches an escape, a tab stop or a choice, and captures the text that it starts as.
var snippetPart = regexp.MustCompile(`\\([$\\])|\$\{\d+(?::([^}]*)|\|([^,|]*)[^|]*\|)?\}`)

// results applies the proposals at offset, of a long list only the ends. It checks that
// snippets start out as the text that an editor without them gets.
func (p probe) results(offset int) map[string]string {
	const enough = 20
	plain := p.Complete(offset, editor.CompletionOptions{})
	rich := p.Complete(offset, editor.CompletionOptions{Snippets: true})
	texts := map[string]string{}
	for i, item := range plain {
		if len(plain) > 3*enough && i > 0 && i < len(plain)-1 {
			continue
		}
		got := rich[i].Edit.Text
		if rich[i].Snippet {
			got = snippetPart.ReplaceAllString(got, "$1$2$3")
		}
		if got != item.Edit.Text {
			p.fail(offset, "%s is %q as a snippet, and else %q", item.Label, got, item.Edit.Text)
		}
		if _, repeated := texts[item.Label]; repeated {
			p.fail(offset, "%s is offered twice", item.Label)
		}
		texts[item.Label] = diag.Apply(p.Text, append(item.Also, item.Edit))
	}
	return texts
}

func comments(tree *syntax.Tree) (texts []string) {
	for _, comment := range tree.Comments {
		texts = append(texts, tree.Slice(comment))
	}
	return texts
}

func TestCompletionKeepsTextValid(t *testing.T) {
	for _, text := range append(examples(t), withCRLF(otherForms)) {
		p, before := probe{t, check(text)}, syntax.Parse(text)
		for offset := range text + " " {
			for label, result := range p.results(offset) {
				after := syntax.Parse(result)
				if len(after.Errors) > 0 || !slices.Equal(comments(after), comments(before)) {
					p.fail(offset, "%s gives %q", label, result)
				}
			}
		}
	}
}

// A line that is typed up to the cursor is valid once any proposal is taken.
func TestCompletionFinishesAHalfTypedLine(t *testing.T) {
	for _, text := range append(examples(t), withCRLF(otherForms)) {
		whole := syntax.Parse(text)
		for offset := range text {
			lineEnd := whole.LineEnd(offset)
			inMultiline := slices.ContainsFunc(whole.Multiline, func(r diag.Range) bool { return r.Contains(lineEnd) })
			if header := whole.HeaderAt(offset); inMultiline || header != nil && header.Range.Start == offset {
				continue
			}
			p := probe{t, check(text[:offset] + text[lineEnd:])}
			for label, result := range p.results(offset) {
				if after := syntax.Parse(result); len(after.Errors) > 0 {
					p.fail(offset, "%s gives %q: %s", label, result, after.Errors[0].Message)
				}
			}
		}
	}
}

func TestCompletionAddsNoErrorWhereACharacterIsMissing(t *testing.T) {
	for _, text := range examples(t) {
		for offset, missing := range text {
			p := probe{t, check(text[:offset] + text[offset+utf8.RuneLen(missing):])}
			before := len(syntax.Parse(p.Text).Errors)
			for cursor := max(offset-2, 0); cursor <= offset; cursor++ {
				for label, result := range p.results(cursor) {
					if after := syntax.Parse(result); len(after.Errors) > before {
						p.fail(cursor, "%s gives %q: %+v", label, result, after.Errors)
					}
				}
			}
		}
	}
}

func FuzzFeatures(f *testing.F) {
	for _, text := range examples(f) {
		f.Add(text, uint(len(text)/2))
		f.Add(foreign(text[:len(text)-9]), uint(len(text)))
	}
	f.Fuzz(func(t *testing.T, text string, offset uint) {
		if !utf8.ValidString(text) {
			t.Skip("an editor sends only UTF-8")
		}
		p := probe{t, check(text)}
		p.whole()
		for step := range uint(8) {
			p.at(int((offset + step) % uint(len(text)+1)))
		}
	})
}
