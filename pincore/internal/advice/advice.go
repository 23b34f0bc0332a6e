// Package advice warns of what the daemon loads, but what very likely does not do what was meant.
// It reads only the fleet, and speaks only of values that are sure.
package advice

import (
	"time"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/fleet"
)

// harnessRules run on each form of a harness.
var harnessRules = []func(*adviser, fleet.Table){checkPlainModel}

// pinRules run on each pin whose client offers its route. Advice on any other would be noise.
var pinRules = []func(*adviser, fleet.Table){
	checkRepeatedEntries,
	checkUnusedDataPolicy,
	checkUnusedMismatchAction,
	checkGatewayPath,
	checkUnverifiable,
	checkExampleValues,
	checkAgainstCatalog,
}

// adviser holds what the rules share during one check.
type adviser struct {
	*fleet.Fleet
	fleet.Findings
	// slugFacts only saves work: a large fleet lists the same few providers.
	slugFacts map[slugQuestion]slugFacts
}

// Check adds the advice on a fleet to the findings.
func Check(f *fleet.Fleet, findings fleet.Findings) {
	a := &adviser{f, findings, map[slugQuestion]slugFacts{}}
	a.checkInfluences()
	for i := range f.Harnesses {
		for _, form := range f.Harnesses[i].Forms {
			for _, rule := range harnessRules {
				rule(a, form.Table)
			}
		}
	}
	for pinned := range f.Pins() {
		if pinned.LacksRoute() {
			continue
		}
		for _, rule := range pinRules {
			rule(a, pinned)
		}
	}
}

// The catalog ages fast, so it never causes an error, and each of its findings carries its date.
func (a *adviser) catalogName() string { return "the catalog of " + day(a.Catalog().Date()) }

// withAgeNote adds a note to a finding that a newer catalog could withdraw. The severity stays, so that a build
// does not start to pass only because time has gone by.
func (a *adviser) withAgeNote(d diag.Diagnostic) diag.Diagnostic {
	if a.Catalog().Stale(a.Now) {
		d.Help += "; that catalog is 90 days old or more, and pin-lsp catalog update refreshes it"
	}
	return d
}

func day(date time.Time) string { return date.Format(time.DateOnly) }

func fixes(title string, confidence diag.Confidence, edits []diag.Edit) []diag.Fix {
	return []diag.Fix{{Title: title, Confidence: confidence, Edits: edits}}
}
