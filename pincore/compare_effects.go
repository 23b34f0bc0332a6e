package pincore

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

// This file says whether a difference in one key of a pin is weaker, changed or stronger.

const (
	nowUnknown = "a template now decides it"
	nowKnown   = "a template no longer decides it"
)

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
	case d.Key == "gateway_url" && isRespeltURL(old, current):
		return nil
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

// isRespeltURL is false if there is a user or a query, which may choose another account at the same gateway.
func isRespeltURL(old, current string) bool {
	return pin.Gateway(old) == pin.Gateway(current) && !strings.ContainsAny(old+current, "@?")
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

// judgeUnknown gives the effects of two unequal values, of which at least one is an [unknownValue].
func judgeUnknown(d Difference) []Difference {
	oldText, wasUnknown := d.Old.(unknownValue)
	newText, isUnknown := d.New.(unknownValue)
	known := d.Old
	if wasUnknown {
		known, d.Old = d.New, string(oldText)
	}
	if isUnknown {
		d.New = string(newText)
	}
	key := schema.Pin.Key(d.Key)
	isStricter := func(value string) bool {
		return pin.Strictness(key.Name, value) > pin.Strictness(key.Name, fmt.Sprint(known))
	}
	unknownMayBeStricter := slices.ContainsFunc(key.ValueNames(), isStricter)
	switch {
	case wasUnknown && isUnknown && key.Type == schema.String && !unknownMayBeStricter:
		return []Difference{d.with(Changed, "other template actions write it")}
	case wasUnknown && isUnknown:
		return []Difference{d.with(Weaker, "other template actions write it, so it may allow more")}
	case isUnknown:
		return []Difference{d.with(Weaker, nowUnknown)}
	case unknownMayBeStricter:
		return []Difference{d.with(Weaker, "the template may have given a stricter value")}
	}
	return []Difference{d.with(Stronger, nowKnown)}
}
