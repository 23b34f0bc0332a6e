package assist

import (
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/editor"
	"github.com/pin-lsp/pin-lsp/pincore/internal/grammar"
	"github.com/pin-lsp/pin-lsp/pincore/internal/rules"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

const literalOpenDoc = "Two opening braces, as text."

// takesPlaceholders reports whether a key's string may hold any. argv's first one, the program, may not.
func takesPlaceholders(key *schema.Key, isFirst bool) bool {
	return key.Placeholders != 0 && (key.Placeholders != grammar.InArgv || !isFirst)
}

// isInPlaceholderText reports whether the cursor is in a string that takes placeholders.
func (s *spot) isInPlaceholderText() bool {
	return takesPlaceholders(s.key, s.Index == 0) && s.Quote != "" && s.Inside().Contains(s.Offset)
}

// placeholderAtCursor explains the placeholder at the cursor, if there is one with a known path.
func (h *hover) placeholderAtCursor() (diag.Range, bool) {
	if h.Place != syntax.InValue || h.key == nil || !h.isInPlaceholderText() {
		return diag.Range{}, false
	}
	placeholders, _ := grammar.ParsePlaceholders(h.tree.Slice(h.Inside()))
	for _, placeholder := range placeholders {
		at := diag.Range{Start: placeholder.Start, End: placeholder.End}.Shifted(h.Inside().Start)
		if at.Start <= h.Offset && h.Offset < at.End {
			return at, h.placeholder(placeholder)
		}
	}
	return diag.Range{}, false
}

// placeholders offers paths after "{{". Those that may have no value here come last, with their "?".
func (c *completion) placeholders() {
	word := c.wordInString(func(b byte) bool { return syntax.IsBare(b) || b == '.' || b == '?' })
	inside := c.Inside()
	opening, closing := "", "}}"
	before := strings.TrimRight(c.tree.Text[inside.Start:word.Start], " \t")
	followsBraces := strings.HasSuffix(before, "{{")
	switch rest := c.tree.Text[word.End:inside.End]; {
	case !followsBraces && c.file.Template != nil && startsPlaceholderPath(c.tree.Slice(word)):
		// In a Go template "{{" starts an action, so the path is typed without it. The guard escapes the result.
		opening = "{{"
	case !followsBraces, c.file.Template.HasAction(diag.Range{Start: inside.Start + len(before) - 1, End: word.End}):
		return
	case strings.HasPrefix(strings.TrimLeft(rest, " \t\r\n"), closing):
		closing = ""
	case strings.HasPrefix(rest, "}"):
		closing = "}"
	}
	into := c.slotAt(word)
	offer := func(path, mark, detail, doc string) {
		item := editor.Completion{Label: path + mark, Kind: editor.CompletePlaceholder, Detail: detail, Doc: doc}
		c.add(into, item, opening+path+mark+closing)
	}
	for _, optional := range []bool{false, true} {
		for _, path := range grammar.PlaceholderPaths {
			switch lacking := rules.Lacks(c.table, path, c.key.Placeholders); {
			case !path.IsIn(c.key.Placeholders):
			case optional && lacking != "":
				offer(path.Name, "?", "may be empty without "+lacking, path.Doc)
			case !optional && lacking == "":
				offer(path.Name, "", "", path.Doc)
			}
		}
	}
	offer("literal_open", "", "", literalOpenDoc)
}

// startsPlaceholderPath recognises text such as "run." and "event.fi".
func startsPlaceholderPath(text string) bool {
	startsWithText := func(path grammar.PlaceholderPath) bool { return strings.HasPrefix(path.Name, text) }
	return strings.Contains(text, ".") && slices.ContainsFunc(grammar.PlaceholderPaths, startsWithText)
}
