package report

import (
	"cmp"
	"fmt"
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

func (r *Report) printFile(c Checked, file *pincore.File, locator *finding.Locator) {
	for _, d := range file.Diagnostics {
		colour := colourOf(d.Severity)
		place := inert.Text(placeName(locator.Place(file.Path, d.Range)) + ":")
		severity, code := d.Severity.String()+":", "["+string(d.Code)+"]"
		message := strings.TrimSuffix(r.style.wrap(place+" "+severity, d.Message+" "+code, "  "), code)
		fmt.Fprintln(r.out, r.style.paint(bold, place), r.style.paint(colour, severity)+message+r.style.paint(faint, code))
		r.source(c.File(file.Path), locator, d.Range, colour, "^")
		for _, related := range d.Related {
			r.label(cyan, "note", placeName(locator.Place(related.Path, related.Range))+": "+related.Message)
			if other := c.File(related.Path); other != nil {
				r.source(other, locator, related.Range, cyan, "-")
			}
		}
		if d.Help != "" {
			r.label(green, "help", d.Help)
		}
		fmt.Fprintln(r.out)
	}
	if file.Omitted > 0 {
		fmt.Fprintf(r.out, "%s\n\n", inert.Text(c.Name(file.Path)+": "+omittedNote(file.Omitted)))
	}
}

func (r *Report) label(colour colourCode, label, text string) {
	lead := "   " + label + ":"
	fmt.Fprintf(r.out, "%s%s\n", r.style.paint(colour, lead), r.style.wrap(lead, text, strings.Repeat(" ", len(lead)+1)))
}

// source prints the line on which a range starts, and underlines its part of that line.
func (r *Report) source(file *pincore.File, locator *finding.Locator, at diag.Range, colour colourCode, mark string) {
	index := locator.Index(file.Path)
	line := index.Line(at.Start)
	start, end := index.LineRange(line)
	number := strconv.Itoa(line + 1)
	gutter := max(gutterWidth, len(number))
	room := max(cmp.Or(r.style.Width, defaultWidth)-gutter-len(" | "), leastRoom)
	if s, legible := excerpt(file.Masked, diag.Range{Start: start, End: end}, at, room); legible {
		fmt.Fprintf(r.out, "%s %s\n", r.style.paint(faint, fmt.Sprintf("%*s |", gutter, number)), s.text)
		underline := strings.Repeat(" ", s.indent) + r.style.paint(colour, strings.Repeat(mark, s.length))
		fmt.Fprintf(r.out, "%s %s\n", r.style.paint(faint, fmt.Sprintf("%*s |", gutter, "")), underline)
	}
}

func placeName(place finding.Place) string {
	return fmt.Sprintf("%s:%d:%d", place.File, place.Line, place.Column)
}
