package policy

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

// Change is one difference in what two policies allow.
type Change struct {
	// Key is a key of [policy].
	Key string
	// Old and New are a bool, a string or a []string, or nil where the key sets no limit.
	Old, New any
	// Loosened says that the new policy may allow something that the old one did not, and Tightened the reverse.
	// With neither, only the reason of an exemption differs.
	Loosened, Tightened bool
}

// Compare lists the differences between two policies. Nil stands for no policy.
func Compare(before, after *Policy) []Change {
	changes := CompareRules(before, after)
	before, after = cmp.Or(before, &Policy{}), cmp.Or(after, &Policy{})
	// The exemptions that come or go with a whole policy free nothing that was bound.
	if before.LimitsAnything() == after.LimitsAnything() && !sameExemptions(before, after) {
		changes = append(changes, Change{
			Key: "exempt", Old: before.value("exempt"), New: after.value("exempt"),
			Loosened: after.exemptsMore(before), Tightened: before.exemptsMore(after),
		})
	}
	return changes
}

// CompareRules is [Compare] without the exemptions.
func CompareRules(before, after *Policy) []Change {
	before, after = cmp.Or(before, &Policy{}), cmp.Or(after, &Policy{})
	var changes []Change
	for _, key := range Rules {
		loosened, tightened := after.allowsMore(before, key), before.allowsMore(after, key)
		if loosened || tightened {
			changes = append(changes, Change{key, before.value(key), after.value(key), loosened, tightened})
		}
	}
	return changes
}

func (p *Policy) value(key string) any {
	lists := map[string][]string{
		"routes": p.Routes, "models": p.Models, "providers": p.Providers, "required": p.Required,
		"hosts": p.Hosts, "reviewed": p.Reviewed,
	}
	switch {
	case key == "pinned":
		return p.Pinned
	case key == "exempt" && p.Exempt != nil:
		return p.exemptions()
	case lists[key] != nil:
		return lists[key]
	case p.Least(key) != "":
		return p.Least(key)
	}
	return nil
}

// allowsMore reports whether, by one key, p may allow something that other does not.
func (p *Policy) allowsMore(other *Policy, key string) bool {
	switch key {
	case "pinned":
		return other.Pinned && !p.Pinned
	case "routes":
		isNew := func(route string) bool { return p.Allows("route", route) && !other.Allows("route", route) }
		return slices.ContainsFunc(pin.Routes[:], isNew)
	case "models":
		if p.Models == nil {
			return other.Models != nil && !slices.Contains(other.Models, "*")
		}
		return other.Models != nil && hasNewGlob(p.Models, other.Models)
	case "providers":
		isNew := func(slug string) bool { return !other.Allows("providers", slug) }
		return other.Providers != nil && (p.Providers == nil || slices.ContainsFunc(p.Providers, isNew))
	case "required":
		return slices.ContainsFunc(other.Required, func(key string) bool { return !slices.Contains(p.Required, key) })
	case "hosts":
		if !p.FollowsData() {
			return other.Hosts != nil
		}
		isWider := p.allowsAnyHost || hasNewGlob(p.Hosts, other.Hosts)
		return other.FollowsData() && !other.allowsAnyHost && isWider
	case "reviewed":
		isNew := func(name string) bool { return !other.HasReviewed(name) }
		isWider := p.needsNoReview || slices.ContainsFunc(p.Reviewed, isNew)
		return p.FollowsData() && other.FollowsData() && !other.needsNoReview && isWider
	}
	return pin.Strictness(key, p.Least(key)) < pin.Strictness(key, other.Least(key))
}

// exemptsMore reports whether some exemption of p is not sure to lie within one of other's.
func (p *Policy) exemptsMore(other *Policy) bool {
	return slices.ContainsFunc(p.Exempt, func(e Exemption) bool {
		isWithin := func(i int) bool { return e.isWithin(other.Exempt[i]) }
		return !slices.ContainsFunc(other.lookups().exempt.candidates(e.Glob), isWithin)
	})
}

// isWithin reports whether outer frees all the harnesses that e does, from all its rules, for as long.
func (e Exemption) isWithin(outer Exemption) bool {
	isOther := func(rule string) bool { return !slices.Contains(outer.Rules, rule) }
	hasNames := e.Glob == outer.Glob || Contains(outer.Glob, e.Glob)
	hasRules := outer.Rules == nil || e.Rules != nil && !slices.ContainsFunc(e.Rules, isOther)
	lasts := outer.Until == "" || e.Until != "" && e.Until <= outer.Until
	return hasNames && hasRules && lasts
}

func (p *Policy) exemptions() []string {
	var written []string
	for _, e := range p.Exempt {
		text := e.Glob + ": " + e.Reason
		if e.Rules != nil {
			text += "; from " + strings.Join(slices.Sorted(slices.Values(e.Rules)), ", ")
		}
		if e.Until != "" {
			text += "; until " + e.Until
		}
		written = append(written, text)
	}
	return written
}

// hasNewGlob reports whether some glob is not sure to lie within one of the known ones.
func hasNewGlob(globs, known []string) bool {
	index, isKnown := indexGlobs(known), setOf(known)
	return slices.ContainsFunc(globs, func(glob string) bool {
		isWithin := func(outer int) bool { return Contains(known[outer], glob) }
		return !isKnown[glob] && !slices.ContainsFunc(index.candidates(glob), isWithin)
	})
}

func sameExemptions(a, b *Policy) bool {
	return maps.Equal(setOf(a.exemptions()), setOf(b.exemptions()))
}

func setOf[T comparable](list []T) map[T]bool {
	set := make(map[T]bool, len(list))
	for _, item := range list {
		set[item] = true
	}
	return set
}
