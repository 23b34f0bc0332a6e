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
	"github.com/pin-lsp/pin-lsp/pincore/pin"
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
	var differences []Difference
	name := after.harness.Name
	if old, current := clientOf(before.harness), clientOf(after.harness); old != current {
		d := Difference{Harness: name, Key: "harness", Old: old, New: current, Status: Kept}
		d.At = placeOf(after.harness, "harness")
		differences = append(differences, d.with(Changed, "another client"))
	}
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
		return nil
	}
	return []Difference{d}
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
	case key.Default != "":
		return key.Default
	case key.Type == schema.String:
		return nil
	}
	return valueOf(field)
}

// judgeDifference gives the effects of two unequal values of a key.
func judgeDifference(d Difference, before, after *config.Table) []Difference {
	old, _ := d.Old.(string)
	current, _ := d.New.(string)
	gain := pin.Strictness(d.Key, current) - pin.Strictness(d.Key, old)
	isFirstParty := func(pinned *config.Table) bool { return pinned.Field("route").Text() == pin.Anthropic }
	_, wasUnknown := d.Old.(unknownValue)
	_, isUnknown := d.New.(unknownValue)
	switch {
	case wasUnknown, isUnknown:
		return judgeUnknown(d)
	case gain < 0:
		d.Effect, d.Reason = Weaker, "less strict"
	case gain > 0:
		d.Effect, d.Reason = Stronger, "stricter"
	case d.Key == "allow_fallbacks" && d.New == true:
		d.Effect, d.Reason = Weaker, "a pin that allows fallbacks is not a pin"
	case d.Key == "allow_fallbacks":
		d.Effect, d.Reason = Stronger, "no more fallbacks"
	case d.Key == "accept_served":
		return judgeLists(d, isListed)
	case d.Key != "providers":
		d.Effect, d.Reason = Changed, "another "+strings.ReplaceAll(d.Key, "_", " ")
	case isFirstParty(before) != isFirstParty(after):
		d.Effect, d.Reason = Changed, "follows from the route"
	case d.New == nil:
		d.Effect, d.Reason = Weaker, "any provider may now serve it"
	case d.Old == nil:
		d.Effect, d.Reason = Stronger, "the providers are now limited"
	default:
		return judgeProviders(d)
	}
	return []Difference{d}
}

// coverTest reports whether a list allows an item.
type coverTest func(list []string, item string) bool

func isListed(list []string, item string) bool { return slices.Contains(list, item) }

// notCovered returns the items that list does not cover. It is never nil.
func notCovered(items, list []string, covers coverTest) []string {
	return slices.DeleteFunc(append([]string{}, items...), func(item string) bool { return covers(list, item) })
}

// judgeLists compares two lists of what is allowed. Their order does not count.
func judgeLists(d Difference, covers coverTest) []Difference {
	var differences []Difference
	if added := notCovered(listOf(d.New), listOf(d.Old), covers); len(added) > 0 {
		differences = append(differences, d.with(Weaker, "now allows "+strings.Join(added, ", ")))
	}
	if removed := notCovered(listOf(d.Old), listOf(d.New), covers); len(removed) > 0 {
		differences = append(differences, d.with(Stronger, "no longer allows "+strings.Join(removed, ", ")))
	}
	return differences
}

func judgeProviders(d Difference) []Difference {
	shared := func(items, list []string) []string {
		return slices.DeleteFunc(slices.Clone(items), func(item string) bool { return !isListed(list, item) })
	}
	old, current := listOf(d.Old), listOf(d.New)
	differences := judgeLists(d, pin.Covers)
	if differences == nil || !slices.Equal(shared(old, current), shared(current, old)) {
		differences = append(differences, d.with(Changed, "another order of preference"))
	}
	return differences
}
