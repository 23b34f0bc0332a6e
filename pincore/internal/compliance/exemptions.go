package compliance

import (
	"slices"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/fleet"
	"github.com/pin-lsp/pin-lsp/pincore/internal/phrase"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/policy"
)

// Use says which exemptions some harnesses may need. The zero value needs none.
type Use struct {
	globs map[string]bool
	// patterns holds the names that a template writes a part of.
	patterns []string
	// hasUnknownNames says that any exemption may be needed.
	hasUnknownNames bool
}

// Add takes in the harnesses of a fleet.
func (u *Use) Add(f *fleet.Fleet) {
	if u.globs == nil {
		u.globs = map[string]bool{}
	}
	u.hasUnknownNames = u.hasUnknownNames || !f.HasAllNames
	for i := range f.Harnesses {
		harness := &f.Harnesses[i]
		for _, exemption := range slices.Concat(harness.Terms.Exemptions, harness.Terms.Ended) {
			u.globs[exemption.Glob] = true
		}
		if pattern := harness.NamePattern(); pattern != harness.Name() {
			u.patterns = append(u.patterns, pattern)
		}
	}
}

// Unused holds the glob of each exemption of a policy that matches none of the harnesses.
func (u *Use) Unused(p *policy.Policy) map[string]bool {
	unused := map[string]bool{}
	for _, exemption := range p.Exempt {
		mayMatch := func(pattern string) bool { return policy.MayOverlap(exemption.Glob, pattern) }
		if !u.hasUnknownNames && !u.globs[exemption.Glob] && !slices.ContainsFunc(u.patterns, mayMatch) {
			unused[exemption.Glob] = true
		}
	}
	return unused
}

// WarnOfUnused warns of the exemptions with these globs in the fleet's settings file.
func WarnOfUnused(f *fleet.Fleet, findings fleet.Findings, unused map[string]bool) {
	written, _ := f.Settings.Nested(schema.Policy.Name).Get("exempt").Sure()
	for entry := range written.Entries() {
		if glob := entry.Key(); unused[glob] {
			findings.Add(entry.KeyPlace(), diag.Diagnostic{
				Code:    diag.ExemptionUnused,
				Message: "the exemption " + phrase.Quote(glob) + " matches no harness",
				Help:    "remove it, or it will also exempt a later harness of such a name",
				Fixes:   []diag.Fix{{Title: "Remove " + phrase.Quote(glob), Edits: entry.Remove()}},
			})
		}
	}
}

func (c *check) noteUncheckedEnds(terms policy.Terms) {
	hasEnd := func(exemption policy.Exemption) bool { return exemption.Until != "" }
	if c.fleet.Now.IsZero() && slices.ContainsFunc(terms.Exemptions, hasEnd) {
		c.findings.Skip("Without today's date, the ends of exemptions were not checked.")
	}
}
