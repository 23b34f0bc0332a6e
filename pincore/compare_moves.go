package pincore

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/policy"
)

// This file follows a harness that has moved or has a new name, so that this does not hide what became weaker.

// Pair is two states of one config. Nil stands for an empty one.
type Pair struct{ Before, After *Config }

// CompareAll is [Compare] for each pair. It also compares a harness that has left one config and joined
// another with its old state.
func CompareAll(pairs []Pair) ([][]Difference, error) {
	all := make([][]Difference, len(pairs))
	departed := map[string][]*config.Table{}
	for i, pair := range pairs {
		differences, err := Compare(pair.Before, pair.After)
		if err != nil {
			return nil, err
		}
		all[i] = differences
		for _, harness := range onlyIn(pair.Before, pair.After) {
			departed[harness.Name] = append(departed[harness.Name], harness)
		}
	}
	for i, pair := range pairs {
		further := map[string][]Difference{}
		for _, harness := range onlyIn(pair.After, pair.Before) {
			for _, old := range departed[harness.Name] {
				further[harness.Name] = append(further[harness.Name], compareMoved(old, harness)...)
			}
		}
		all[i] = withFurther(all[i], further)
	}
	return all, nil
}

// onlyIn lists the harnesses of a config whose names the other one lacks.
func onlyIn(c, other *Config) []*config.Table {
	return slices.DeleteFunc(slices.Clone(c.harnessTables()), func(harness *config.Table) bool {
		return harness.AlternativeTo != nil || other != nil && other.loaded.Find(schema.Harness, harness.Name) != nil
	})
}

func compareMoved(old, current *config.Table) []Difference {
	differences := compareHarness([]*config.Table{old}, []*config.Table{current})
	differences = append(differences, compareRules(old, current)...)
	return withoutSecrets(current.File.Config, withoutSecrets(old.File.Config, differences))
}

// withFurther puts further differences of added harnesses, by name, after the one that says that each is added.
func withFurther(differences []Difference, further map[string][]Difference) []Difference {
	if len(further) == 0 {
		return differences
	}
	var all []Difference
	for _, d := range differences {
		all = append(all, d)
		for _, next := range further[d.Harness] {
			next.Status = Added
			all = append(all, next)
		}
		delete(further, d.Harness)
	}
	return all
}

// compareRules compares the rules that bind a harness with those that bound it under its old name or in its old place.
func compareRules(old, harness *config.Table) []Difference {
	var loosened, tightened []string
	for _, change := range policy.Compare(old.File.Config.TermsOf(old).Policy, harness.File.Config.TermsOf(harness).Policy) {
		if change.Loosened && change.Key != "exempt" {
			loosened = append(loosened, change.Key)
		}
		if change.Tightened && change.Key != "exempt" {
			tightened = append(tightened, change.Key)
		}
	}
	d := Difference{Harness: harness.Name, Key: "policy", At: harness.File.Locate(harness.Anchor())}
	var differences []Difference
	if loosened != nil {
		lost := d.with(Weaker, "its name or place frees it from these rules")
		lost.Old = loosened
		differences = append(differences, lost)
	}
	if tightened != nil {
		gained := d.with(Stronger, "its name or place binds it to these rules")
		gained.New = tightened
		differences = append(differences, gained)
	}
	return differences
}

// compareRenamed finds the harnesses that a new name takes into an exemption, or out of one.
func compareRenamed(before, after *Config) map[string][]Difference {
	if before == nil || after == nil || before.loaded.Policy == nil || after.loaded.Policy == nil {
		return nil
	}
	removed := map[string]*config.Table{}
	for _, harness := range onlyIn(before, after) {
		removed[keysBesidePin(harness)] = harness
	}
	isExempt := func(harness *config.Table) bool { return harness.File.Config.TermsOf(harness).Policy == nil }
	differences := map[string][]Difference{}
	for _, harness := range onlyIn(after, before) {
		if old := removed[keysBesidePin(harness)]; old != nil && isExempt(old) != isExempt(harness) {
			differences[harness.Name] = compareRules(old, harness)
		}
	}
	return differences
}

// keysBesidePin is a text that two harnesses share if they differ only in their names and pins.
func keysBesidePin(harness *config.Table) string {
	var keys []string
	for _, field := range harness.Fields {
		if field.Key.Table == nil {
			keys = append(keys, fmt.Sprint(field.Key.Name, "=", valueOf(field)))
		}
	}
	slices.Sort(keys)
	return strings.Join(keys, "\n")
}
