// Package markdown writes GitHub's Markdown in which a user's text stays text: it is never markup, a link or a mention.
package markdown

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"github.com/pin-lsp/pin-lsp/internal/report/inert"
)

var spanEnds = strings.NewReplacer("`", `\u0060`, "|", `\u007c`)

// Code puts text into a code span. What could end the span or a table's cell is written as an escape.
// Markdown has no empty span.
func Code(text string) string { return "`" + spanEnds.Replace(inert.Text(cmp.Or(text, `""`))) + "`" }

// Text puts each word of a sentence that is more than letters and simple signs into a code span.
func Text(sentence string) string {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-\"'"
	words := strings.Split(sentence, " ")
	for i, word := range words {
		if body := strings.TrimRight(word, ".,;:"); strings.Trim(body, plain) != "" {
			words[i] = Code(body) + word[len(body):]
		}
	}
	return strings.Join(words, " ")
}

// widestColumn keeps one long cell from padding every other row.
const widestColumn = 40

// Table writes rows of Markdown cells, of which the first holds the titles. The columns are padded, so that the
// table reads well in a terminal too.
func Table(rows [][]string) string {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = min(max(widths[i], utf8.RuneCountInString(cell), len("---")), widestColumn)
		}
	}
	var table strings.Builder
	for number, row := range rows {
		for i, cell := range row {
			table.WriteString("| " + cell + strings.Repeat(" ", max(widths[i]-utf8.RuneCountInString(cell), 0)+1))
		}
		table.WriteString("|\n")
		if number == 0 {
			for _, width := range widths {
				table.WriteString("| " + strings.Repeat("-", width) + " ")
			}
			table.WriteString("|\n")
		}
	}
	return table.String()
}
