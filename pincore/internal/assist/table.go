package assist

import (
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
	p.startBlock()
	p.tableRow(rows[0], widths)
	p.add("\n", p.tableRule(widths))
	for _, cells := range rows[1:] {
		p.add("\n")
		p.tableRow(cells, widths)
	}
}

func (p *page) tableRow(cells []string, widths []int) {
	opening, between, closing := "| ", cellGap+"| ", " |"
	if p.markup != editor.Markdown {
		opening, between, closing = "", "  ", ""
		// A line of plain text has no space at its end.
		for len(cells) > 1 && cells[len(cells)-1] == "" {
			cells = cells[:len(cells)-1]
		}
	}
	p.add(opening)
	for i, cell := range cells {
		isLast := i == len(cells)-1
		p.add(cell)
		if !isLast || closing != "" {
			p.add(strings.Repeat(" ", widths[i]-utf8.RuneCountInString(cell)))
		}
		if !isLast {
			p.add(between)
		}
	}
	p.add(closing)
}

func (p *page) tableRule(widths []int) string {
	rules := make([]string, len(widths))
	for i, width := range widths {
		rules[i] = strings.Repeat("-", width)
	}
	if p.markup == editor.Markdown {
		return "|:" + strings.Join(rules, " |:") + " |"
	}
	return strings.Join(rules, "  ")
}
