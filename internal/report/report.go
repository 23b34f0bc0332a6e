// Package report prints the checker's results for people and for other programs.
package report

import (
	"bufio"
	"fmt"
	"io"
	"slices"

	"github.com/pin-lsp/pin-lsp/internal/report/finding"
	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

// The formats of a report.
const (
	Text   = "text"
	JSON   = "json"
	SARIF  = "sarif"
	GitHub = "github"
)

// Checked is a checked config with the names under which its files are shown.
type Checked struct {
	*pincore.Config
	Name func(path string) string
}

// Tally counts what a report holds.
type Tally struct {
	Configs, Errors, Warnings, Infos int
	// Fixable counts the findings that --fix would fix; Omitted, those past a file's limit.
	Fixable, Omitted int
	// Breaches counts the errors that break a policy, and Refused the configs that would not load.
	Breaches, Refused int
}

// A printer writes one format. Write errors stay in the buffered writer until it is flushed.
type printer interface {
	// file prints the findings of a file that has some.
	file(c Checked, file *pincore.File, locator *finding.Locator)
	finish(r *Report) error
}

// Report prints the findings of any number of configs. It does not keep the configs in memory.
type Report struct {
	Tally
	// Skipped has a sentence for each kind of thing that could not be checked.
	Skipped  []string
	out      *bufio.Writer
	printer  printer
	notes    []string
	failures []string
}

// New starts a report in one of the formats.
func New(out io.Writer, format string, style Style) *Report {
	r := &Report{out: bufio.NewWriter(out)}
	switch format {
	case JSON:
		r.printer = &jsonPrinter{findings: []finding.Finding{}}
	case SARIF:
		r.printer = newSARIFPrinter()
	case GitHub:
		r.printer = githubPrinter{r.out}
	default:
		r.printer = textPrinter{r.out, style}
	}
	return r
}

// Add prints the findings of a config that are at least as severe as least.
func (r *Report) Add(c Checked, least diag.Severity) {
	r.Count(c)
	r.AddFiles(c, c.Files, least)
}

// Count adds a config to the summary, with what was skipped in it.
func (r *Report) Count(c Checked) {
	r.Configs++
	if !c.Loads() {
		r.Refused++
	}
	r.Note(scopeNote(c))
	for _, sentence := range c.Skipped() {
		r.Skip(sentence)
	}
}

// AddFiles is Add for some of a config's files. It adds nothing to the summary but their counts.
func (r *Report) AddFiles(c Checked, files []*pincore.File, least diag.Severity) {
	locator := finding.NewLocator(c.Config, c.Name)
	for _, file := range files {
		if len(file.Diagnostics) == 0 {
			continue
		}
		shown := *file
		shown.Diagnostics = slices.DeleteFunc(slices.Clone(file.Diagnostics), func(d diag.Diagnostic) bool {
			return d.Severity > least
		})
		for _, d := range shown.Diagnostics {
			r.count(d)
		}
		if len(shown.Diagnostics) > 0 {
			r.Omitted += file.Omitted
			r.printer.file(c, &shown, locator)
		}
	}
}

// Note adds a sentence to the summary of a text report.
func (r *Report) Note(sentence string) { r.notes = append(r.notes, sentence) }

// Skip records, once, a sentence that says what could not be checked.
func (r *Report) Skip(sentence string) {
	if !slices.Contains(r.Skipped, sentence) {
		r.Skipped = append(r.Skipped, sentence)
	}
}

// Failure records that part of the run could not be done, for the formats that have a place for it.
func (r *Report) Failure(message string) { r.failures = append(r.failures, message) }

// Close ends the report.
func (r *Report) Close() error {
	if err := r.printer.finish(r); err != nil {
		return err
	}
	return r.out.Flush()
}

func (t *Tally) count(d diag.Diagnostic) {
	switch d.Severity {
	case diag.Error:
		t.Errors++
	case diag.Warning:
		t.Warnings++
	case diag.Info:
		t.Infos++
	}
	if d.Code.IsPolicy() {
		t.Breaches++
	}
	if slices.ContainsFunc(d.Fixes, func(fix diag.Fix) bool { return fix.Confidence == diag.Certain }) {
		t.Fixable++
	}
}

func omittedNote(file *pincore.File) string {
	return fmt.Sprintf("%s left out; at most %d are shown for a file, errors first",
		plural(file.Omitted, "more finding"), pincore.MaxDiagnostics)
}

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
