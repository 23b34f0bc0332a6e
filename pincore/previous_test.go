package pincore_test

import (
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"strings"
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

// mixedCases is the conformance cases, each also as a template under a policy.
func mixedCases(t *testing.T) []fixture {
	t.Helper()
	random, cases := rand.New(rand.NewPCG(7, 8)), conformanceCases(t)
	for _, plain := range cases {
		if made, _, ok := templated(plain, random, true); ok {
			made.Files[pincore.SettingsName] = "ignore = ['no-such-code']\n[policy]\ndata_policy = 'zdr'\n"
			cases = append(cases, made)
		}
	}
	golden, _ := goldenCases(t)
	return append(cases, golden...)
}

func TestPreviousCheckChangesNoResult(t *testing.T) {
	var other *pincore.Config
	for _, f := range mixedCases(t) {
		fresh := f.check()
		// One has the same texts, and the other has other texts at the same paths.
		for _, previous := range []*pincore.Config{fresh, other} {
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

func TestACheckInAnotherScopeLeavesThePreviousOneAlone(t *testing.T) {
	const text = "[harness.a]\nharness = 'pi'\nprompt_file = '{{ .chezmoi.homeDir }}/p.md'\n"
	options := pincore.Options{Scope: pincore.Global, Env: pincore.Env{Home: "/home"}, Files: files.Empty}
	first := pincore.Check("/c/harness.toml.tmpl", text, options)
	want := findingsOf(first)

	options.Scope, options.Previous = pincore.Project, first
	asProject := pincore.Check("/c/harness.toml.tmpl", text, options)
	options.Scope = pincore.Global
	again := pincore.Check("/c/harness.toml.tmpl", text, options)
	if len(first.Entry.Diagnostics) != 1 || !reflect.DeepEqual(findingsOf(again), want) {
		t.Errorf("got %+v, want the one missing file of %+v", findingsOf(again), want)
	}
	if !reflect.DeepEqual(findingsOf(asProject), want) {
		t.Errorf("as a project file: %+v", findingsOf(asProject))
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

// Each edit is checked with the result of the one before, whose secrets have been searched for.
func TestPreviousCheckHidesTheSameSecrets(t *testing.T) {
	const path = "/c/harness.toml"
	lines := []string{
		"", "password = 'tulip-garden'", "value = 'tulip-garden'", "# Bearer q7Xk2Vb9Lm4Zr8Tn1Wc5", "[[env]]", "[env]",
		"[telemetry.headers]", "route = 'tulip-garden'", `prompt = """`, "[harness.b", "[[server.key]]", "key = 'tulip'",
	}
	random := rand.New(rand.NewPCG(3, 4))
	masked := 0
	for range 200 {
		text := strings.Split(sample.Config(3), "\n")
		var previous *pincore.Config
		for range 8 {
			at := random.IntN(len(text))
			text = slices.Replace(text, at, at+random.IntN(2), lines[random.IntN(len(lines))])
			joined := strings.Join(text, "\n")
			whole := diag.Range{End: len(joined)}
			got := pincore.Check(path, joined, pincore.Options{Previous: previous})
			want := pincore.Check(path, joined, pincore.Options{})
			sameFindings := reflect.DeepEqual(findingsOf(got), findingsOf(want))
			if !sameFindings || got.Entry.Masked(whole) != want.Entry.Masked(whole) {
				t.Fatalf("the previous check changes the result for:\n%s", joined)
			}
			if want.Entry.HasSecrets() {
				masked++
			}
			previous = got
		}
	}
	if masked == 0 {
		t.Error("no text had a secret")
	}
}

// The same lines hold a secret only where their header opens a table.
func TestPreviousCheckFollowsAHeaderThatBreaks(t *testing.T) {
	for _, section := range []string{"[[env]]\nvalue = 'tulip-garden'\n", "[[env]]\nkey = 'tulip-garden'\n"} {
		for _, texts := range [][2]string{{"env = 1\n" + section, section}, {section, "env = 1\n" + section}} {
			previous := pincore.Check("/c/harness.toml", texts[0], pincore.Options{})
			before := previous.Entry.HasSecrets()
			after := pincore.Check("/c/harness.toml", texts[1], pincore.Options{Previous: previous}).Entry.HasSecrets()
			if before == after {
				t.Errorf("%q and %q: HasSecrets is %v for both", texts[0], texts[1], after)
			}
		}
	}
}

func TestSharedSettingsChangeNoResult(t *testing.T) {
	// The cases have other texts at the same paths, so each check must notice that.
	shared := &pincore.Shared{}
	for _, f := range mixedCases(t) {
		want, options := f.check(), f.options()
		options.Shared = shared
		for range 2 {
			got := pincore.Check(fixtureRoot+f.entryName(), f.Files[f.entryName()], options)
			findings := findingsOf(got)
			var use pincore.ExemptionUse
			use.Add(got)
			if unused := use.Unused(); unused != nil {
				all := slices.Concat(findings[unused.Path], unused.Diagnostics)
				slices.SortStableFunc(all, func(a, b diag.Diagnostic) int { return a.Range.Start - b.Range.Start })
				findings[unused.Path] = all
			}
			isSame := got.Passes() == want.Passes() && slices.Equal(got.Inputs(), want.Inputs()) &&
				slices.Equal(got.Skipped(), want.Skipped()) && reflect.DeepEqual(got.Harnesses(), want.Harnesses())
			if !isSame || !reflect.DeepEqual(findings, findingsOf(want)) {
				t.Fatalf("%s: got %s, want %s", f.ID, render(got), render(want))
			}
		}
	}
}
