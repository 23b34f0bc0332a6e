package report

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

// Findings prints as text, and with no summary, the findings that are at least as severe as least.
func Findings(out io.Writer, c Checked, least diag.Severity, style Style) error {
	r := New(out, Text, style)
	r.Add(c, least)
	return r.out.Flush()
}

// SetSummary says which harnesses a run of set changed, or in a preview would change.
func SetSummary(out io.Writer, result pincore.SetResult, files int, isPreview bool, style Style) error {
	const mostNamed = 12
	names := strings.Join(result.Changed[:min(len(result.Changed), mostNamed)], ", ")
	if len(result.Changed) > mostNamed {
		names += fmt.Sprintf(" and %d more", len(result.Changed)-mostNamed)
	}
	verb := "Changed"
	if isPreview {
		verb = "Would change"
	}
	harnesses := harnessCount(len(result.Changed))
	sentences := []string{fmt.Sprintf("%s %s in %s: %s.", verb, harnesses, plural(files, "file"), names)}
	if files == 0 {
		sentences = []string{"Nothing to change."}
	}
	if same := len(result.Matched) - len(result.Changed); same > 0 {
		sentences = append(sentences, fmt.Sprintf("%s already had these values.", harnessCount(same)))
	}
	if !result.After.Passes() {
		sentences = append(sentences, `The config still has errors from before; "pin-lsp check" lists them.`)
	}
	buffered := bufio.NewWriter(out)
	fmt.Fprintln(buffered, style.wrap("", strings.Join(sentences, " "), ""))
	for _, sentence := range result.After.Skipped() {
		fmt.Fprintln(buffered, style.wrap("", sentence, ""))
	}
	return buffered.Flush()
}

func harnessCount(n int) string {
	if n == 1 {
		return "1 harness"
	}
	return fmt.Sprintf("%d harnesses", n)
}
