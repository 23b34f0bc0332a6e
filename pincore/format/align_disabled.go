package format

import (
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// disabledColumns holds the columns of the equals signs and comments of a block's commented-out keys, as in
// "# model = 'x'  # why". They are counted from the line's indentation.
type disabledColumns struct{ equals, comments map[int]bool }

func disabledColumnsOf(text string, block []line) disabledColumns {
	var columns disabledColumns
	for _, l := range block {
		if l.tokens[0].Kind != syntax.Comment {
			continue
		}
		comment := text[l.tokens[0].Start:l.tokens[0].End]
		key, value, hasEquals := strings.Cut(comment, "=")
		if !hasEquals || len(strings.Fields(strings.TrimLeft(key, "#"))) != 1 {
			continue
		}
		if columns.equals == nil {
			columns = disabledColumns{map[int]bool{}, map[int]bool{}}
		}
		columns.equals[advance(0, key, usualTab)] = true
		if at := strings.IndexByte(value, '#'); at >= 0 {
			columns.comments[advance(0, comment[:len(key)+len("=")+at], usualTab)] = true
		}
	}
	return columns
}

// keepInColumns leaves each mark that nothing else has aligned in its written column, if that is one of columns.
func keepInColumns(text string, marks []mark, columns map[int]bool) {
	if columns == nil {
		return
	}
	for _, m := range marks {
		written := m.line.writtenColumn(text, m.token, usualTab) - m.line.writtenColumn(text, 0, usualTab)
		column := len(m.line.spaces[0]) + written
		if columns[written] && m.line.spaces[m.token] == " " && m.end < column && column <= maxColumn {
			m.moveTo(column)
		}
	}
}
