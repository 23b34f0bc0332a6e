package diff

import (
	"path"
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/fleet"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
	"github.com/pin-lsp/pin-lsp/pincore/policy"
)

// compareSettings compares what is checked. A config that is new or gone has no such differences, since its settings
// bind no other.
func (c *comparison) compareSettings() []Difference {
	if c.Before == nil || c.After == nil {
		return nil
	}
	return slices.Concat(c.comparePolicies(), c.compareChecks(), c.compareGateways())
}

func (c *comparison) comparePolicies() []Difference {
	var differences []Difference
	for _, change := range policy.Compare(c.Before.Policy, c.After.Policy) {
		d := Difference{Key: "policy." + change.Key, Old: change.Old, New: change.New, Status: Kept}
		table := c.After.Settings.Nested(schema.Policy.Name)
		if !table.Exists() {
			table, d.InOld = c.Before.Settings.Nested(schema.Policy.Name), true
		}
		d.At = table.Get(change.Key).Place().Location()
		loosened, tightened := "the policy is loosened", "the policy is tightened"
		if change.Key == "exempt" {
			loosened, tightened = "an exemption is new, wider or longer", "an exemption is gone, narrower or shorter"
			old, _ := change.Old.([]string)
			current, _ := change.New.([]string)
			d.Old, d.New = missingFrom(current, old), missingFrom(old, current)
		}
		if change.Loosened {
			differences = append(differences, d.with(Weaker, loosened))
		}
		if change.Tightened {
			differences = append(differences, d.with(Stronger, tightened))
		}
		if !change.Loosened && !change.Tightened {
			differences = append(differences, d.with(Changed, "the same harnesses are exempt, in other words"))
		}
	}
	return differences
}

// blindSpot is something that keeps a part of a config from being checked.
type blindSpot struct {
	key, name string
	place     fleet.Place
}

func (c *comparison) compareChecks() []Difference {
	var differences []Difference
	old, current := blindSpotsOf(c.Before), blindSpotsOf(c.After)
	identify := func(b blindSpot) [2]string { return [2]string{b.key, b.name} }
	for _, b := range without(current, old, identify) {
		d := Difference{Key: b.key, New: b.name, Status: Kept, At: b.place.Location()}
		differences = append(differences, d.with(Weaker, "this is no longer checked"))
	}
	for _, b := range without(old, current, identify) {
		d := Difference{Key: b.key, Old: b.name, Status: Kept, At: b.place.Location(), InOld: true}
		differences = append(differences, d.with(Stronger, "this is checked again"))
	}
	return differences
}

// guardsPins reports whether a warning tells of calls that may not keep to their pin.
func guardsPins(code diag.Code) bool {
	others := []diag.Code{diag.PinOverridden, diag.PinUnverifiable, diag.PinNoEffect, diag.PinGatewayPath}
	return strings.HasPrefix(string(code), "gateway-") && code.Ignorable() == nil || slices.Contains(others, code)
}

func blindSpotsOf(f *fleet.Fleet) []blindSpot {
	var found []blindSpot
	for entry := range f.Settings.Get("ignore").Strings() {
		if guardsPins(diag.Code(entry.Text)) {
			found = append(found, blindSpot{"ignore", entry.Text, entry.Place()})
		}
	}
	for entry := range f.Settings.Get("newer_keys").Strings() {
		found = append(found, blindSpot{"newer_keys", strings.ToLower(entry.Text), entry.Place()})
	}
	for _, dir := range f.OutsideDropInDirs() {
		found = append(found, blindSpot{dir.Key(), dir.Text, dir.Place()})
	}
	for _, silencer := range f.Silencers() {
		if silencer.Code == "" {
			found = append(found, blindSpot{"comment", "pin-lsp: off", silencer.Place})
		} else if guardsPins(silencer.Code) {
			found = append(found, blindSpot{"comment", "pin-lsp: ignore " + string(silencer.Code), silencer.Place})
		}
	}
	return found
}

// compareGateways finds the gateways whose config is no longer the file that was checked.
func (c *comparison) compareGateways() []Difference {
	paths, isUsed := map[string]fleet.Item{}, map[string]bool{}
	for entry := range c.After.Settings.Get("gateways").Strings() {
		paths[pin.Gateway(entry.Key())] = entry
	}
	for _, h := range c.current {
		for _, i := range h.influences {
			isUsed[i.Gateway] = true
		}
	}
	var differences []Difference
	for old := range c.Before.Settings.Get("gateways").Strings() {
		gateway := pin.Gateway(old.Key())
		d := Difference{Key: "gateways", Old: old.Text, Status: Kept, At: old.Place().Location(), InOld: true}
		current, isListed := paths[gateway]
		if isListed {
			d.New, d.At, d.InOld = current.Text, current.Place().Location(), false
		}
		switch {
		case isListed && path.Clean(current.Text) == path.Clean(old.Text):
		case isUsed[gateway]:
			differences = append(differences, d.with(Weaker, "this config of "+gateway+" is no longer checked"))
		default:
			differences = append(differences, d.with(Changed, "no pin here uses "+gateway))
		}
	}
	return differences
}
