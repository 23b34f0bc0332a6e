package pincore

import (
	"github.com/pin-lsp/pin-lsp/pincore/internal/diff"
	"github.com/pin-lsp/pin-lsp/pincore/internal/fleet"
	"github.com/pin-lsp/pin-lsp/pincore/internal/mask"
)

// Effect says what a difference does to the guarantees of a config.
type Effect = diff.Effect

// The effects.
const (
	Weaker   = diff.Weaker
	Changed  = diff.Changed
	Stronger = diff.Stronger
)

// Status says what happened to a harness as a whole.
type Status = diff.Status

// The statuses.
const (
	Added   = diff.Added
	Removed = diff.Removed
	Kept    = diff.Kept
)

// Difference is one change to where data goes, or to what is checked, with its secrets masked. It has the members of a
// record of `pin-lsp diff --format json`: Harness, Key, Old, New, Effect, Reason and Status. At is its place in the
// new config, or in the old one if InOld is set.
type Difference = diff.Difference

// Pair is two states of one config. Nil stands for an empty one.
type Pair struct{ Before, After *Config }

// Compare lists the differences between two configs: first those of the whole, then by harness in load order.
// Nil stands for an empty config. It fails with an [*UnreadableError] if a pin or the policy may be hidden or cannot
// be read. Other errors of the configs do not matter.
func Compare(before, after *Config) ([]Difference, error) {
	all, err := CompareAll([]Pair{{before, after}})
	if err != nil {
		return nil, err
	}
	return all[0], nil
}

// CompareAll is [Compare] for each pair. It also follows a harness that has left one config and joined another.
func CompareAll(pairs []Pair) ([][]Difference, error) {
	fleets := make([]diff.Pair, len(pairs))
	for i, pair := range pairs {
		var err error
		if fleets[i].Before, err = pair.Before.comparableFleet(); err != nil {
			return nil, err
		}
		if fleets[i].After, err = pair.After.comparableFleet(); err != nil {
			return nil, err
		}
	}
	all := make([][]Difference, len(pairs))
	for i, findings := range diff.Compare(fleets) {
		for _, found := range findings {
			d := found.Difference
			for _, quoted := range [...]*Config{pairs[found.From].Before, pairs[i].After} {
				if quoted != nil {
					d = mask.Value(quoted.masker, d)
				}
			}
			all[i] = append(all[i], d)
		}
	}
	return all, nil
}

// comparableFleet returns nil for no config.
func (c *Config) comparableFleet() (*fleet.Fleet, error) {
	if c == nil {
		return nil, nil
	}
	return c.fleet, c.checkPinsReadable()
}

// HasTemplates reports whether any file of the config is a template.
func (c *Config) HasTemplates() bool { return c.loaded.HasTemplates() }
