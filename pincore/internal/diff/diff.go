// Package diff compares two fleets. It covers all that decides where data goes, or what is checked. A change is weaker
// unless it is known to be harmless.
package diff

import (
	"slices"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/fleet"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

// Effect says what a difference does to the guarantees of a config.
type Effect string

// The effects.
const (
	Weaker   Effect = "weaker"
	Changed  Effect = "changed"
	Stronger Effect = "stronger"
)

// Status says what happened to a harness as a whole.
type Status string

// The statuses.
const (
	Added   Status = "added"
	Removed Status = "removed"
	Kept    Status = "kept"
)

// Difference is one change. A key that both gains and loses, such as providers with one entry replaced, has two:
// a weaker one and a stronger one.
type Difference struct {
	// Harness is empty for a change that belongs to no one harness.
	Harness string `json:"harness"`
	// Key is a key of the pin or the harness, or "policy" for the rules that bind it. With no harness, it is "template",
	// "model_api", "notify", "harness_d", "comment", a key of the settings file, or "policy." and a policy's key.
	Key string `json:"key"`
	// Old and New have defaults filled in. Each is a string, a bool, a []string, a *pin.Pin for a whole pin, or nil
	// for none. Of the exemptions, they hold only those that differ.
	Old    any    `json:"old"`
	New    any    `json:"new"`
	Effect Effect `json:"effect"`
	// Reason says in a few words what changed.
	Reason string `json:"reason"`
	Status Status `json:"status"`
	// At is the place in the new config, or in the old one if InOld is set.
	At    diag.Location `json:"-"`
	InOld bool          `json:"-"`
}

func (d Difference) with(effect Effect, reason string) Difference {
	d.Effect, d.Reason = effect, reason
	return d
}

// Pair is two states of one config. Nil stands for one that does not exist.
type Pair struct{ Before, After *fleet.Fleet }

// Finding is a difference, and the index of the pair whose old state it may quote. That is another one for a harness
// that has moved.
type Finding struct {
	Difference
	From int
}

// comparison is the work on one pair.
type comparison struct {
	Pair
	index int
	// old and current hold the harnesses, by name in load order.
	old, current []*harness
	// isExplained says that a formula has changed. That is weaker already, so what may follow from it is left out.
	isExplained bool
	// oldInfluences and oldHosts hold those of all the old harnesses. A gateway counts as a host.
	oldInfluences map[influenceKey]bool
	oldHosts      map[string]bool
}

// Compare lists the differences of each pair: those of the whole config, then those of its harnesses in load order.
// It follows a harness that has a new name, or has left one config and joined another.
func Compare(pairs []Pair) [][]Finding {
	comparisons := make([]*comparison, len(pairs))
	for i, pair := range pairs {
		comparisons[i] = newComparison(i, pair)
	}
	followMoves(comparisons)
	all := make([][]Finding, len(pairs))
	for i, c := range comparisons {
		all[i] = c.findings()
	}
	return all
}

func newComparison(index int, pair Pair) *comparison {
	c := &comparison{Pair: pair, index: index, oldInfluences: map[influenceKey]bool{}, oldHosts: map[string]bool{}}
	c.old, c.current = harnessesOf(c, pair.Before), harnessesOf(c, pair.After)
	byName := make(map[string]*harness, len(c.old))
	for _, old := range c.old {
		byName[old.name] = old
		for _, pinned := range old.pins {
			c.oldHosts[pin.RouteHost(pinned.Text("route"))] = true
		}
		for _, i := range old.influences {
			c.oldInfluences[keyOf(i)], c.oldHosts[i.Host], c.oldHosts[pin.Host(i.Gateway)] = true, true, true
		}
	}
	for _, current := range c.current {
		if old := byName[current.name]; old != nil {
			old.counterpart, current.counterpart = current, old
			old.isKept, current.isKept = true, true
		}
	}
	return c
}

func (c *comparison) findings() []Finding {
	var found []Finding
	add := func(from *comparison, differences []Difference) {
		for _, d := range differences {
			found = append(found, Finding{d, from.index})
		}
	}
	formulas := c.compareFormulas()
	c.isExplained = len(formulas) > 0
	add(c, slices.Concat(c.compareSettings(), formulas, c.compareRest()))
	for _, current := range c.current {
		if !current.isKept {
			add(c, c.judgeAdded(current))
		}
		if old := current.counterpart; old != nil {
			add(old.in, c.compareHarness(old, current))
		}
	}
	for _, old := range c.old {
		if !old.isKept {
			add(c, []Difference{judgeRemoved(old)})
		}
	}
	return found
}

// without returns the items whose key is not that of one of the others. Each of the others takes out only one.
func without[T any, K comparable](items, others []T, key func(T) K) []T {
	counts := make(map[K]int, len(others))
	for _, other := range others {
		counts[key(other)]++
	}
	var rest []T
	for _, item := range items {
		if counts[key(item)]--; counts[key(item)] < 0 {
			rest = append(rest, item)
		}
	}
	return rest
}

// distinct returns the first item of each key.
func distinct[T any, K comparable](items []T, key func(T) K) []T {
	if len(items) < 2 {
		return items
	}
	isSeen := map[K]bool{}
	var kept []T
	for _, item := range items {
		if !isSeen[key(item)] {
			isSeen[key(item)] = true
			kept = append(kept, item)
		}
	}
	return kept
}

// only returns the items that pass a test, or nil.
func only[T any](items []T, passes func(T) bool) []T {
	var kept []T
	for _, item := range items {
		if passes(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

func setOf[T any, K comparable](items []T, key func(T) K) map[K]bool {
	set := make(map[K]bool, len(items))
	for _, item := range items {
		set[key(item)] = true
	}
	return set
}

func itself[T any](item T) T { return item }

// missingFrom lists, once each, the texts that others lacks. It is never nil.
func missingFrom(others, texts []string) []string {
	return append([]string{}, without(distinct(texts, itself), others, itself)...)
}
