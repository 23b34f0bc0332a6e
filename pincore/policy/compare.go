package policy

import (
	"maps"
	"slices"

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
	if before == nil {
		before = &Policy{}
	}
	if after == nil {
		after = &Policy{}
	}
	var changes []Change
	for _, key := range []string{
		"pinned", "routes", "models", "providers", "data_policy", "attest", "on_mismatch", "required", "exempt",
	} {
		// The exemptions that come or go with a whole policy free nothing that was bound.
		if key == "exempt" && before.LimitsAnything() != after.LimitsAnything() {
			continue
		}
		change := Change{Key: key, Old: before.value(key), New: after.value(key)}
		change.Loosened = after.allowsMore(before, key)
		change.Tightened = before.allowsMore(after, key)
		if change.Loosened || change.Tightened || key == "exempt" && !sameExemptions(before, after) {
			changes = append(changes, change)
		}
	}
	return changes
}

func (p *Policy) value(key string) any {
	lists := map[string][]string{"routes": p.Routes, "models": p.Models, "providers": p.Providers, "required": p.Required}
	lists["exempt"] = p.exemptions()
	switch {
	case key == "pinned":
		return p.Pinned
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
	case "exempt":
		return hasNewGlob(p.exemptGlobs(), other.exemptGlobs())
	}
	return pin.Strictness(key, p.Least(key)) < pin.Strictness(key, other.Least(key))
}

func (p *Policy) exemptions() []string {
	var written []string
	for _, exemption := range p.Exempt {
		written = append(written, exemption.Glob+": "+exemption.Reason)
	}
	return written
}

func (p *Policy) exemptGlobs() []string {
	globs := make([]string, len(p.Exempt))
	for i, exemption := range p.Exempt {
		globs[i] = exemption.Glob
	}
	return globs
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
