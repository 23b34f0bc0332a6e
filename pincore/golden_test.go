package pincore_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
	"golang.org/x/tools/txtar"

	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

var update = flag.Bool("update", false, "rewrite the golden sections in testdata/check")

func TestGolden(t *testing.T) {
	cases, archives := goldenCases(t)
	for i, c := range cases {
		t.Run(strings.TrimSuffix(filepath.Base(c.ID), ".txtar"), func(t *testing.T) {
			archive, got := archives[i], render(c.check())
			at := slices.IndexFunc(archive.Files, func(file txtar.File) bool { return file.Name == goldenSection })
			if at < 0 {
				at, archive.Files = len(archive.Files), append(archive.Files, txtar.File{Name: goldenSection})
			}
			if *update {
				archive.Files[at].Data = []byte(got)
				if err := os.WriteFile(c.ID, txtar.Format(archive), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			if want := string(archive.Files[at].Data); got != want {
				t.Errorf("run with -update if this is right:\n%s", udiff.Unified("want", "got", want, got))
			}
		})
	}
}

// render shows each diagnostic with the text that it marks, and each fix with the lines that it changes.
func render(c *pincore.Config) string {
	var out strings.Builder
	place := func(file *pincore.File, at diag.Range) string {
		marked, _, _ := strings.Cut(file.Masked(at), "\n")
		return fmt.Sprintf("%s:%d «%s»", strings.TrimPrefix(file.Path, fixtureRoot), lineOf(file.Text, at.Start), marked)
	}
	linked := func(at diag.Location) string {
		if file := c.File(at.Path); file != nil {
			return place(file, at.Range)
		}
		return fmt.Sprintf("%s:%d", strings.TrimPrefix(at.Path, fixtureRoot), lineOf(c.LinkedText(at.Path), at.Range.Start))
	}
	fmt.Fprintf(&out, "checked as %s because %s\n", c.Entry.Scope, c.Entry.ScopeReason)
	for _, file := range c.Files {
		for _, d := range file.Diagnostics {
			fmt.Fprintf(&out, "\n%s %s %s\n  %s\n", place(file, d.Range), d.Severity, d.Code, d.Text())
			for _, related := range d.Related {
				fmt.Fprintf(&out, "  see %s: %s\n", linked(related.Location), related.Message)
			}
			for _, fix := range d.Fixes {
				fmt.Fprintf(&out, "  %s fix: %s\n", [...]string{"optional", "preferred", "certain"}[fix.Confidence],
					fix.Title)
				difference := udiff.Unified("", "", file.Text, diag.Apply(file.Text, fix.Edits))
				for line := range strings.Lines(difference) {
					if line[0] == '+' && !strings.HasPrefix(line, "+++") {
						out.WriteString("    " + line)
					}
				}
			}
		}
	}
	return out.String()
}

func TestConformance(t *testing.T) {
	for _, c := range conformanceCases(t) {
		checked := c.check()
		if checked.Loads() != c.Loads {
			t.Errorf("%s: loads = %t, want %t: %q", c.ID, checked.Loads(), c.Loads, messagesOf(checked))
			continue
		}
		if c.Fault == nil {
			continue
		}
		file := checked.File(fixtureRoot + c.Fault.File)
		if !slices.ContainsFunc(file.Diagnostics, func(d diag.Diagnostic) bool {
			line := lineOf(file.Text, d.Range.Start)
			return isError(d) && c.Fault.FirstLine <= line && line <= c.Fault.LastLine
		}) {
			t.Errorf("%s: no error at %+v: %q", c.ID, *c.Fault, messagesOf(checked))
		}
	}
}
