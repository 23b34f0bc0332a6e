package edit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/phrase"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// Keys lists the keys that a [Change] or a [Condition] may name.
func Keys() []string {
	keys := slices.Clone(schema.Harness.KeyNames())
	for _, name := range schema.Pin.KeyNames() {
		keys = append(keys, schema.PinPrefix+name)
	}
	return keys
}

// ParseChange reads KEY=VALUE, or KEY+=ITEMS and KEY-=ITEMS for a list. An empty value removes the key.
//
// The value is read as the key's type. It may be written as TOML, but a string needs no quotes and
// a list no brackets: "a,b" is a list of two.
func ParseChange(text string) (Change, error) {
	name, value, found := strings.Cut(text, "=")
	if !found {
		return Change{}, fmt.Errorf("%s is not KEY=VALUE", phrase.Quote(text))
	}
	if strings.HasSuffix(strings.TrimRight(name, "+-"), " ") {
		value = strings.TrimSpace(value) // It is spaced as in a file: KEY = VALUE.
	}
	change := Change{Key: strings.TrimSpace(strings.TrimRight(name, "+-"))}
	switch {
	case strings.HasSuffix(name, "+"):
		change.Operation = AddItems
	case strings.HasSuffix(name, "-"):
		change.Operation = RemoveItems
	}
	key, err := declaredKey(change.Key)
	if err != nil {
		return change, err
	}
	if value != "" {
		change.Value = parseValue(key, value)
	}
	if value != "" && change.Value == nil {
		return change, fmt.Errorf("%s takes a value of type %s, not %s", change.Key, key.Type, phrase.Quote(value))
	}
	return change, change.validate()
}

// ParseCondition reads KEY=GLOB or KEY!=GLOB.
func ParseCondition(text string) (Condition, error) {
	name, glob, found := strings.Cut(text, "=")
	if !found {
		return Condition{}, fmt.Errorf("%s is neither KEY=VALUE nor KEY!=VALUE", phrase.Quote(text))
	}
	if unquoted, isString := parseLiteral(glob).(string); isString {
		glob = unquoted
	}
	name, negated := strings.CutSuffix(name, "!")
	condition := Condition{Key: strings.TrimSpace(name), Glob: glob, Negated: negated}
	_, err := declaredKey(condition.Key)
	return condition, err
}

// parseValue returns nil if the text is not a value of the key's type.
func parseValue(key *schema.Key, text string) any {
	literal := parseLiteral(text)
	var fits bool
	switch literal.(type) {
	case string:
		fits = key.Type != schema.Strings
	case []string:
		fits = isList(key)
	case bool:
		fits = key.Type == schema.Bool
	case int64:
		fits = key.Type == schema.Integer || key.Type == schema.Amount || key.Type == schema.Size
	case float64:
		fits = key.Type == schema.Amount
	}
	switch {
	case fits, key.Type == schema.Any && literal != nil:
		return literal
	case key.Type == schema.Bool, key.Type == schema.Integer, key.Type == schema.Amount:
		return nil
	case key.Type == schema.Strings, isList(key) && (strings.HasPrefix(text, "[") || strings.Contains(text, ",")):
		return parseList(text)
	}
	return text
}

// parseList also takes [a,b], which is what a shell leaves of ["a","b"].
func parseList(text string) any {
	if item, isString := parseLiteral(text).(string); isString {
		return []string{item}
	}
	if inner, hasBracket := strings.CutPrefix(text, "["); hasBracket {
		if !strings.HasSuffix(inner, "]") || strings.ContainsAny(inner, `"'`) {
			return nil
		}
		text = strings.TrimSuffix(inner, "]")
	}
	list := strings.Split(text, ",")
	for i, item := range list {
		list[i] = strings.TrimSpace(item)
	}
	return list
}

// parseLiteral returns the value that text is in TOML, or nil.
func parseLiteral(text string) any {
	tree := syntax.Parse("value = " + text)
	node := tree.Lookup("value")
	if len(tree.Errors) > 0 || node == nil || tree.Slice(node.Range) != strings.TrimSpace(text) {
		return nil
	}
	for item := range node.Children() {
		if item.Kind != syntax.String {
			return nil
		}
	}
	return ValueOf(config.NewField(&schema.Key{}, node))
}
