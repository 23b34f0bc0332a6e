package report

import (
	"cmp"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/pin-lsp/pin-lsp/internal/report/finding"
	"github.com/pin-lsp/pin-lsp/internal/report/inert"
	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

const (
	gutterWidth  = 5
	defaultWidth = 128
	leastRoom    = 24
)

type textPrinter struct {
	out io.Writer
	Style
}

func (p textPrinter) file(c Checked, file *pincore.File, locator *finding.Locator) {
	for _, d := range file.Diagnostics {
		colour := colourOf(d.Severity)
		place := inert.Text(placeName(locator.Place(file.Path, d.Range)) + ":")
		severity, code := d.Severity.String()+":", "["+string(d.Code)+"]"
		message := strings.TrimSuffix(p.wrap(place+" "+severity, d.Message+" "+code, "  "), code)
		fmt.Fprintln(p.out, p.paint(bold, place), p.paint(colour, severity)+message+p.paint(faint, code))
		p.source(c.File(file.Path), locator, d.Range, colour, "^")
		for _, related := range d.Related {
			p.label(cyan, "note", placeName(locator.Place(related.Path, related.Range))+": "+related.Message)
			if other := c.File(related.Path); other != nil {
				p.source(other, locator, related.Range, cyan, "-")
			}
		}
		if d.Help != "" {
			p.label(green, "help", d.Help)
		}
		fmt.Fprintln(p.out)
	}
	if file.Omitted > 0 {
		fmt.Fprintf(p.out, "%s\n\n", inert.Text(c.Name(file.Path)+": "+omittedNote(file)))
	}
}

func (p textPrinter) label(colour colourCode, label, text string) {
	lead := "   " + label + ":"
	fmt.Fprintf(p.out, "%s%s\n", p.paint(colour, lead), p.wrap(lead, text, strings.Repeat(" ", len(lead)+1)))
}

// source prints the line on which r starts, and underlines r's part of it.
func (p textPrinter) source(file *pincore.File, locator *finding.Locator, r diag.Range, colour colourCode, mark string) {
	index := locator.Index(file.Path)
	line := index.Line(r.Start)
	start, end := index.LineRange(line)
	number := strconv.Itoa(line + 1)
	gutter := max(gutterWidth, len(number))
	room := max(cmp.Or(p.Width, defaultWidth)-gutter-len(" | "), leastRoom)
	if s, legible := excerpt(file.Masked, diag.Range{Start: start, End: end}, r, room); legible {
		fmt.Fprintf(p.out, "%s %s\n", p.paint(faint, fmt.Sprintf("%*s |", gutter, number)), s.text)
		underline := strings.Repeat(" ", s.indent) + p.paint(colour, strings.Repeat(mark, s.length))
		fmt.Fprintf(p.out, "%s %s\n", p.paint(faint, fmt.Sprintf("%*s |", gutter, "")), underline)
	}
}

func placeName(place finding.Place) string {
	return fmt.Sprintf("%s:%d:%d", place.File, place.Line, place.Column)
}
