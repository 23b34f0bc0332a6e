package assist

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/pin-lsp/pin-lsp/pincore/editor"
)

// cellGap keeps columns apart in VS Code, whose hover tables have no padding. Markdown drops a plain space there.
const cellGap = "&emsp;"

// markRow marks the first cell of a row as the one that applies.
func (p *page) markRow(cell string) string { return render(p.markup, "**→ "+cell+"**") }

// markCell marks a further cell of that row.
func (p *page) markCell(cell string) string { return render(p.markup, "**["+cell+"]**") }

// tabulate adds a table, whose first row is the heading. The cells must be safe as Markdown.
// They are aligned in Markdown too, since some editors show a table as it is written.
func (p *page) tabulate(rows [][]string) {
	widths := make([]int, len(rows[0]))
	for _, cells := range rows {
		for i, cell := range cells {
			widths[i] = max(widths[i], utf8.RuneCountInString(cell))
		}
	}
	rules := make([]string, len(widths))
	for i, width := range widths {
		rules[i] = strings.Repeat("-", width)
	}
	rule := strings.Join(rules, "  ")
	if p.markup == editor.Markdown {
		rule = "|:" + strings.Join(rules, " |:") + " |"
	}
	p.startBlock()
	p.add(p.tableRow(rows[0], widths), "\n", rule)
	for _, cells := range rows[1:] {
		p.add("\n", p.tableRow(cells, widths))
	}
}

func (p *page) tableRow(cells []string, widths []int) string {
	padded := make([]string, len(cells))
	for i, cell := range cells {
		padded[i] = fmt.Sprintf("%-*s", widths[i], cell)
	}
	if p.markup == editor.Markdown {
		return "| " + strings.Join(padded, cellGap+"| ") + " |"
	}
	return strings.TrimRight(strings.Join(padded, "  "), " ")
}
