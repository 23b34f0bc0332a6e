package assist

import (
	"strconv"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/editor"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// completion gathers the proposals for a spot.
type completion struct {
	*spot
	options editor.CompletionOptions
	items   []editor.Completion
}

// Complete proposes what could be written at offset, best first.
func Complete(file *config.File, offset int, options editor.CompletionOptions) []editor.Completion {
	c := completion{spot: spotAt(file, offset), options: options}
	switch {
	case c.Place == syntax.InHeader:
		c.headers()
	case c.Place == syntax.InKey:
		if c.table != nil {
			c.keys()
		}
		// Above the first header no key belongs.
		if c.Section == nil && c.Path == nil && c.Next == 0 && c.Quote == "" {
			c.tableHeaders(slot{Range: c.Range, prefix: "[", suffix: "]"}, true)
		}
	case c.Place == syntax.InValue && c.key != nil:
		c.values()
	}
	c.putTypedFirst()
	return c.items
}

// slot is where a proposal goes, with what must go around it to leave valid TOML.
type slot struct {
	diag.Range
	prefix, suffix string
	also           []diag.Edit
}

// slotAt makes the slot for the cursor's word, or for a part of the inside of its string.
func (c *completion) slotAt(at diag.Range) slot {
	into := slot{Range: at}
	for _, repair := range c.Repairs {
		switch repair.Range.Start {
		case c.Range.End:
			into.suffix += repair.Text
		case at.Start:
			into.prefix += repair.Text
		default:
			into.also = append(into.also, repair)
		}
	}
	switch inString := at.Start > c.Range.Start; {
	case inString && !c.Unclosed && into.suffix == "":
	case inString && at.End == c.Inside().End:
		into.End, into.suffix = c.Range.End, c.Quote+into.suffix
	case inString:
		// The string goes on past the slot, perhaps to another line.
		if c.Unclosed {
			into.suffix = c.Quote + into.suffix
		}
		into.suffix, into.also = "", append(into.also, syntax.Insert(c.Range.End, into.suffix))
	case at.Start == at.End:
		before, after := c.tree.Text[:at.Start], c.tree.Text[at.End:]
		if strings.HasSuffix(before, " =") || strings.HasSuffix(before, ",") {
			into.prefix = " "
		}
		if strings.HasPrefix(after, "#") || strings.HasPrefix(after, "}") && strings.HasSuffix(before, " ") {
			into.suffix += " "
		}
	}
	return into
}

// add proposes item, which puts text in a slot.
func (c *completion) add(into slot, item editor.Completion, text string) {
	item.Edit = diag.Edit{Range: into.Range, Text: into.prefix + text + into.suffix}
	item.Also = append(item.Also, into.also...)
	if c.file.Template != nil {
		edits, err := c.file.Guard(append([]diag.Edit{item.Edit}, item.Also...), c.Offset)
		if err != nil {
			return
		}
		item.Edit, item.Also = edits[0], edits[1:]
	}
	item.Doc = render(c.options.Markup, item.Doc)
	c.items = append(c.items, item)
}

// wordInString is the run of such bytes around the cursor, within its string.
func (c *completion) wordInString(belongs func(byte) bool) diag.Range {
	inside, word := c.Inside(), diag.Range{Start: c.Offset, End: c.Offset}
	for word.Start > inside.Start && belongs(c.tree.Text[word.Start-1]) {
		word.Start--
	}
	for word.End < inside.End && belongs(c.tree.Text[word.End]) {
		word.End++
	}
	return word
}

// snippet writes text with tab stops, or without them for an editor that has none.
type snippet struct {
	strings.Builder
	enabled bool
	stops   int
}

func (s *snippet) text(text string) {
	if s.enabled {
		text = strings.ReplaceAll(strings.ReplaceAll(text, `\`, `\\`), "$", `\$`)
	}
	s.WriteString(text)
}

// stop writes the first of the choices, and lets the user overtype it or pick another.
func (s *snippet) stop(choices ...string) {
	// Editors disagree on escapes within a stop.
	if !s.enabled || strings.ContainsAny(choices[0], `${}\`) {
		s.text(choices[0])
		return
	}
	s.stops++
	s.WriteString("${" + strconv.Itoa(s.stops))
	switch {
	case len(choices) > 1:
		s.WriteString("|" + strings.Join(choices, ",") + "|")
	case choices[0] != "":
		s.WriteString(":" + choices[0])
	}
	s.WriteByte('}')
}

// literal writes a TOML value, with a stop inside its brackets and quotes.
func (s *snippet) literal(literal string) {
	depth := 0
	for _, pair := range []string{"[]", "{}", `""`} {
		if len(literal) >= 2*(depth+1) && literal[depth] == pair[0] && literal[len(literal)-1-depth] == pair[1] {
			depth++
		}
	}
	s.text(literal[:depth])
	s.stop(literal[depth : len(literal)-depth])
	s.text(literal[len(literal)-depth:])
}
