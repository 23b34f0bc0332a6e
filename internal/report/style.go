package report

import (
	"os"
	"strings"

	"github.com/rivo/uniseg"
	"golang.org/x/term"

	"github.com/pin-lsp/pin-lsp/internal/report/inert"
	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

// Style is how text is shown. The zero value suits a file or a pipe.
type Style struct {
	Colour bool
	// Width is the terminal's, in columns, or 0.
	Width int
}

// StyleOf returns the style for out: colour only on a terminal, and not under NO_COLOR.
func StyleOf(out *os.File) Style {
	width, _, err := term.GetSize(int(out.Fd()))
	if err != nil {
		return Style{}
	}
	return Style{Colour: os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb", Width: width}
}

// A colourCode is the parameter of an SGR escape sequence.
type colourCode string

const (
	bold   colourCode = "1"
	faint  colourCode = "2"
	red    colourCode = "1;31"
	green  colourCode = "1;32"
	yellow colourCode = "1;33"
	blue   colourCode = "1;34"
	cyan   colourCode = "1;36"
)

func colourOf(severity diag.Severity) colourCode {
	return [...]colourCode{diag.Error: red, diag.Warning: yellow, diag.Info: blue}[severity]
}

func (s Style) paint(with colourCode, text string) string {
	if !s.Colour || with == "" || text == "" {
		return text
	}
	return "\x1b[" + string(with) + "m" + text + "\x1b[0m"
}

// paragraphs wraps each text, and ends its last line.
func (s Style) paragraphs(texts ...string) string {
	var lines strings.Builder
	for _, text := range texts {
		lines.WriteString(s.wrap("", text, "") + "\n")
	}
	return lines.String()
}

// wrap returns text, made inert, as it follows lead on a line. On a terminal it breaks
// between words, where the terminal would break inside one; each further line starts with indent.
func (s Style) wrap(lead, text, indent string) string {
	text = inert.Text(text)
	if lead != "" {
		text = " " + text
	}
	if s.Width == 0 {
		return text
	}
	words := strings.Split(text, " ")
	var wrapped strings.Builder
	wrapped.WriteString(words[0])
	column := uniseg.StringWidth(lead + words[0])
	for _, word := range words[1:] {
		gap := " "
		if word != "" && column+len(gap)+uniseg.StringWidth(word) > s.Width {
			wrapped.WriteString("\n")
			gap, column, word = indent, 0, inert.Text(word)
		}
		wrapped.WriteString(gap + word)
		column += len(gap) + uniseg.StringWidth(word)
	}
	return wrapped.String()
}
