package yamlreader

import (
	"strings"
	"unicode/utf8"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

// cursor turns the parser's lines and columns into offsets. It only moves forward, so that a long line costs
// no more than its length.
type cursor struct {
	text                 string
	offset, line, column int
}

func newCursor(text string) *cursor {
	return &cursor{text: text, offset: len(text) - len(strings.TrimPrefix(text, "\ufeff")), line: 1, column: 1}
}

// wordAt returns the range of the word that starts at a line and column, which count from 1.
func (c *cursor) wordAt(line, column int) diag.Range {
	for c.offset < len(c.text) && (c.line < line || c.line == line && c.column < column) {
		r, size := utf8.DecodeRuneInString(c.text[c.offset:])
		c.offset += size
		c.column++
		isLoneReturn := r == '\r' && !strings.HasPrefix(c.text[c.offset:], "\n")
		if isLoneReturn || strings.ContainsRune("\n\u0085\u2028\u2029", r) {
			c.line, c.column = c.line+1, 1
		}
	}
	length := strings.IndexAny(c.text[c.offset:], " \t\r\n,[]{}")
	if length < 0 {
		length = len(c.text) - c.offset
	}
	word := strings.TrimSuffix(c.text[c.offset:c.offset+length], ":")
	return diag.Range{Start: c.offset, End: c.offset + len(word)}
}
