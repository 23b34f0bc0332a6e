package pincore

import (
	"slices"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/policy"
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

// Difference is one change to an effective pin, or to the policy. A key that both gains and loses,
// such as providers with one entry replaced, has two: a weaker one and a stronger one.
type Difference struct {
	// Harness is empty for a change to the policy, and for the keys "template" and "newer_keys".
	Harness string `json:"harness"`
	// Key is a pin's key, "model_pin" for a whole pin, "harness" for the client, "args" for flags that
	// outrank the pin, "policy" for the rules that bind one harness, "policy." and a policy's key, "template"
	// for an action that may write anything, or "newer_keys" for a skipped table that may be a harness.
	Key string `json:"key"`
	// Old and New have defaults filled in and secrets masked. Each is a string, a bool, a []string,
	// a *pin.Pin for a whole pin, or nil for none. Of the exemptions, they hold only those that differ.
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

// Compare lists how the effective pins and the policy differ between two configs, by harness in load
// order. Nil stands for an empty config. It fails with an [*UnreadableError] if a pin or the policy
// may be hidden or cannot be read. Other errors of the configs do not matter.
func Compare(before, after *Config) ([]Difference, error) {
	for _, side := range []*Config{before, after} {
		if err := side.checkPinsReadable(); err != nil {
			return nil, err
		}
	}
	differences := append(comparePolicies(before, after), compareUnknownLines(before, after)...)
	old, current := byName(before.harnessTables()), byName(after.harnessTables())
	done := map[string]bool{}
	for _, harness := range slices.Concat(after.harnessTables(), before.harnessTables()) {
		if name := harness.Name; !done[name] {
			differences = append(differences, compareHarness(old[name], current[name])...)
			done[name] = true
		}
	}
	differences = withFurther(differences, compareRenamed(before, after))
	for _, side := range []*Config{before, after} {
		if side != nil && len(differences) > 0 {
			differences = withoutSecrets(side.loaded, differences)
		}
	}
	return differences, nil
}

func (c *Config) harnessTables() []*config.Table {
	if c == nil {
		return nil
	}
	return c.loaded.All(schema.Harness)
}

func byName(tables []*config.Table) map[string][]*config.Table {
	named := make(map[string][]*config.Table, len(tables))
	for _, table := range tables {
		named[table.Name] = append(named[table.Name], table)
	}
	return named
}

// comparePolicies finds nothing for a config that is new or gone, since its policy binds no other.
func comparePolicies(before, after *Config) []Difference {
	if before == nil || after == nil {
		return nil
	}
	var differences []Difference
	for _, change := range policy.Compare(before.loaded.Policy, after.loaded.Policy) {
		d := Difference{Key: "policy." + change.Key, Old: change.Old, New: change.New, Status: Kept}
		table := after.loaded.PolicyTable()
		if table == nil {
			table, d.InOld = before.loaded.PolicyTable(), true
		}
		d.At = placeOf(table, change.Key)
		reasons := map[Effect]string{Weaker: "the policy is loosened", Stronger: "the policy is tightened"}
		if change.Key == "exempt" {
			reasons = map[Effect]string{Weaker: "an exemption is added", Stronger: "an exemption is removed"}
			old, current := listOf(change.Old), listOf(change.New)
			d.Old, d.New = notCovered(old, current, isListed), notCovered(current, old, isListed)
		}
		if change.Loosened {
			differences = append(differences, d.with(Weaker, reasons[Weaker]))
		}
		if change.Tightened {
			differences = append(differences, d.with(Stronger, reasons[Stronger]))
		}
		if !change.Loosened && !change.Tightened {
			differences = append(differences, d.with(Changed, "the same harnesses are exempt, in other words"))
		}
	}
	return differences
}

func (d Difference) with(effect Effect, reason string) Difference {
	d.Effect, d.Reason = effect, reason
	return d
}

// placeOf is where a key is written, or else where its table is.
func placeOf(table *config.Table, key string) diag.Location {
	if field := table.Field(key); field != nil && field.Node != nil && !field.Packaged {
		return table.File.Locate(field.Node.Range)
	}
	return table.File.Locate(table.Anchor())
}
