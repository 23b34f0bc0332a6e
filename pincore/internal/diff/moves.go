package diff

import (
	"slices"
	"strconv"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
)

// This file follows a harness that has moved or has a new name, so that this does not hide what became weaker.

// likeness is one way to tell which removed harness an added one stands for.
type likeness struct {
	// trait is the same for the two. It is "" for a harness that cannot be told in this way.
	trait func(*harness) string
	// isSure says that two such harnesses are the same one. Otherwise the added one is also judged as new.
	isSure bool
}

// likenesses has the closest first. In the end, any removed harness that runs a model may be the old state of any
// added one in its config.
var likenesses = []likeness{
	{func(h *harness) string { return h.name + h.keysBesidePin() + h.keysOfPin() }, true},
	{func(h *harness) string { return h.name + h.keysBesidePin() }, true},
	{func(h *harness) string { return h.name }, true},
	{func(h *harness) string { return h.config() + h.keysBesidePin() + h.keysOfPin() }, true},
	{func(h *harness) string { return h.config() + h.keysBesidePin() }, true},
	{withinConfig("prompt", "prompt_file", "prompt_template", "prompt_template_file", "argv"), true},
	{withinConfig("description"), false},
	{withinConfig("workdir"), false},
	{func(h *harness) string { return onlyIf(h.pins != nil, h.config()+h.keysOfPin()) }, false},
	{func(h *harness) string { return onlyIf(h.pins != nil, h.config()) }, false},
}

func onlyIf(holds bool, trait string) string {
	if holds {
		return trait
	}
	return ""
}

// withinConfig is the trait of the harnesses in one config that have the same values of some keys.
func withinConfig(keys ...string) func(*harness) string {
	return func(h *harness) string {
		values := valuesOf(keys, h.choices)
		return onlyIf(values != "", h.config()+values)
	}
}

func (h *harness) config() string { return strconv.Itoa(h.in.index) + "\n" }

func (h *harness) keysBesidePin() string {
	if h.besidePin == "" {
		isOwn := func(key string) bool { return key == schema.Pin.Name || key == "description" }
		h.besidePin = "\n" + valuesOf(slices.DeleteFunc(slices.Clone(schema.Harness.KeyNames()), isOwn), h.choices)
	}
	return h.besidePin
}

func (h *harness) keysOfPin() string { return valuesOf(schema.Pin.KeyNames(), h.pinChoices) }

func valuesOf(keys []string, choices func(key string) []choice) string {
	var values strings.Builder
	for _, key := range keys {
		for _, c := range choices(key) {
			if c.text != "" {
				values.WriteString(key + "=" + c.text + c.source + "\n")
			}
		}
	}
	return values.String()
}

// followMoves gives the added harnesses their counterparts among the removed ones.
func followMoves(comparisons []*comparison) {
	var removed, added []*harness
	for _, c := range comparisons {
		removed, added = append(removed, c.old...), append(added, c.current...)
	}
	isKept := func(h *harness) bool { return h.isKept }
	hasCounterpart := func(h *harness) bool { return h.counterpart != nil }
	removed = slices.DeleteFunc(removed, isKept)
	for _, way := range likenesses {
		if added = slices.DeleteFunc(added, hasCounterpart); len(removed) > 0 && len(added) > 0 {
			way.pair(removed, added)
		}
	}
}

// pair matches harnesses of one trait in their order. Any further added ones are copies of a removed one.
func (l likeness) pair(removed, added []*harness) {
	free, originals := map[string][]*harness{}, map[string]*harness{}
	for _, old := range removed {
		trait := l.trait(old)
		if old.counterpart == nil {
			free[trait] = append(free[trait], old)
		}
		if old.counterpart == nil || l.isSure && old.isMoved {
			originals[trait] = old
		}
	}
	for _, current := range added {
		switch trait := l.trait(current); {
		case trait == "":
		case len(free[trait]) == 0:
			current.counterpart = originals[trait]
		default:
			old := free[trait][0]
			free[trait] = free[trait][1:]
			old.counterpart, current.counterpart = current, old
			old.isMoved, current.isMoved = l.isSure, l.isSure
		}
	}
}
