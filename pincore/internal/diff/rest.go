package diff

import (
	"slices"

	"github.com/pin-lsp/pin-lsp/pincore/internal/fleet"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
)

// This file compares what belongs to no one harness: the services, what is out of sight, and the formulas.

const formulaKey = "template"

func (c *comparison) compareRest() []Difference {
	differences := c.compareInfluenceLists("", restOf(c.Before), restOf(c.After), c.reachedBefore)
	ch, differs := c.changeOf(notifyCommands(c.Before), notifyCommands(c.After))
	if differs {
		differences = append(differences, ch.describe("", schema.Notify.Name).with(Changed, "another command"))
	}
	return differences
}

// restOf lists the influences of the services, and what is out of sight for another reason than a formula.
func restOf(f *fleet.Fleet) []influence {
	if f == nil {
		return nil
	}
	var found []influence
	for i, form := range f.Services {
		found = append(found, influencesOf(f, form.Table, f.Services[i:i+1])...)
	}
	for i := range f.Unseen {
		if f.Unseen[i].Source != formulaKey {
			found = append(found, influence{Influence: &f.Unseen[i]})
		}
	}
	return found
}

func notifyCommands(f *fleet.Fleet) []choice {
	var tables []fleet.Table
	for i := 0; f != nil && i < len(f.Services); i++ {
		if f.Services[i].Schema() == schema.Notify {
			tables = append(tables, f.Services[i].Table)
		}
	}
	if tables == nil {
		return nil
	}
	return choicesOf(f, tables, "command")
}

// compareFormulas gives one weaker difference for each that has changed, since its effect is not known.
// If none has, it gives one for each that has moved.
func (c *comparison) compareFormulas() []Difference {
	if c.After == nil {
		return nil
	}
	old, current := formulasOf(c.Before, c.old), formulasOf(c.After, c.current)
	hasNoText := func(f fleet.Formula) bool { return f.Text == "" }
	written := func(all []fleet.Formula) []fleet.Formula { return slices.DeleteFunc(slices.Clone(all), hasNoText) }
	text := func(f fleet.Formula) string { return f.Text }
	come, gone := without(written(current), old, text), without(written(old), current, text)
	// Where a formula with no basis is simply removed, the values show what follows from that.
	isShownByValues := func(f fleet.Formula) bool { return f.Basis == "" }
	paired := min(len(come), len(gone))
	gone = append(gone[:paired], slices.DeleteFunc(gone[paired:], isShownByValues)...)

	reason := "its effect is not known, and it can bear on a pin"
	if len(come)+len(gone) == 0 {
		whole := func(f fleet.Formula) [2]string { return [2]string{f.Text, f.Basis} }
		come, gone = without(current, old, whole), slices.DeleteFunc(without(old, current, whole), isShownByValues)
		reason = "it has moved, or the text around it has changed, and it can bear on a pin"
	}
	differences := make([]Difference, max(len(come), len(gone)))
	for i := range differences {
		d := Difference{Key: formulaKey, Status: Kept}
		if i < len(gone) {
			d.Old, d.At, d.InOld = gone[i].Label, gone[i].Place.Location(), true
		}
		if i < len(come) {
			d.New, d.At, d.InOld = come[i].Label, come[i].Place.Location(), false
		}
		differences[i] = d.with(Weaker, reason)
	}
	return differences
}

// formulasOf leaves out those that bear only on a harness which sends no data, or which is judged as a whole
// since it is new or gone.
func formulasOf(f *fleet.Fleet, harnesses []*harness) []fleet.Formula {
	if f == nil || !f.HasFormulas() {
		return nil
	}
	var interests []fleet.Interest
	for _, h := range harnesses {
		if h.counterpart == nil || !h.matters() && !h.counterpart.matters() {
			continue
		}
		keys := keysOfInterest(h.tables[0], h.influences)
		for _, table := range h.tables {
			interests = append(interests, fleet.Interest{Table: table, Keys: keys})
		}
	}
	for _, form := range f.Services {
		if slices.ContainsFunc(influencesOf(f, form.Table, []fleet.Form{form}), influence.matters) {
			interests = append(interests, fleet.Interest{Table: form.Table, Keys: serviceKeys[form.Schema()]})
		}
	}
	return f.Formulas(interests)
}
