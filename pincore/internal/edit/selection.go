package edit

import (
	"errors"
	"fmt"
	"slices"

	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/phrase"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/spell"
	"github.com/pin-lsp/pin-lsp/pincore/policy"
)

// ErrNoMatch is the error for a selection that leaves no harness.
var ErrNoMatch = errors.New("no harness matches")

// Selection chooses harnesses. The zero value chooses all.
type Selection struct {
	// Names holds globs, of which a harness's name must match one.
	Names []string
	// Where holds conditions, which must all hold.
	Where []Condition
}

// Condition tests the value that a key has in effect, default included.
type Condition struct {
	// Key is as in a [Change].
	Key string
	// Glob must match the value, or one item of a list. If it is empty, the key must have no value.
	Glob    string
	Negated bool
}

// IsAll reports whether the selection is the zero value.
func (s Selection) IsAll() bool { return s.Names == nil && s.Where == nil }

// From returns the selected harnesses, in load order. Each glob must match some name, or it may be a mistake.
func (s Selection) From(c *config.Config) ([]*config.Table, error) {
	all := c.All(schema.Harness)
	for _, glob := range s.Names {
		if !slices.ContainsFunc(all, func(harness *config.Table) bool { return matches(glob, harness.Name) }) {
			return nil, noMatch(c, glob)
		}
	}
	var selected []*config.Table
	for _, harness := range all {
		isSelected, err := s.includes(harness)
		if err != nil {
			return nil, err
		}
		if isSelected {
			selected = append(selected, harness)
		}
	}
	if len(selected) == 0 {
		return nil, ErrNoMatch
	}
	return selected, nil
}

func noMatch(c *config.Config, glob string) error {
	if nearest, found := spell.Nearest(glob, c.Names(schema.Harness)); found && !policy.IsGlob(glob) {
		return fmt.Errorf("%w %s; did you mean %s?", ErrNoMatch, phrase.Quote(glob), phrase.Quote(nearest))
	}
	return fmt.Errorf("%w %s", ErrNoMatch, phrase.Quote(glob))
}

func matches(glob, text string) bool { return glob == text || policy.Matches(glob, text) }

func (s Selection) includes(harness *config.Table) (bool, error) {
	if s.Names != nil && !slices.ContainsFunc(s.Names, func(glob string) bool { return matches(glob, harness.Name) }) {
		return false, nil
	}
	var unknown error
	for _, condition := range s.Where {
		values, err := valuesInEffect(harness, condition.Key)
		holds := slices.ContainsFunc(values, func(value string) bool { return matches(condition.Glob, value) })
		if condition.Glob == "" {
			holds = len(values) == 0
		}
		if err != nil {
			unknown = err
		} else if holds == condition.Negated {
			return false, nil
		}
	}
	return unknown == nil, unknown
}

// valuesInEffect returns a key's value as text, or the items of a list, or nothing.
func valuesInEffect(harness *config.Table, name string) ([]string, error) {
	key, err := declaredKey(name)
	if err != nil {
		return nil, err
	}
	field := decidingField(harness, name)
	switch isSet := field != nil && field.State != config.Unset; {
	case isSet && field.State == config.Uncertain:
		return nil, fmt.Errorf("%s of harness %s is not known here, so the harness can be neither chosen nor left out",
			name, phrase.Quote(harness.Name))
	case isSet && key.Table != nil:
		return []string{"true"}, nil
	case isSet && field.List() != nil:
		return field.List(), nil
	case isSet:
		return []string{fmt.Sprint(ValueOf(field))}, nil
	case name == "enabled":
		return []string{fmt.Sprint(harness.File.Scope == schema.Project)}, nil
	case name != key.Name && harness.Pin == nil, key.Default == "", key.Type == schema.Strings:
		return nil, nil
	}
	return []string{key.Default}, nil
}
