package rules

import (
	"slices"

	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/phrase"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// truth allows for keys that are broken, misspelt or up to an unseen package.
// A rule speaks only on a plain yes or no.
type truth uint8

const (
	no truth = iota
	maybe
	yes
)

func truthOf(holds bool) truth {
	if holds {
		return yes
	}
	return no
}

// condition is a question about a table.
type condition struct {
	// name is how a message puts it, and keys are the ones that decide it.
	name  string
	keys  []string
	holds func(*config.Table) truth
}

func (c condition) called(name string) condition {
	c.name = name
	return c
}

// test is a question about one field that is written.
type test func(*config.Field) bool

func isPresent(*config.Field) bool { return true }

// isSet holds for text, a list with entries, and true.
func isSet(field *config.Field) bool {
	if field.Text() != "" {
		return true
	}
	node := field.Node
	return field.State != config.Unset && (node.Kind != syntax.Array || node.First != nil) &&
		(node.Kind != syntax.Bool || node.Text == "true")
}

// anyKey holds if one of the keys passes the test.
func anyKey(passes test, keys ...string) condition {
	return condition{phrase.Or(keys), keys, func(table *config.Table) truth {
		result := no
		for _, key := range keys {
			switch field := table.Field(key); {
			case field == nil:
			case field.State == config.Uncertain:
				result = maybe
			case passes(field):
				return yes
			}
		}
		return result
	}}
}

func set(keys ...string) condition     { return anyKey(isSet, keys...).orTemplated(isSetByTemplate) }
func present(keys ...string) condition { return anyKey(isPresent, keys...).orTemplated(isPresent) }

// isSetByTemplate counts unknown text as set. An unknown boolean may be false, and an unknown list empty.
func isSetByTemplate(field *config.Field) bool {
	return field.Key.Type == schema.String || len(field.List()) > 0
}

// orTemplated also holds if one of the keys is written with a value that a template decides, and passes the test.
func (c condition) orTemplated(passes test) condition {
	holds := c.holds
	c.holds = func(table *config.Table) truth {
		result := holds(table)
		for i := 0; result == maybe && i < len(c.keys); i++ {
			if field := table.Field(c.keys[i]); field != nil && field.Present && passes(field) {
				result = yes
			}
		}
		return result
	}
	return c
}

// is holds if the key has one of the values. A value that was refused could have been meant as any.
func is(key string, values ...string) condition {
	quoted := make([]string, len(values))
	for i, value := range values {
		quoted[i] = syntax.Quote(value)
	}
	return condition{key + " = " + phrase.Or(quoted), []string{key}, func(table *config.Table) truth {
		field := table.Field(key)
		if field == nil || field.State != config.Valid {
			return maybe
		}
		return truthOf(slices.Contains(values, field.Text()))
	}}
}

func either(a, b condition) condition {
	return condition{a.name + " or " + b.name, slices.Concat(a.keys, b.keys), func(table *config.Table) truth {
		return max(a.holds(table), b.holds(table))
	}}
}

func both(a, b condition) condition {
	return condition{a.name + " with " + b.name, slices.Concat(a.keys, b.keys), func(table *config.Table) truth {
		return min(a.holds(table), b.holds(table))
	}}
}

func not(c condition) condition {
	return condition{"no " + c.name, c.keys, func(table *config.Table) truth { return yes - c.holds(table) }}
}

// hasEntry holds if some string of the key passes the test.
func hasEntry(key string, passes func(string) bool) condition {
	return anyKey(func(field *config.Field) bool {
		return field.State == config.Invalid || slices.ContainsFunc(field.List(), passes)
	}, key)
}
