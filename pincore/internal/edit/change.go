// Package edit works out changes to a config's text: those of set and of one harness, and the fixes that have
// one right answer. It writes no file. Each edit passes [config.File.Guard].
package edit

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/internal/phrase"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// Operation is what a [Change] does with its value.
type Operation uint8

const (
	// Assign gives the key the value, or removes the key if the value is nil.
	Assign Operation = iota
	// AddItems appends to a list the strings that it does not hold yet. In args and argv, the strings
	// are one run of words, such as a flag and its value, which is added or removed as a whole.
	AddItems
	// RemoveItems takes strings out of a list. A list that becomes empty is removed.
	RemoveItems
)

// Change is one change to a key of a harness.
type Change struct {
	// Key is a harness's key, such as "timeout", or a pin's, such as "model_pin.model".
	// "model_pin" itself can only be removed.
	Key string
	// Value is a string, bool, int, int64, float64, []string or nil.
	Value     any
	Operation Operation
}

// declaredKey finds the key that a [Change] names.
func declaredKey(name string) (*schema.Key, error) {
	table, owner := schema.Harness, "a harness"
	own, inPin := strings.CutPrefix(name, schema.PinPrefix)
	if inPin {
		table, owner = schema.Pin, "a pin"
	}
	if key := table.Key(own); key != nil && key.Name == own {
		return key, nil
	}
	problem := owner + " has no key " + phrase.Quote(own)
	if key := schema.Pin.Key(own); key != nil && !inPin {
		return nil, fmt.Errorf("%s; did you mean %s?", problem, schema.PinPrefix+key.Name)
	}
	if nearest, ok := table.Spelling().Nearest(own, nil); ok {
		return nil, fmt.Errorf("%s; did you mean %s?", problem, strings.TrimSuffix(name, own)+nearest)
	}
	return nil, errors.New(problem)
}

// appliedTo returns the value that a key has after the change.
func (c Change) appliedTo(current any) any {
	if c.Operation == Assign {
		return c.Value
	}
	list, items := slices.Clone(listOf(current)), listOf(c.Value)
	runLength := 1
	if c.Key == "args" || c.Key == "argv" {
		runLength = max(len(items), 1)
	}
	for run := range slices.Chunk(items, runLength) {
		if rest := withoutRun(list, run); c.Operation == RemoveItems {
			list = rest
		} else if len(rest) == len(list) {
			list = append(list, run...)
		}
	}
	switch {
	case len(list) == len(listOf(current)):
		return current
	case len(list) == 0:
		return nil
	}
	return list
}

// withoutRun removes each place at which list has the strings of run in a row.
func withoutRun(list, run []string) []string {
	var rest []string
	for len(list) > 0 {
		if len(list) >= len(run) && slices.Equal(list[:len(run)], run) {
			list = list[len(run):]
		} else {
			rest, list = append(rest, list[0]), list[1:]
		}
	}
	return rest
}

// listOf returns a list as it is, and a string as a list of one.
func listOf(value any) []string {
	if text, isString := value.(string); isString {
		return []string{text}
	}
	list, _ := value.([]string)
	return list
}

func (c Change) validate() error {
	key, err := declaredKey(c.Key)
	switch {
	case err != nil:
		return err
	case c.Operation != Assign && (!isList(key) || listOf(c.Value) == nil):
		return fmt.Errorf("%s: only strings can be added or removed, and only in a list", c.Key)
	case c.Value == nil:
		return nil
	case key.Status == schema.Retired:
		return fmt.Errorf("a harness has no key %s any more: %s", c.Key, key.Doc)
	case key.Table != nil:
		return fmt.Errorf("%[1]s is a table; set its keys, such as %[1]s.model", c.Key)
	}
	_, err = literalOf(c.Value)
	return err
}

func isList(key *schema.Key) bool {
	return key.Type == schema.Strings || key.Type == schema.StringOrStrings
}

func literalOf(value any) (string, error) {
	switch value := value.(type) {
	case string:
		return syntax.Quote(value), nil
	case []string:
		return syntax.QuoteList(value), nil
	case bool, int, int64:
		return fmt.Sprint(value), nil
	case float64:
		if math.Abs(value) < 1e18 {
			return strconv.FormatFloat(value, 'f', -1, 64), nil
		}
	}
	return "", fmt.Errorf("this %T is not a value that a harness's key takes", value)
}
