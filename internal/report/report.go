// Package report prints the checker's results for people and for other programs.
package report

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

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

// Report prints the findings of any number of configs. It does not keep the configs in memory.
type Report struct {
	Errors, Warnings int
	// Skipped has a sentence for each kind of thing that could not be checked.
	Skipped []string

	// Write errors stay in out until it is flushed.
	out    *bufio.Writer
	format string
	style  Style
	// findings wait for the end of the report, in all formats but text.
	findings        []finding.Finding
	notes, failures []string

	configs, infos int
	// fixable counts the findings that --fix would fix; omitted, those past a file's limit.
	fixable, omitted int
	// breaches counts the errors that break a policy, and refused the configs that would not load.
	breaches, refused int
}

// New starts a report in one of the formats.
func New(out io.Writer, format string, style Style) *Report {
	return &Report{out: bufio.NewWriter(out), format: format, style: style, findings: []finding.Finding{}}
}

// Add prints the findings of a config that are at least as severe as least.
func (r *Report) Add(c Checked, least diag.Severity) {
	r.Count(c)
	r.AddFiles(c, c.Files, least)
}

// Count adds a config to the summary, with what was skipped in it.
func (r *Report) Count(c Checked) {
	r.configs++
	if !c.Loads() {
		r.refused++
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
		shown := *file
		shown.Diagnostics = slices.DeleteFunc(slices.Clone(file.Diagnostics), func(d diag.Diagnostic) bool {
			return d.Severity > least
		})
		if len(shown.Diagnostics) == 0 {
			continue
		}
		for _, d := range shown.Diagnostics {
			r.count(d)
		}
		r.omitted += file.Omitted
		if r.format == Text {
			r.printFile(c, &shown, locator)
		} else {
			r.findings = append(r.findings, locator.Findings(&shown)...)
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
	var err error
	switch r.format {
	case JSON:
		err = writeJSON(r.out, r.findings)
	case SARIF:
		err = writeJSON(r.out, sarifLog(r.findings, r.failures))
	case GitHub:
		annotateFindings(r.out, r.findings, r.Skipped)
	default:
		r.printSummary()
	}
	return cmp.Or(err, r.out.Flush())
}

func (r *Report) count(d diag.Diagnostic) {
	switch d.Severity {
	case diag.Error:
		r.Errors++
	case diag.Warning:
		r.Warnings++
	case diag.Info:
		r.infos++
	}
	if d.Code.IsPolicy() {
		r.breaches++
	}
	if slices.ContainsFunc(d.Fixes, func(fix diag.Fix) bool { return fix.Confidence == diag.Certain }) {
		r.fixable++
	}
}

func omittedNote(omitted int) string {
	return fmt.Sprintf("%s left out; at most %d are shown for a file, errors first",
		plural(omitted, "more finding"), pincore.MaxDiagnostics)
}

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	if strings.HasSuffix(noun, "s") {
		return fmt.Sprintf("%d %ses", n, noun)
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
