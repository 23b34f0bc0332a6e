package diff

import (
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

// This file says whether a change to one key of a pin is weaker, changed or stronger.

func (c *comparison) comparePins(old, current *harness) []Difference {
	var differences []Difference
	for i := range schema.Pin.Keys {
		key := &schema.Pin.Keys[i]
		if ch, differs := c.changeOf(old.pinChoices(key.Name), current.pinChoices(key.Name)); differs {
			d := ch.describe(current.name, key.Name)
			differences = append(differences, judgePinKey(d, ch, old, current)...)
		}
	}
	return differences
}

func judgePinKey(d Difference, ch change, old, current *harness) []Difference {
	isOrdered := slices.ContainsFunc(schema.Pin.Key(d.Key).ValueNames(), func(value string) bool {
		return pin.Strictness(d.Key, value) > 0
	})
	another := d.with(Changed, "another "+strings.ReplaceAll(d.Key, "_", " "))
	switch {
	case slices.ContainsFunc(ch.come, isUnknown):
		return []Difference{d.with(Weaker, "its value is not known, so it may allow more")}
	case isOrdered:
		return judgeOrdered(d, ch)
	case d.Key == "model", d.Key == "gateway_model":
		return []Difference{another}
	case d.Key == "allow_fallbacks" && hasText(ch.come, "true"):
		return []Difference{d.with(Weaker, "a pin that allows fallbacks is not a pin")}
	case d.Key == "allow_fallbacks":
		return []Difference{d.with(Stronger, "no more fallbacks")}
	case slices.ContainsFunc(ch.gone, isUnknown):
		return []Difference{d.with(Weaker, "its value was not known, so it may have allowed less")}
	case d.Key == "accept_served":
		return judgeLists(d, ch, itself)
	case d.Key == "providers":
		return judgeProviders(d, ch, old, current)
	case d.Key == "route":
		return []Difference{judgeRoute(another, ch, old)}
	case d.Key == "gateway_url":
		return judgeGatewayURL(another, ch)
	}
	return []Difference{d.with(Weaker, "the effect of this key is not known")}
}

func judgeOrdered(d Difference, ch change) []Difference {
	ranks := func(choices []choice) (found []int) {
		for _, c := range choices {
			found = append(found, pin.Strictness(d.Key, c.text))
			if c.unknown {
				found = append(found, len(schema.Pin.Key(d.Key).Values)-1) // It may have been the strictest.
			}
		}
		return found
	}
	if slices.Min(ranks(ch.come)) < slices.Max(ranks(ch.gone)) {
		return []Difference{d.with(Weaker, "less strict")}
	}
	return []Difference{d.with(Stronger, "stricter")}
}

// judgeLists compares lists of what is allowed. An entry is also allowed by the one that widest gives for it.
func judgeLists(d Difference, ch change, widest func(string) string) []Difference {
	var differences []Difference
	if added := beyond(ch.come, ch.gone, widest); added != nil {
		differences = append(differences, d.with(Weaker, "now allows "+strings.Join(added, ", ")))
	}
	if removed := beyond(ch.gone, ch.come, widest); removed != nil {
		differences = append(differences, d.with(Stronger, "no longer allows "+strings.Join(removed, ", ")))
	}
	return differences
}

// beyond lists the entries of some lists that one of the others does not allow.
func beyond(lists, others []choice, widest func(string) string) []string {
	counts := map[string]int{}
	for _, other := range others {
		for _, entry := range other.list {
			counts[entry]++
		}
	}
	var found []string
	for _, list := range lists {
		for _, entry := range list.list {
			if counts[entry] < len(others) && counts[widest(entry)] < len(others) {
				found = append(found, entry)
			}
		}
	}
	return distinct(found, itself)
}

func judgeProviders(d Difference, ch change, old, current *harness) []Difference {
	isLimited := func(c choice) bool { return c.list != nil }
	limited := change{gone: only(ch.gone, isLimited), come: only(ch.come, isLimited)}
	switch {
	case old.isOnlyOn(pin.Anthropic) || current.isOnlyOn(pin.Anthropic):
		return []Difference{d.with(Changed, "follows from the route")}
	case len(limited.gone) == 0:
		return []Difference{d.with(Stronger, "the providers are now limited")}
	case len(limited.come) < len(ch.come):
		return []Difference{d.with(Weaker, "any provider may now serve it")}
	}
	differences := judgeLists(d, limited, pin.BaseSlug)
	before, after := limited.gone[0].list, limited.come[0].list
	shared := func(items, others []string) []string { return without(items, missingFrom(others, items), itself) }
	if differences == nil || !slices.Equal(shared(before, after), shared(after, before)) {
		differences = append(differences, d.with(Changed, "another order of preference"))
	}
	return differences
}

// judgeRoute lets a new route pass only if the data surely went there before.
func judgeRoute(d Difference, ch change, old *harness) Difference {
	for _, route := range ch.come {
		isSame := len(distinct(ch.gone, textOf)) == 1 && ch.gone[0].text == route.text
		servedBefore := route.text == pin.Anthropic && old.surelyAllowsProvider(pin.Anthropic)
		if !isSame && !servedBefore && !old.surelyReaches(pin.RouteHost(route.text)) {
			return d.with(Weaker, "data now goes through "+route.text)
		}
	}
	return d
}

func judgeGatewayURL(d Difference, ch change) []Difference {
	urls := slices.Concat(ch.gone, ch.come)
	followsRoute := !slices.ContainsFunc(ch.gone, isWritten) || !slices.ContainsFunc(ch.come, isWritten)
	hosts := distinct(only(urls, isWritten), func(c choice) string { return pin.Host(c.text) })
	gateways := distinct(urls, func(c choice) string { return pin.Gateway(c.text) })
	// A user or a query may choose another account at the same gateway.
	namesAccount := slices.ContainsFunc(urls, func(c choice) bool { return strings.ContainsAny(c.text, "@?") })
	switch {
	case len(hosts) > 1 && !followsRoute:
		return []Difference{d.with(Weaker, "data now goes to another host")}
	case len(gateways) > 1 || namesAccount:
		return []Difference{d}
	}
	return nil
}

func isWritten(c choice) bool { return c.text != "" }
