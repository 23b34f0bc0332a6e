package report

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/pin-lsp/pin-lsp/internal/report/finding"
	"github.com/pin-lsp/pin-lsp/internal/report/inert"
	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

// annotateFindings writes the workflow commands that GitHub Actions turns into annotations.
func annotateFindings(out io.Writer, findings []finding.Finding, skipped []string) {
	for _, f := range findings {
		span := fmt.Sprintf("line=%d,endLine=%d", f.Line, f.EndLine)
		if f.Line == f.EndLine { // GitHub refuses columns on a span of several lines.
			span += fmt.Sprintf(",col=%d,endColumn=%d", f.Column, f.EndColumn)
		}
		lines := []string{githubData(f.Message)}
		for _, related := range f.Related {
			lines = append(lines, githubData(placeName(related.Place)+": "+related.Message))
		}
		command, file := level(f.Severity, "notice"), githubFile(f.File)
		fmt.Fprintf(out, "::%s %s,%s,title=%s::%s\n", command, file, span, f.Code, strings.Join(lines, "%0A"))
		if f.Omitted > 0 {
			fmt.Fprintf(out, "::notice %s::%s\n", file, omittedNote(f.Omitted))
		}
	}
	for _, sentence := range skipped {
		fmt.Fprintf(out, "::notice title=pin-lsp::%s\n", githubData(sentence))
	}
}

// level names a severity in a format that has its own word for an info.
func level(severity, info string) string {
	if severity == diag.Info.String() {
		return info
	}
	return severity
}

func githubData(text string) string { return strings.ReplaceAll(inert.Text(text), "%", "%25") }

var propertyEnds = strings.NewReplacer(":", "%3A", ",", "%2C")

func githubFile(name string) string {
	return "file=" + propertyEnds.Replace(githubData(filepath.ToSlash(filepath.Clean(name))))
}
