package compliance

import (
	"slices"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/phrase"
	"github.com/pin-lsp/pin-lsp/pincore/policy"
)

// checkExemptions warns of those that match no harness, and returns the globs of those that may match one.
func (c *check) checkExemptions() map[string]bool {
	f := c.fleet
	if f.Policy == nil || f.Policy.Exempt == nil {
		return nil
	}
	used := map[string]bool{}
	var patterns []string
	for i := range f.Harnesses {
		harness := &f.Harnesses[i]
		for _, exemption := range slices.Concat(harness.Terms.Exemptions, harness.Terms.Ended) {
			used[exemption.Glob] = true
			if exemption.Until != "" && f.Now.IsZero() {
				c.findings.Skip("Without today's date, the ends of exemptions were not checked.")
			}
		}
		if pattern := harness.NamePattern(); pattern != harness.Name() {
			patterns = append(patterns, pattern)
		}
	}
	isValid := map[string]bool{}
	for _, exemption := range f.Policy.Exempt {
		isValid[exemption.Glob] = true
	}
	written, _ := c.written.Get("exempt").Sure()
	for entry := range written.Entries() {
		glob := entry.Key()
		mayMatch := func(pattern string) bool { return policy.MayOverlap(glob, pattern) }
		used[glob] = used[glob] || !f.HasAllNames || slices.ContainsFunc(patterns, mayMatch)
		if used[glob] || !isValid[glob] {
			continue
		}
		c.findings.Add(entry.KeyPlace(), diag.Diagnostic{
			Code:    diag.ExemptionUnused,
			Message: "the exemption " + phrase.Quote(glob) + " matches no harness",
			Help:    "remove it, or it will also exempt a later harness of such a name",
			Fixes:   []diag.Fix{{Title: "Remove " + phrase.Quote(glob), Edits: entry.Remove()}},
		})
	}
	return used
}
