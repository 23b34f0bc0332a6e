package diff

import (
	"cmp"
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/internal/fleet"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
)

// choice is one value that a key may have, with its default filled in.
type choice struct {
	identity
	// list is nil unless the value is a list with entries.
	list []string
	// source is how an unknown value is written.
	source string
	// isFaulty says that it has an error, so that nothing was made of it.
	isFaulty bool
	place    fleet.Place
}

// identity is the same for the same value, on the same machines.
type identity struct {
	// text is "" for none. For a list, it holds the entries.
	text    string
	basis   string
	unknown bool
}

func identityOf(c choice) identity { return c.identity }

func textOf(c choice) string { return c.text }

func isUnknown(c choice) bool { return c.unknown }

const (
	// someTable is the text of a key that holds a table.
	someTable = "a table"
	// fromPackage is the text of a key that a package may supply. What is installed must not count.
	fromPackage = "that of its package"
)

// choicesOf lists what a key may be in any of the tables.
func choicesOf(f *fleet.Fleet, tables []fleet.Table, name string) []choice {
	var choices []choice
	for _, table := range tables {
		value, key := table.Get(name), table.Schema().Key(name)
		for _, found := range f.Choices(value) {
			c := choice{identity: identity{basis: found.Basis}, isFaulty: value.Reported, place: value.Place()}
			switch {
			case value.Unread:
				c.text = fromPackage
			case found.Unknown:
				c.text, c.source, c.unknown = fleet.UnknownText, found.Text, true
			case found.IsAbsent:
				c.text = key.Default
			default:
				c.read(key, found.Item)
			}
			choices = append(choices, c)
		}
	}
	return distinct(choices, identityOf)
}

func (c *choice) read(key *schema.Key, item fleet.Item) {
	c.place = item.Place()
	switch {
	case key.Table != nil:
		c.text = someTable
	case item.IsList():
		for entry := range item.Entries() {
			c.list = append(c.list, entry.Text)
		}
		if schema.Pin.Key(key.Name) == key {
			c.list = distinct(c.list, itself)
		}
		c.text = strings.Join(c.list, "\x00")
	case item.Text == "":
		c.text = key.Default
	default:
		c.text = item.Text
	}
}

// change holds the choices of a key that some machine had, and those that it may get in their place.
type change struct{ gone, come []choice }

// changeOf returns false if no machine gets another value than before. Which of the choices that are gone leads to
// which of those that have come is not known, so each may lead to each.
func (c *comparison) changeOf(old, current []choice) (change, bool) {
	found := change{gone: without(old, current, identityOf), come: without(current, old, identityOf)}
	if found.gone == nil {
		found.gone = old
	}
	if found.come == nil || found.gone == nil {
		return found, false
	}
	hasUnknown := slices.ContainsFunc(found.come, isUnknown)
	before, after := distinct(found.gone, textOf), distinct(found.come, textOf)
	hasSameValues := len(before) == len(after) && without(after, before, textOf) == nil
	if c.isExplained {
		return found, !hasUnknown && !slices.ContainsFunc(found.gone, isUnknown) && !hasSameValues
	}
	return found, hasUnknown || !hasSameValues || len(after) > 1
}

// describe starts the difference of a key.
func (ch change) describe(harness, key string) Difference {
	return Difference{
		Harness: harness, Key: key, Old: shown(ch.gone), New: shown(ch.come), Status: Kept,
		At: ch.come[0].place.Location(),
	}
}

// shown is the one value, or else a text that names the first few.
func shown(choices []choice) any {
	const few = 4
	choices = distinct(choices, textOf)
	if first := choices[0]; len(choices) == 1 {
		return first.value()
	}
	var texts []string
	for _, c := range choices[:min(len(choices), few)] {
		switch {
		case c.list != nil:
			texts = append(texts, "["+strings.Join(c.list, ", ")+"]")
		case c.text == "":
			texts = append(texts, "none")
		default:
			texts = append(texts, cmp.Or(c.source, c.text))
		}
	}
	if len(choices) > few {
		texts = append(texts, "others")
	}
	return strings.Join(texts, " or ")
}

func (c choice) value() any {
	switch {
	case c.list != nil:
		return c.list
	case c.text == "":
		return nil
	case c.text == "true", c.text == "false":
		return c.text == "true"
	}
	return cmp.Or(c.source, c.text)
}

func hasText(choices []choice, text string) bool {
	return slices.ContainsFunc(choices, func(c choice) bool { return c.text == text })
}
