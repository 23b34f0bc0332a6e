package pincore

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/rules"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
)

// compareHarness compares the old and the new tables of one name. Only a template has more than one.
func compareHarness(before, after []*config.Table) []Difference {
	var differences []Difference
	add := func(found []Difference) {
		for _, d := range found {
			isSame := func(other Difference) bool { return d.Key == other.Key && reflect.DeepEqual(d, other) }
			if !slices.ContainsFunc(differences, isSame) {
				differences = append(differences, d)
			}
		}
	}
	eachPair(statesOf(before), statesOf(after), func(old, current harnessState) {
		if old.pin == nil || current.pin == nil {
			add(compareWholePins(old, current))
		} else {
			add(comparePins(old, current))
		}
	})
	return differences
}

func comparePins(before, after harnessState) []Difference {
	differences, name := compareClients(before.harness, after.harness), after.harness.Name
	for i := range schema.Pin.Keys {
		key := &schema.Pin.Keys[i]
		eachPair(valuesOf(before.pin, key), valuesOf(after.pin, key), func(old, current any) {
			if !reflect.DeepEqual(old, current) {
				d := Difference{Harness: name, Key: key.Name, Old: old, New: current, Status: Kept}
				d.At = placeOf(after.pin, key.Name)
				differences = append(differences, judgeDifference(d, before.pin, after.pin)...)
			}
		})
	}
	return slices.Concat(differences, compareOverrides(before, after), compareNewerKeys(before.pin, after.pin))
}

func compareClients(before, after *config.Table) []Difference {
	old, current := clientOf(before), clientOf(after)
	if old == current {
		return nil
	}
	d := Difference{Harness: after.Name, Key: "harness", Old: old, New: current, Status: Kept}
	d.At = placeOf(after, "harness")
	switch wasUnknown, isUnknown := strings.Contains(old, UnknownText), strings.Contains(current, UnknownText); {
	case isUnknown && !wasUnknown:
		return []Difference{d.with(Weaker, nowUnknown)}
	case wasUnknown && !isUnknown:
		return []Difference{d.with(Stronger, nowKnown)}
	}
	return []Difference{d.with(Changed, "another client")}
}

// compareOverrides compares the flags that outrank a pin.
func compareOverrides(before, after harnessState) []Difference {
	old, current := rules.OverridingArgs(before.harness), rules.OverridingArgs(after.harness)
	if old == nil && current == nil {
		return nil
	}
	d := Difference{Harness: after.harness.Name, Key: "args", Status: Kept, At: placeOf(after.harness, "args")}
	d.Old, d.New = append([]string{}, old...), append([]string{}, current...)
	return judgeLists(d, isListed)
}

// compareNewerKeys compares, as text, the keys of a pin that only newer_keys allows.
func compareNewerKeys(before, after *config.Table) []Difference {
	var differences []Difference
	old, current := newerKeysOf(before), newerKeysOf(after)
	names := slices.Concat(slices.Collect(maps.Keys(old)), slices.Collect(maps.Keys(current)))
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		if old[name] != current[name] {
			d := Difference{Harness: after.Owner.Name, Key: name, Old: old[name], New: current[name], Status: Kept}
			d.At = placeOf(after, name)
			differences = append(differences, d.with(Changed, "a newer key, whose effect is not known"))
		}
	}
	return differences
}

func newerKeysOf(pinned *config.Table) map[string]any {
	var values map[string]any
	for node := range pinned.Node.Children() {
		if node.IsGap() || pinned.File.Format.Key(schema.Pin, node.Key) != nil {
			continue
		}
		if values == nil {
			values = map[string]any{}
		}
		values[node.Key] = sourceOf(pinned.File, node.Range)
	}
	return values
}

func compareWholePins(old, current harnessState) []Difference {
	before, after := old.harness, current.harness
	present := cmp.Or(current, old)
	d := Difference{Harness: present.harness.Name, Key: schema.Pin.Name}
	d.Old, d.New = wholePin(old.pin), wholePin(current.pin)
	d.At = present.harness.File.Locate(cmp.Or(present.pin, present.harness).Anchor())
	d.InOld = after == nil
	switch {
	case before == nil && d.New == nil:
		d.Status, d.Effect, d.Reason = Added, Weaker, "a new harness with no pin"
	case before == nil:
		d.Status, d.Effect, d.Reason = Added, Changed, "a new pinned harness"
	case after == nil && d.Old == nil:
		d.Status, d.Effect, d.Reason = Removed, Stronger, "a harness with no pin is removed"
	case after == nil:
		d.Status, d.Effect, d.Reason = Removed, Changed, "a pinned harness is removed"
	case d.Old != nil:
		d.Status, d.Effect, d.Reason = Kept, Weaker, "the pin is removed"
	case d.New != nil:
		d.Status, d.Effect, d.Reason = Kept, Stronger, "a pin is added"
	default:
		return compareUnknownPins(d, old.unknownPin(), current.unknownPin())
	}
	return []Difference{d}
}

// compareUnknownPins compares two states that have no pin but for the one that an action may write.
func compareUnknownPins(d Difference, old, current any) []Difference {
	d.Old, d.New, d.Status = old, current, Kept
	switch old {
	case current:
		return nil
	case nil:
		return []Difference{d.with(Stronger, "a template may now write a pin")}
	}
	return []Difference{d.with(Weaker, "the action that wrote the pin has changed")}
}

func wholePin(pinned *config.Table) any {
	if pinned == nil {
		return nil
	}
	value := pinned.PinValue().WithDefaults()
	return &value
}

// clientOf names the client, or the package that chooses it, so that it does not matter what is installed.
func clientOf(harness *config.Table) string {
	kind := harness.Field("harness")
	name := kind.Text()
	switch {
	case kind.IsTemplated() && kind.Choices() != nil:
		var names []string
		for _, node := range kind.Choices() {
			names = append(names, cmp.Or(node.Text, UnknownText))
		}
		slices.Sort(names)
		name = strings.Join(slices.Compact(names), " or ")
	case kind.IsTemplated():
		name = UnknownText
	case kind != nil && (kind.Packaged || kind.Node == nil):
		name = "that of " + harness.Field("source").Text()
	}
	if transcripts := harness.Field("transcripts").Text(); transcripts != "" {
		name += " (" + transcripts + ")"
	}
	return name
}

// effectiveValue is a pin's key as the daemon uses it, or nil.
func effectiveValue(key *schema.Key, field *config.Field) any {
	switch {
	case key.Type == schema.Bool:
		return valueOf(field) == true
	case key.Type == schema.Strings:
		var distinct []string
		seen := map[string]bool{}
		for _, item := range field.Strings() {
			if !seen[item] {
				distinct = append(distinct, item)
			}
			seen[item] = true
		}
		if distinct == nil {
			return nil
		}
		return distinct
	case field.Text() != "":
		return field.Text()
	case key.DefaultText() != "":
		return key.DefaultText()
	case key.Type == schema.String:
		return nil
	}
	return valueOf(field)
}
