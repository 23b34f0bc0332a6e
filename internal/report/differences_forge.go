package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/internal/report/markdown"
	"github.com/pin-lsp/pin-lsp/pincore"
)

// weakestFirst orders records for places that show only the first few.
func weakestFirst(records []placedDifference) []placedDifference {
	order := []pincore.Effect{pincore.Weaker, pincore.Changed, pincore.Stronger}
	return slices.SortedStableFunc(slices.Values(records), func(a, b placedDifference) int {
		return slices.Index(order, a.Effect) - slices.Index(order, b.Effect)
	})
}

func annotateDifferences(out io.Writer, records []placedDifference) {
	commands := map[pincore.Effect]string{pincore.Weaker: "error", pincore.Changed: "warning", pincore.Stronger: "notice"}
	for _, d := range records {
		place := githubFile(d.File)
		if !d.InOld { // The old config's lines are not those of the commit.
			place += fmt.Sprintf(",line=%d,endLine=%d", d.Line, d.EndLine)
		}
		message := githubData(d.subject() + ": " + d.sentence())
		fmt.Fprintf(out, "::%s %s,title=%s::%s\n", commands[d.Effect], place, d.Effect, message)
	}
}

func tabulateDifferences(out io.Writer, records []placedDifference, notes []string) {
	fmt.Fprintf(out, "### Model pins\n\n%s\n", differenceSummary(records))
	if len(records) > 0 {
		fmt.Fprint(out, "\n| Effect | Harness | Key | Old | New | Why |\n| --- | --- | --- | --- | --- | --- |\n")
	}
	for _, d := range weakestFirst(records) {
		effect := string(d.Effect)
		if d.Effect == pincore.Weaker {
			effect = "**" + effect + "**"
		}
		cells := []string{
			effect, markdown.Code(d.subject()), markdown.Code(d.Key), markdownValue(d.Old), markdownValue(d.New),
			markdown.Text(d.Reason),
		}
		fmt.Fprintf(out, "| %s |\n", strings.Join(cells, " | "))
	}
	for _, note := range notes {
		fmt.Fprintf(out, "\n%s\n", markdown.Text(note))
	}
	fmt.Fprintf(out, "\n%s\n", whatWasCompared)
}

func markdownValue(value any) string {
	if value == nil {
		return valueText(value)
	}
	return markdown.Code(valueText(value))
}
