package report

import (
	"bufio"
	"cmp"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"github.com/pin-lsp/pin-lsp/internal/report/inert"
)

// widestColumn keeps one very long cell from padding every other row.
const widestColumn = 72

type cell struct {
	text   string
	colour colourCode
}

func heading(titles ...string) []cell {
	cells := make([]cell, len(titles))
	for i, title := range titles {
		cells[i] = cell{title, bold}
	}
	return cells
}

// table aligns rows of equal length by display width, which text/tabwriter does not know. An empty cell shows a dash.
func (s Style) table(out io.Writer, rows [][]cell) error {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i := range row {
			row[i].text = inert.Text(cmp.Or(row[i].text, "-"))
			widths[i] = min(max(widths[i], widthOf(row[i].text)), widestColumn)
		}
	}
	buffered := bufio.NewWriter(out)
	for _, row := range rows {
		for i, c := range row {
			after := "\n"
			if i < len(row)-1 {
				after = strings.Repeat(" ", max(widths[i]-widthOf(c.text), 0)+2)
			}
			_, _ = buffered.WriteString(s.paint(c.colour, c.text) + after) // Flush reports the error.
		}
	}
	return buffered.Flush()
}

// widthOf counts the columns of text that has no control characters. Without the shortcut for ASCII,
// describe takes over 10% longer.
func widthOf(text string) int {
	if strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return uniseg.StringWidth(text)
	}
	return len(text)
}
