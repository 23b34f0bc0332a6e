package assist

import (
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/editor"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

// What the user typed in full stays. Editors match loosely and give Enter to their best match, so a whole
// name must be in the list, and first, even if it is not one to advise.

// typed is the word up to the cursor, without its quote.
func (c *completion) typed() string {
	if inside := c.Inside(); inside.Contains(c.Offset) {
		return c.tree.Text[inside.Start:c.Offset]
	}
	return ""
}

// keepTyped offers the typed value, if it is a whole name that the list left out.
func (c *completion) keepTyped(offer offer) {
	typed := c.typed()
	isOffered := slices.ContainsFunc(c.items, func(item editor.Completion) bool { return item.Label == typed })
	if typed != "" && len(c.items) > 0 && !isOffered && c.isWholeName(typed) {
		offer(editor.Completion{Label: typed, Kind: editor.CompleteValue, Detail: "as typed"})
	}
}

// isWholeName reports whether text names a thing of the kind that the key at the cursor takes.
func (c *completion) isWholeName(text string) bool {
	switch c.key.Name {
	case "model", "accept_served", "gateway_model":
		if plain, isKnown := pin.ParsePlainModel(c.table.Field("harness").Text(), text); isKnown {
			text = plain.ID
		}
		_, onOpenRouter := c.catalog().Resolve(text)
		_, onAnthropic := c.catalog().AnthropicModel(text)
		return onOpenRouter || onAnthropic
	case "providers":
		_, isProvider := c.catalog().Provider(text)
		return isProvider || strings.Contains(text, "/") && pinnableIn(c.catalog()).variants[text]
	case "harnesses":
		return c.file.Config.Find(schema.Harness, text) != nil
	}
	return c.key.Value(text) != nil
}

// putTypedFirst moves up the proposal, of any kind, that matches the text before the cursor exactly.
func (c *completion) putTypedFirst() {
	at := slices.IndexFunc(c.items, func(item editor.Completion) bool {
		typed := c.tree.Text[min(item.Edit.Range.Start, c.Offset):c.Offset]
		return typed == item.Label || typed != "" && typed == item.Filter
	})
	if at < 0 {
		return
	}
	item := c.items[at]
	item.IsTyped = true
	c.items = slices.Insert(slices.Delete(c.items, at, at+1), 0, item)
}
