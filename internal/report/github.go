package report

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/pin-lsp/pin-lsp/internal/report/finding"
	"github.com/pin-lsp/pin-lsp/internal/report/inert"
	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

// githubPrinter writes the workflow commands that GitHub Actions turns into annotations.
type githubPrinter struct{ out io.Writer }

func (p githubPrinter) file(c Checked, file *pincore.File, locator *finding.Locator) {
	name := githubProperty(filepath.ToSlash(filepath.Clean(c.Name(file.Path))))
	for _, f := range locator.Findings(file) {
		span := fmt.Sprintf("line=%d,endLine=%d", f.Line, f.EndLine)
		if f.Line == f.EndLine { // GitHub refuses columns on a span of several lines.
			span += fmt.Sprintf(",col=%d,endColumn=%d", f.Column, f.EndColumn)
		}
		lines := []string{githubData(f.Message)}
		for _, related := range f.Related {
			lines = append(lines, githubData(placeName(related.Place)+": "+related.Message))
		}
		command, message := level(f.Severity, "notice"), strings.Join(lines, "%0A")
		fmt.Fprintf(p.out, "::%s file=%s,%s,title=%s::%s\n", command, name, span, f.Code, message)
	}
	if file.Omitted > 0 {
		fmt.Fprintf(p.out, "::notice file=%s::%s\n", name, omittedNote(file))
	}
}

func (p githubPrinter) finish(r *Report) error {
	for _, sentence := range r.Skipped {
		fmt.Fprintf(p.out, "::notice title=pin-lsp::%s\n", githubData(sentence))
	}
	return nil
}

// level names a severity in a format that has its own word for an info.
func level(severity, info string) string {
	if severity == diag.Info.String() {
		return info
	}
	return severity
}

func githubData(text string) string { return strings.ReplaceAll(inert.Text(text), "%", "%25") }

func githubProperty(text string) string {
	return strings.NewReplacer(":", "%3A", ",", "%2C").Replace(githubData(text))
}
