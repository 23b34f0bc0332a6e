package diff

import (
	"slices"

	"github.com/pin-lsp/pin-lsp/pincore/internal/compliance"
	"github.com/pin-lsp/pin-lsp/pincore/internal/fleet"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/policy"
)

// This file judges a harness as a whole: one that is added, removed or kept.

func (c *comparison) judgeAdded(h *harness) []Difference {
	d := Difference{Harness: h.name, Key: schema.Pin.Name, New: h.wholePin(), Status: Added, At: h.place().Location()}
	switch {
	case h.isMoved && h.counterpart.name == h.name:
		return []Difference{d.with(Changed, "moved here from another config")}
	case h.isMoved:
		return []Difference{d.with(Changed, "renamed from "+h.counterpart.name)}
	case h.mayLackPin():
		d.New = nil
		return []Difference{d.with(Weaker, "a new harness with no pin")}
	case h.pins == nil:
		d = d.with(Changed, "a new harness that runs no model")
	default:
		d = d.with(Changed, "a new pinned harness")
	}
	if h.counterpart != nil {
		d.Reason += ", compared with " + h.counterpart.name
	}
	return slices.Concat([]Difference{d}, c.judgeNewInfluences(h), compareExemptions(nil, h))
}

func judgeRemoved(h *harness) Difference {
	d := Difference{Harness: h.name, Key: schema.Pin.Name, Old: h.wholePin(), Status: Removed}
	d.At, d.InOld = h.place().Location(), true
	switch {
	case h.isMoved && h.counterpart.name == h.name:
		return d.with(Changed, "moved to another config")
	case h.isMoved:
		return d.with(Changed, "renamed to "+h.counterpart.name)
	case h.pins == nil:
		return d.with(Stronger, "a harness with no pin is removed")
	}
	return d.with(Changed, "a pinned harness is removed")
}

// compareHarness compares a harness with its counterpart in the old state.
func (c *comparison) compareHarness(old, current *harness) []Difference {
	differences := c.comparePresence(old, current)
	if old.pins != nil && current.pins != nil {
		differences = append(differences, c.comparePins(old, current)...)
	}
	var rules []Difference
	if !current.isKept && current.matters() {
		rules = compareRules(old, current)
	}
	if current.isKept || current.isMoved {
		clients, setups := c.compareClients(old, current), c.compareSetups(old, current)
		differences = slices.Concat(clients, differences, setups, c.compareInfluences(old, current, old.surelyReaches))
		if !slices.ContainsFunc(rules, func(d Difference) bool { return d.Effect == Weaker }) {
			rules = append(rules, compareExemptions(old, current)...)
		}
	}
	differences = append(differences, rules...)
	for i := 0; !current.isKept && i < len(differences); i++ {
		differences[i].Status = Added
	}
	return differences
}

// comparePresence finds a pin that comes or goes, and a harness that more machines may get.
func (c *comparison) comparePresence(old, current *harness) []Difference {
	d := Difference{Harness: current.name, Key: schema.Pin.Name, Status: Kept, At: current.place().Location()}
	ch, differs := c.changeOf(old.choices(schema.Pin.Name), current.choices(schema.Pin.Name))
	hadPin := slices.ContainsFunc(ch.gone, isWritten)
	isLacking := func(c choice) bool { return c.text != someTable }
	switch {
	case differs && hadPin && hasText(ch.come, ""):
		d.Old = old.wholePin()
		return []Difference{d.with(Weaker, "the pin is removed")}
	case differs && hadPin && slices.ContainsFunc(slices.Concat(ch.gone, ch.come), isUnknown):
		return []Difference{d.with(Weaker, "the pin cannot be compared, since it is not known")}
	case current.mayLackPin() && !old.mayLackPin() && !differs && !c.isExplained,
		current.mayLackPin() && !old.runsModel:
		return []Difference{d.with(Weaker, "it now runs a model with no pin")}
	case current.matters() && !c.isExplained && isMoreWidespread(old, current):
		return []Difference{d.with(Weaker, "it has moved to another branch, so other machines may get it")}
	case differs && slices.ContainsFunc(ch.gone, isLacking):
		d.New = current.wholePin()
		return []Difference{d.with(Stronger, "a pin is added")}
	}
	return nil
}

func isMoreWidespread(old, current *harness) bool {
	conditions := func(h *harness) (found []string) {
		for _, table := range h.tables {
			found = append(found, h.fleet.Condition(table))
		}
		return found
	}
	before := conditions(old)
	return !slices.Contains(before, "") && len(missingFrom(before, conditions(current))) > 0
}

func (c *comparison) compareClients(old, current *harness) []Difference {
	var differences []Difference
	for _, key := range fleet.ClientKeys {
		ch, differs := c.changeOf(old.choices(key), current.choices(key))
		if !differs {
			continue
		}
		d := ch.describe(current.name, key)
		switch {
		case slices.ContainsFunc(ch.come, isUnknown):
			d = d.with(Weaker, "its value is not known, so it may be any client")
		case current.mayLackPin() && old.runsModel:
			d = d.with(Weaker, "with no pin, another client may call another provider")
		case slices.ContainsFunc(current.influences, current.isUnreviewedSetting):
			d = d.with(Weaker, "what is not understood of its flags or settings may mean more to another client")
		default:
			d = d.with(Changed, "another client")
		}
		differences = append(differences, d)
	}
	return differences
}

// compareSetups lists the changes to what a harness runs. Its influences say if one of them is weaker.
func (c *comparison) compareSetups(old, current *harness) []Difference {
	var differences []Difference
	for _, key := range fleet.SetupKeys {
		ch, differs := c.changeOf(old.choices(key), current.choices(key))
		if !differs || key == "model" && current.pins != nil || hasText(slices.Concat(ch.gone, ch.come), fromPackage) {
			continue
		}
		d := ch.describe(current.name, key).with(Changed, "another value")
		if ch.come[0].isFaulty {
			d = d.with(Weaker, "it has an error, so what it does was not read")
		}
		differences = append(differences, d)
	}
	return differences
}

// compareExemptions finds a harness that passes the policy only through an exemption, and did not before. Both states
// are held against the new policy, since a stricter one makes no harness weaker.
func compareExemptions(old, current *harness) []Difference {
	exemptions := current.declared[0].Terms.Exemptions
	if len(exemptions) == 0 {
		return nil
	}
	breaches := func(h *harness) (codes []string) {
		for i := 0; h != nil && i < len(h.declared); i++ {
			codes = append(codes, compliance.Breaches(h.fleet, *h.declared[i], current.fleet.Policy)...)
		}
		return codes
	}
	added := missingFrom(breaches(old), breaches(current))
	if len(added) == 0 {
		return nil
	}
	d := Difference{Harness: current.name, Key: "policy", New: added, Status: Kept}
	d.At = current.tables[0].Place().Location()
	if old == nil {
		d.Status = Added
	}
	return []Difference{d.with(Weaker, "it needs the exemption "+exemptions[0].Glob)}
}

// compareRules compares the rules that bind a harness with those that bound it under its old name or in its old place.
func compareRules(old, current *harness) []Difference {
	before, after := old.declared[0].Terms, current.declared[0].Terms
	if old.in == current.in && before.Exemptions == nil && after.Exemptions == nil {
		return nil
	}
	var loosened, tightened []string
	for _, change := range policy.CompareRules(before.Policy, after.Policy) {
		if change.Loosened {
			loosened = append(loosened, change.Key)
		}
		if change.Tightened {
			tightened = append(tightened, change.Key)
		}
	}
	d := Difference{Harness: current.name, Key: "policy", At: current.tables[0].Place().Location()}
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
