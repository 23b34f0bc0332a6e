package assist

import (
	"fmt"
	"strings"
	"unicode"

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
	} else {
		const usualLength = 1536
		p.out.Grow(usualLength)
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
	p.add(fence, text, fence)
}

func (p *page) add(texts ...string) {
	for _, text := range texts {
		p.out.WriteString(text)
	}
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
