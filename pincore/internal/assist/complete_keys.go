package assist

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/editor"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/rules"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

func (c *completion) keys() {
	if len(c.Quote) > 1 {
		return
	}
	// Leave out the key that is being typed: it is not set yet, and must not affect the other keys.
	typed := c.text()
	table := without(c.table, func(field *config.Field) bool {
		if field.Node == nil {
			return typed != "" && strings.HasPrefix(field.Key.Name, typed)
		}
		return !field.Packaged && field.Node.KeyRange == c.Range && field.Node.Form == syntax.Literal
	})
	if !c.keyOnly() && table.Schema == schema.Pin {
		c.pinBodies()
	}
	c.keysOf(table, "")
	if !c.keyOnly() && table.Pin != nil && table.Pin.Node.Form == syntax.Dotted {
		c.keysOf(table.Pin, schema.Pin.Name+".")
	}
}

// keyOnly reports whether the rest of the statement is written already.
func (c *completion) keyOnly() bool {
	return c.Next == '=' || c.Next == '.' || c.Next != 0 && c.Brackets == ""
}

// keysOf offers the keys that a table could still take, required ones first.
func (c *completion) keysOf(table *config.Table, prefix string) {
	into := c.slotAt(c.Range)
	var required, others []*schema.Key
	for i := range table.Schema.Keys {
		switch key := &table.Schema.Keys[i]; {
		case written(table, key.Name) != nil || key.Status != schema.Current:
		case c.Next == '.' && !holdsTables(key):
		case table.Schema == c.file.Format.Root && holdsTables(key) && !c.keyOnly():
			// These are offered as headers.
		case key.Table == schema.Pin && !c.keyOnly():
			others = append(others, key)
		case !rules.Admits(table, key.Name, ""):
		case rules.Required(table, key.Name) || key.Name == "attest" && !rules.Admits(table, key.Name, key.Default):
			required = append(required, key)
		default:
			others = append(others, key)
		}
	}
	for i, key := range slices.Concat(required, others) {
		if key.Table == schema.Pin && !c.keyOnly() {
			c.wholePins()
			continue
		}
		item := editor.Completion{Label: prefix + key.Name, Kind: editor.CompleteKey, Doc: key.Doc}
		if i < len(required) {
			item.Detail = "required"
		}
		if c.Quote != "" {
			item.Filter = c.Quote + item.Label
		}
		text := snippet{enabled: c.options.Snippets && !c.keyOnly()}
		text.text(prefix + c.Quote + key.Name + c.Quote)
		if !c.keyOnly() {
			text.text(" = ")
			writeSample(&text, table, key)
		}
		item.Snippet = text.enabled
		c.add(into, item, text.String())
	}
}

func holdsTables(key *schema.Key) bool { return key.Table != nil || key.Type == schema.StringMap }

// writeSample writes a value to start from: the first of its choices, if there are any.
func writeSample(text *snippet, table *config.Table, key *schema.Key) {
	opening, closing := `"`, `"`
	if key.Type == schema.Strings {
		opening, closing = `["`, `"]`
	}
	if choices := choices(table, key); len(choices) > 0 {
		text.text(opening)
		text.stop(choices...)
		text.text(closing)
	} else if example := sample(table, key); rules.Complies(table, key.Name, strings.Trim(example, `["]`)) {
		text.literal(example)
	} else {
		text.literal(opening + closing)
	}
}

// choices lists the strings, or items, that suit a key in this config, best first. None needs escapes.
func choices(table *config.Table, key *schema.Key) (found []string) {
	c := table.File.Config
	switch isPin := table.Schema == schema.Pin; {
	case isPin && key.Name == "model":
		if id := usualModel(c, table.Field("route").Text()); id != "" {
			found = []string{id}
		}
	case isPin && key.Name == "providers":
		if model, listed := rules.CatalogModel(table); listed {
			for _, offer := range c.Catalog().Offers(model, rules.Needs(table)) {
				found = append(found, offer.Slug)
			}
		}
	case table.Schema == schema.Harness && key.Name == "triggers":
		for _, source := range sources(c) {
			found = append(found, triggerOf(source))
		}
	case key.Values != nil:
		found = admitted(table, key)
	}
	return slices.DeleteFunc(found, func(value string) bool { return !rules.Complies(table, key.Name, value) })
}

// admitted lists the values of an enumeration or boolean that would load in the table.
// A boolean's default comes last, since people add the key to change it.
func admitted(table *config.Table, key *schema.Key) []string {
	values := key.ValueNames()
	if key.Type == schema.Bool {
		values = []string{"true", "false"}
		if strings.HasPrefix(key.DefaultText(), "true") {
			slices.Reverse(values)
		}
	}
	return slices.DeleteFunc(values, func(value string) bool { return !rules.Admits(table, key.Name, value) })
}

// sample is an example value of the key, as TOML. It loads, except where only the user knows a valid value.
func sample(table *config.Table, key *schema.Key) string {
	if key.Example != "" {
		return key.Example
	}
	usual := key.Default
	switch key.Type {
	case schema.Bool:
		return append(admitted(table, key), "false")[0]
	case schema.Integer, schema.Amount:
		return cmp.Or(usual, key.Min, "1")
	case schema.Duration, schema.Size:
		return strconv.Quote(cmp.Or(usual, key.Min))
	case schema.Strings, schema.TableArray:
		return cmp.Or(usual, "[]")
	case schema.StringMap, schema.TableMap, schema.SubTable:
		return "{}"
	}
	if key.Check != nil && !key.Space.Unset(usual) {
		for _, candidate := range []string{usual, "name", "/path"} {
			if key.Check(candidate) == nil {
				return syntax.Quote(candidate)
			}
		}
	}
	return syntax.Quote(usual)
}
