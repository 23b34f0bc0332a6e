package pincore_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// savings are the ways in which people save the same text.
var savings = map[string]func(string) string{
	"as is": func(text string) string { return text },
	"CRLF": func(text string) string {
		return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\n", "\r\n")
	},
	"no final newline": func(text string) string { return strings.TrimRight(text, "\r\n") },
	"commented": func(text string) string {
		if tree := syntax.Parse(text); len(tree.Multiline)+len(tree.Errors)+len(tree.Comments) > 0 ||
			strings.Contains(text, "\r") {
			return text
		}
		return strings.ReplaceAll(text, "\n", "  # 日本語 🚀\n")
	},
}

func saved(c fixture, save func(string) string) fixture {
	return c.with(func(path, text string) string {
		if strings.HasSuffix(path, ".toml") {
			return save(text)
		}
		return text
	})
}

func TestHowAFileIsSavedChangesNothing(t *testing.T) {
	for _, c := range allCases(t) {
		want := c.check()
		if countWhere(want, isSyntaxError) > 0 && strings.Contains(c.Files[c.entryName()], "\r") {
			continue
		}
		for how, save := range savings {
			if got := saved(c, save).check(); got.Loads() != want.Loads() || !slices.Equal(codesOf(got), codesOf(want)) {
				t.Errorf("%s, %s:\n got %q\nwant %q", c.ID, how, messagesOf(got), messagesOf(want))
			}
		}
	}
}

func codesOf(c *pincore.Config) (codes []string) {
	for _, message := range messagesOf(c) {
		code, _, _ := strings.Cut(message, ":")
		codes = append(codes, code)
	}
	return codes
}

func TestEachFixRemovesItsDiagnosticAndBreaksNothing(t *testing.T) {
	applied := 0
	for _, original := range allCases(t) {
		for how, save := range savings {
			c := saved(original, save)
			before := c.check()
			for _, file := range before.Files {
				for _, d := range file.Diagnostics {
					for _, fix := range d.Fixes {
						applied++
						if problem := tryFix(c, before, file, d, fix); problem != "" {
							t.Errorf("%s, %s: %q for %q %s:\n%s", c.ID, how, fix.Title, d.Message, problem,
								diag.Apply(file.Text, fix.Edits))
						}
					}
				}
			}
		}
	}
	if applied < 1000 {
		t.Errorf("only %d fixes were tried", applied)
	}
}

func tryFix(c fixture, before *pincore.Config, file *pincore.File, d diag.Diagnostic, fix diag.Fix) (problem string) {
	fixed := diag.Apply(file.Text, fix.Edits)
	after := c.with(func(path, text string) string {
		if path == file.Path {
			return fixed
		}
		return text
	}).check()
	same := func(other diag.Diagnostic) bool { return other.Code == d.Code && other.Message == d.Message }
	switch {
	case countWhere(after, same) >= countWhere(before, same):
		return "leaves the diagnostic"
	case countWhere(after, isSyntaxError) > countWhere(before, isSyntaxError):
		return "adds a syntax error"
	case strings.Contains(file.Text, "\r\n") && strings.Count(fixed, "\n") != strings.Count(fixed, "\r\n"):
		return "mixes line ends"
	case fix.Confidence != diag.Optional && (strings.Contains(fix.Title, "weaken") || strings.Contains(fix.Title,
		"bill") || strings.Contains(fix.Title, "paid")):
		return "is preferred in spite of its caution"
	}
	for _, at := range syntax.Parse(file.Text).Comments {
		if comment := file.Text[at.Start:at.End]; !strings.Contains(comment, "pin-lsp:") &&
			strings.Count(fixed, comment) < strings.Count(file.Text, comment) {
			return "drops a comment"
		}
	}
	return ""
}

func TestFixNeverBreaksAConfigOrRedirectsAPin(t *testing.T) {
	changed := 0
	for _, c := range allCases(t) {
		before := c.check()
		after := pincore.Fix(before.Entry.Path, before.Entry.Text, c.options())
		if after.Entry.Text != before.Entry.Text {
			changed++
		}
		if !before.Loads() {
			continue
		}
		if !after.Loads() {
			t.Fatalf("%s no longer loads: %q", c.ID, messagesOf(after))
		}
		for i, harness := range after.Harnesses() {
			was := before.Harnesses()[i].Pin
			if was != nil {
				was.Providers, was.AcceptServed = withoutRepeats(was.Providers), withoutRepeats(was.AcceptServed)
			}
			if !reflect.DeepEqual(harness.Pin, was) {
				t.Errorf("%s: the pin %+v became %+v", c.ID, was, harness.Pin)
			}
		}
	}
	if changed == 0 {
		t.Error("nothing was fixed")
	}
}

func withoutRepeats(list []string) []string {
	seen := map[string]bool{}
	return slices.DeleteFunc(list, func(entry string) bool {
		defer func() { seen[entry] = true }()
		return seen[entry]
	})
}
