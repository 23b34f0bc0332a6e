package assist

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pin-lsp/pin-lsp/pincore/editor"
	"github.com/pin-lsp/pin-lsp/pincore/internal/secret"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// page builds a hover as Markdown or as plain text. Formats are our own Markdown. Their
// arguments are taken for a user's text, and shown as code, unless their type says otherwise.
type page struct {
	markup editor.Markup
	out    strings.Builder
	inList bool
}

type (
	// prose is our own text, in Markdown.
	prose string
	// name is foreign text that reads best as part of the sentence.
	name string
	// line is a user's text that has passed through [shown] already.
	line string
)

// paragraph adds a paragraph.
func (p *page) paragraph(format string, args ...any) {
	p.startBlock()
	p.write(format, args)
}

// item adds an item to the current list, or starts one.
func (p *page) item(format string, args ...any) {
	if p.inList {
		p.out.WriteByte('\n')
	} else {
		p.startBlock()
	}
	p.inList = true
	p.out.WriteString("- ")
	p.write(format, args)
}

func (p *page) startBlock() {
	p.inList = false
	if p.out.Len() > 0 {
		p.out.WriteString("\n\n")
	}
}

// write fills each {} of format with an argument.
func (p *page) write(format string, args []any) {
	for _, arg := range args {
		var before string
		before, format, _ = strings.Cut(format, "{}")
		p.out.WriteString(render(p.markup, before))
		p.argument(arg)
	}
	p.out.WriteString(render(p.markup, format))
}

func (p *page) argument(arg any) {
	switch arg := arg.(type) {
	case prose:
		p.out.WriteString(render(p.markup, string(arg)))
	case name:
		if text := shown(string(arg)); isInert(text) {
			p.out.WriteString(text)
		} else {
			p.code(text)
		}
	case line:
		p.code(string(arg))
	case []string:
		const maxListed = 40
		for i, text := range arg[:min(len(arg), maxListed)] {
			if i > 0 {
				p.out.WriteString(", ")
			}
			p.code(shown(text))
		}
		if len(arg) > maxListed {
			fmt.Fprintf(&p.out, " and %d more", len(arg)-maxListed)
		}
	default:
		p.code(shown(fmt.Sprint(arg)))
	}
}

// code writes one line as a code span, with more backticks around it than it has in a row.
func (p *page) code(text string) {
	if text == "" {
		text = `""`
	}
	if p.markup == editor.PlainText {
		p.out.WriteString(text)
		return
	}
	fence := "`"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	if len(fence) > 1 {
		text = " " + text + " "
	}
	p.out.WriteString(fence + text + fence)
}

// tabulate adds a table of our own words, with a row and that row's cell in a column marked.
// Neither need exist.
func (p *page) tabulate(rows [][]string, row, column string) {
	strong := func(text string) string { return render(p.markup, "**"+text+"**") }
	widths := make([]int, len(rows[0]))
	for _, cells := range rows {
		marked := cells[0] == row
		for i := range cells {
			switch {
			case marked && i == 0:
				cells[i] = strong("→ " + cells[i])
			case marked && rows[0][i] == column:
				cells[i] = strong("[" + cells[i] + "]")
			}
			widths[i] = max(widths[i], utf8.RuneCountInString(cells[i]))
		}
	}
	// Markdown is aligned too, since some editors show a table as it is written.
	left, between, right, rule := "", "  ", "", make([]string, len(widths))
	if p.markup == editor.Markdown {
		left, between, right, rule = "| ", " | ", " |", slices.Repeat([]string{":"}, len(widths))
	}
	writeRow := func(cells []string, filler byte) {
		p.out.WriteString(left)
		for i, cell := range cells {
			if i > 0 {
				p.out.WriteString(between)
			}
			p.out.WriteString(cell)
			if trailsSpace := i == len(cells)-1 && right == "" && filler == ' '; !trailsSpace {
				for range widths[i] - utf8.RuneCountInString(cell) {
					p.out.WriteByte(filler)
				}
			}
		}
		p.out.WriteString(right)
	}
	p.startBlock()
	writeRow(rows[0], ' ')
	p.out.WriteByte('\n')
	writeRow(rule, '-')
	for _, cells := range rows[1:] {
		p.out.WriteByte('\n')
		writeRow(cells, ' ')
	}
}

// render turns our own Markdown, which has only code and bold, into the markup.
func render(markup editor.Markup, markdown string) string {
	if markup == editor.Markdown {
		return markdown
	}
	return strings.ReplaceAll(strings.ReplaceAll(markdown, "`", ""), "**", "")
}

// shown makes a user's text safe to show: short, on one line, and without secrets.
func shown(text string) string { return syntax.Clip(secret.Mask(text)) }

// isInert reports whether Markdown can make no link or markup of text.
func isInert(text string) bool {
	return !strings.Contains(strings.ToLower(text), "www.") && !strings.ContainsFunc(text, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(" .,:-+()'", r)
	})
}
