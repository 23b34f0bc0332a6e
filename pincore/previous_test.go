package pincore_test

import (
	"reflect"
	"testing"

	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

func findingsOf(config *pincore.Config) map[string][]diag.Diagnostic {
	findings := map[string][]diag.Diagnostic{}
	for _, file := range config.Files {
		findings[file.Path] = file.Diagnostics
	}
	return findings
}

func TestPreviousCheckChangesNoResult(t *testing.T) {
	var other *pincore.Config
	for _, f := range conformanceCases(t) {
		fresh := f.check()
		// One has the same texts, and the other has other texts at the same paths.
		for _, previous := range []*pincore.Config{f.check(), other} {
			options := f.options()
			options.Previous = previous
			again := pincore.Check(fixtureRoot+f.entryName(), f.Files[f.entryName()], options)
			if !reflect.DeepEqual(findingsOf(again), findingsOf(fresh)) {
				t.Fatalf("%s: got %+v, want %+v", f.ID, findingsOf(again), findingsOf(fresh))
			}
		}
		other = fresh
	}
}
