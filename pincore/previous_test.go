package pincore_test

import (
	"reflect"
	"runtime"
	"testing"
	"weak"

	"github.com/pin-lsp/pin-lsp/internal/sample"
	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/files"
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

func TestResultDoesNotKeepThePreviousCheck(t *testing.T) {
	texts := sample.DropIns(3)
	options := pincore.Options{Files: files.Overlay{Texts: texts, Base: files.Empty}}
	options.Previous = pincore.Check("harness.toml", texts["harness.toml"], options)
	previous := weak.Make(options.Previous)
	result := pincore.Check("harness.toml", "\n"+texts["harness.toml"], options)
	options.Previous = nil
	runtime.GC()
	if previous.Value() != nil {
		t.Error("the previous check is still in memory")
	}
	if len(result.Files) != len(texts) {
		t.Errorf("got %d files, want %d", len(result.Files), len(texts))
	}
}
