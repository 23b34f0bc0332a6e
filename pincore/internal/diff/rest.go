package diff

import (
	"slices"

	"github.com/pin-lsp/pin-lsp/pincore/internal/fleet"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
)

// This file compares what belongs to no one harness: the services, what is out of sight, and the formulas.

const formulaKey = "template"

func (c *comparison) compareRest() []Difference {
	var differences []Difference
	old, current := restOf(c.Before), restOf(c.After)
	for i := range old {
		// A new service is judged as a new harness is.
		reached := func(host string) bool { return old[i].tables == nil && c.oldHosts[host] }
		differences = append(differences, c.compareInfluences(old[i], current[i], reached)...)
	}
	if ch, differs := c.changeOf(old[notify].choices("command"), current[notify].choices("command")); differs {
		differences = append(differences, ch.describe("", schema.Notify.Name).with(Changed, "another command"))
	}
	return differences
}

// These are the parts of a config besides its harnesses.
const (
	modelAPI = iota
	notify
	unseen
)

// restOf leaves out what is out of sight because of a formula.
func restOf(f *fleet.Fleet) []*harness {
	rest := []*harness{
		modelAPI: {fleet: f, serviceKeys: []string{"base_url"}},
		notify:   {fleet: f, serviceKeys: []string{"command"}},
		unseen:   {},
	}
	if f == nil {
		return rest
	}
	for _, form := range f.Services {
		service := rest[modelAPI]
		if form.Schema() == schema.Notify {
			service = rest[notify]
		}
		service.tables = append(service.tables, form.Table)
		service.addInfluences(form.Influences)
	}
	rest[unseen].addInfluences(only(f.Unseen, func(i fleet.Influence) bool { return i.Source != formulaKey }))
	return rest
}

// compareFormulas gives one weaker difference for each that has changed, since its effect is not known.
// If none has, it gives one for each that has moved.
func (c *comparison) compareFormulas() []Difference {
	if c.After == nil {
		return nil
	}
	old, current := formulasOf(c.Before, c.old), formulasOf(c.After, c.current)
	hasText := func(f fleet.Formula) bool { return f.Text != "" }
	text := func(f fleet.Formula) string { return f.Text }
	come, gone := without(only(current, hasText), old, text), without(only(old, hasText), current, text)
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
	sendsData := func(h *harness) bool { return h.counterpart != nil && (h.matters() || h.counterpart.matters()) }
	for _, h := range slices.Concat(only(harnesses, sendsData), only(restOf(f), (*harness).matters)) {
		keys := h.keysOfInterest()
		for _, table := range h.tables {
			interests = append(interests, fleet.Interest{Table: table, Keys: keys})
		}
	}
	return f.Formulas(interests)
}
