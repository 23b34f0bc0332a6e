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

func (c *completion) values() {
	arrays := len(c.Brackets) - len(strings.TrimRight(c.Brackets, "["))
	takesList := c.key.Type == schema.Strings || c.key.Type == schema.StringOrStrings
	switch {
	// Just after a closing quote the value is done, and Enter must not pick another.
	case c.Quote != "" && c.Offset != c.Range.Start && !c.Inside().Contains(c.Offset):
	case c.key.Status != schema.Current || arrays > 1 || arrays == 1 && !takesList:
	case c.isInPlaceholderText():
		c.placeholders()
	case strings.Contains(c.tree.Slice(c.Range), "\n") || len(c.Quote) > 1 && c.Unclosed:
	case c.key.Table == schema.Pin:
		c.inlinePins()
	case c.key.Type == schema.Bool:
		for _, value := range admitted(c.table, c.key) {
			item := editor.Completion{Label: value, Kind: editor.CompleteValue, Filter: c.quoted(value)}
			c.add(c.slotAt(c.Range), item, value)
		}
	case c.is(schema.Harness, "schedule", "operating_hours") || c.is(schema.Budget, "day_starts"):
		c.zones()
		c.examples(c.stringOffer(false))
	default:
		offer := c.stringOffer(c.key.Type == schema.Strings && arrays == 0)
		c.strings(offer)
		c.keepTyped(offer)
	}
}

// quoted is the filter for a proposal that replaces the word with its quotes, or "" if it has none.
func (c *completion) quoted(label string) string {
	if c.Quote == "" {
		return ""
	}
	return c.Quote + label
}

// offer proposes the string in an item's Label.
type offer func(item editor.Completion)

// stringOffer proposes strings in the word's own quotes. It leaves out those that its array has already or that
// the policy forbids, unless one is typed in full. With asList, each becomes an array of one.
func (c *completion) stringOffer(asList bool) offer {
	listed := map[string]bool{}
	if strings.HasSuffix(c.Brackets, "[") {
		for _, sibling := range c.Siblings {
			listed[c.key.Clean(sibling.Text)] = true
		}
	}
	whole := c.slotAt(c.Range)
	if asList {
		whole.prefix, whole.suffix = whole.prefix+"[", "]"+whole.suffix
	}
	// Writing between the quotes needs no filter, which keeps long lists small.
	inside, fitsInside := whole, c.Quote != "" && c.Offset > c.Range.Start && !asList
	if fitsInside {
		inside = c.slotAt(c.Inside())
	}
	typed := c.typed()
	return func(item editor.Completion) {
		value := item.Label
		if value != typed && (listed[value] || !rules.Complies(c.table, c.key.Name, value)) {
			return
		}
		plain := isPlain(value)
		switch {
		case plain && fitsInside:
			c.add(inside, item, value)
			return
		case plain && c.Quote != "":
			value = c.Quote + value + c.Quote
		default:
			value = syntax.Quote(value)
		}
		item.Filter = c.quoted(item.Label)
		if !plain {
			item.Label = syntax.Clip(item.Label)
		}
		c.add(whole, item, value)
	}
}

// isPlain reports whether text can stand in any kind of string as it is.
func isPlain(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool {
		return r < ' ' || r == 0x7f || r == '"' || r == '\'' || r == '\\'
	})
}

func (c *completion) strings(offer offer) {
	switch {
	case c.key.Values != nil:
		for _, value := range admitted(c.table, c.key) {
			item := editor.Completion{Label: value, Kind: editor.CompleteValue, Doc: c.key.Value(value).Doc}
			if value == c.key.Default {
				item.Detail = "default"
			}
			offer(item)
		}
	case c.is(schema.Pin, "model", "accept_served"):
		c.models(offer)
	case c.is(schema.Harness, "model"):
		c.plainModels(offer)
	case c.is(schema.Pin, "gateway_model"):
		c.gatewayAliases(offer)
	case c.is(schema.Pin, "providers"):
		c.providers(offer)
	case c.is(schema.Profile, "harnesses"):
		for _, harness := range c.file.Config.All(schema.Harness) {
			if harness.DuplicateOf == nil && !rules.IsFired(harness) {
				offer(editor.Completion{Label: harness.Name, Kind: editor.CompleteName})
			}
		}
	case c.is(schema.Harness, "triggers"):
		for _, source := range sources(c.file.Config) {
			description := syntax.Clip(source.Field("description").Text())
			offer(editor.Completion{Label: triggerOf(source), Kind: editor.CompleteName, Detail: description})
		}
	default:
		c.examples(offer)
	}
}

var exampleSchedules = [...]string{"@hourly", "@daily", "@weekly", "@every 30m", "0 9 * * mon-fri"}

// examples shows how a value with a grammar of its own is written, while at most a word of it is typed.
func (c *completion) examples(offer offer) {
	hasGrammar := c.key.Type == schema.Duration || c.key.Type == schema.String && c.key.Check != nil
	if !hasGrammar || strings.ContainsAny(c.text(), " =") {
		return
	}
	examples := exampleSchedules[:]
	if !c.is(schema.Harness, "schedule") {
		examples = []string{strings.Trim(sample(c.table, c.key), `"`)}
	}
	for _, example := range examples {
		if example != "" {
			offer(editor.Completion{Label: example, Kind: editor.CompleteValue, Detail: "example"})
		}
	}
}

// zones offers time zones after a zone prefix, and the prefix itself at the start of the string.
func (c *completion) zones() {
	if c.Quote == "" || c.Offset == c.Range.Start {
		return
	}
	word, inside := c.wordInString(func(b byte) bool { return b != ' ' && b != '\t' }), c.Inside()
	if strings.TrimSpace(c.tree.Text[inside.Start:word.Start]) != "" {
		return
	}
	prefix := "TZ="
	if c.key.Name == "schedule" {
		prefix = cronZonePrefix
	}
	// The daemon needs a space after the zone.
	gap := ""
	if word.End == inside.End {
		gap = " "
	}
	switch typed, _, assigned := strings.Cut(c.tree.Text[word.Start:c.Offset], "="); {
	case assigned && strings.HasSuffix(typed, "TZ"):
		into := c.slotAt(diag.Range{Start: word.Start + len(typed) + len("="), End: word.End})
		c.items = slices.Grow(c.items, len(grammar.ZoneNames()))
		for _, zone := range grammar.ZoneNames() {
			c.add(into, editor.Completion{Label: zone, Kind: editor.CompleteValue}, zone+gap)
		}
	case strings.HasPrefix(prefix, strings.ToUpper(c.tree.Slice(word))):
		text := snippet{enabled: c.options.Snippets}
		text.text(prefix)
		text.stop(likelyZones(c.file.Config.Now)[0])
		text.text(gap)
		item := editor.Completion{
			Label: prefix, Kind: editor.CompleteSnippet, Snippet: text.enabled,
			Doc: "Sets the time zone, which is otherwise the daemon's own.",
		}
		c.add(c.slotAt(word), item, text.String())
	}
}
