package assist

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pin-lsp/pin-lsp/pincore/editor"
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
	// keyword is shown as code just as it is: a name from the schema, or text that has passed through [shown].
	keyword string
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
		if text := syntax.Clip(string(arg)); isInert(text) {
			p.out.WriteString(text)
		} else {
			p.code(text)
		}
	case keyword:
		p.code(string(arg))
	case []string:
		const maxListed = 40
		for i, text := range arg[:min(len(arg), maxListed)] {
			if i > 0 {
				p.out.WriteString(", ")
			}
			p.code(syntax.Clip(text))
		}
		if len(arg) > maxListed {
			fmt.Fprintf(&p.out, " and %d more", len(arg)-maxListed)
		}
	default:
		p.code(syntax.Clip(fmt.Sprint(arg)))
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

// render turns our own Markdown, which has only code and bold, into the markup.
func render(markup editor.Markup, markdown string) string {
	if markup == editor.Markdown {
		return markdown
	}
	return strings.ReplaceAll(strings.ReplaceAll(markdown, "`", ""), "**", "")
}

// isInert reports whether Markdown can make no link or markup of text.
func isInert(text string) bool {
	return !strings.Contains(strings.ToLower(text), "www.") && !strings.ContainsFunc(text, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(" .,:-+()'", r)
	})
}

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
	p.out.WriteString(p.tableRow(rows[0], widths) + "\n" + rule)
	for _, cells := range rows[1:] {
		p.out.WriteString("\n" + p.tableRow(cells, widths))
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
