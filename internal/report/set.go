package report

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

// GroupedFindings prints as text, and with no summary, the findings that are at least as severe as least.
// It prints one that repeats only once, and then names the harnesses that have it.
func GroupedFindings(out io.Writer, c Checked, least diag.Severity, style Style) error {
	r := New(out, Text, style)
	for _, group := range groupFindings(c, least) {
		r.AddFiles(c, []*pincore.File{&group.first}, least)
		if names := slices.Compact(group.harnesses); len(names) > 1 {
			severity := group.first.Diagnostics[0].Severity
			sentence := fmt.Sprintf("This %s is in %s: %s.", severity, harnessCount(len(names)), strings.Join(names, ", "))
			fmt.Fprintf(r.out, "%s\n\n", style.wrap("", sentence, ""))
		}
	}
	return r.out.Flush()
}

// findingGroup is the findings that differ only in their harness.
type findingGroup struct {
	// first is a copy of a file, with only the first of the findings.
	first     pincore.File
	harnesses []string
}

func groupFindings(c Checked, least diag.Severity) []*findingGroup {
	var groups []*findingGroup
	byText := map[string]*findingGroup{}
	for _, file := range c.Files {
		for _, d := range file.Diagnostics {
			if d.Severity > least {
				continue
			}
			harness, isInHarness := file.HarnessAt(d.Range.Start)
			text := strings.ReplaceAll(d.Text(), strconv.Quote(harness.Name), "")
			group := byText[text]
			if group == nil || !isInHarness {
				group = &findingGroup{first: *file}
				group.first.Diagnostics, group.first.Omitted = []diag.Diagnostic{d}, 0
				groups = append(groups, group)
			}
			if isInHarness {
				byText[text], group.harnesses = group, append(group.harnesses, harness.Name)
			}
		}
	}
	return groups
}

// SetSummary says which harnesses a run of set changed, or in a preview would change.
func SetSummary(out io.Writer, result pincore.SetResult, files int, isPreview bool, style Style) error {
	verb := "Changed"
	if isPreview {
		verb = "Would change"
	}
	harnesses := harnessCount(len(result.Changed))
	sentences := []string{fmt.Sprintf("%s %s in %s: %s.", verb, harnesses, plural(files, "file"), someOf(result.Changed))}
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
	if len(result.LostModel) > 0 {
		sentence := "A pin replaces the plain model of " + someOf(result.LostModel) + ": " + pin.NotAppliedYet + "."
		fmt.Fprintln(buffered, style.wrap("", sentence, ""))
	}
	for _, sentence := range result.After.Skipped() {
		fmt.Fprintln(buffered, style.wrap("", sentence, ""))
	}
	return buffered.Flush()
}

// someOf lists the first names, and counts the rest.
func someOf(names []string) string {
	const mostNamed = 12
	if len(names) <= mostNamed {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:mostNamed], ", "), len(names)-mostNamed)
}

func harnessCount(n int) string {
	if n == 1 {
		return "1 harness"
	}
	return fmt.Sprintf("%d harnesses", n)
}
