package report

import (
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
			harnesses := plural(len(names), "harness") + ": " + strings.Join(names, ", ")
			fmt.Fprintln(r.out, style.paragraphs(fmt.Sprintf("This %s is in %s.", severity, harnesses)))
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
	harnesses := plural(len(result.Changed), "harness")
	sentences := []string{fmt.Sprintf("%s %s in %s: %s.", verb, harnesses, plural(files, "file"), someOf(result.Changed))}
	if files == 0 {
		sentences = []string{"Nothing to change."}
	}
	if same := len(result.Matched) - len(result.Changed); same > 0 {
		sentences = append(sentences, fmt.Sprintf("%s already had these values.", plural(same, "harness")))
	}
	if !result.After.Passes() {
		sentences = append(sentences, `The config still has errors from before; "pin-lsp check" lists them.`)
	}
	text := style.paragraphs(strings.Join(sentences, " "))
	if len(result.LostModel) > 0 {
		cost := "A pin replaces the plain model of " + someOf(result.LostModel) + ": " + pin.NotAppliedYet + "."
		text += style.paragraphs(cost)
	}
	_, err := io.WriteString(out, text+style.paragraphs(result.After.Skipped()...))
	return err
}

// someOf lists the first names, and counts the rest.
func someOf(names []string) string {
	const mostNamed = 12
	if len(names) <= mostNamed {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:mostNamed], ", "), len(names)-mostNamed)
}
