package format

import (
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

const (
	// maxColumn is the last column to align at, so that one long line cannot pad all the others.
	maxColumn = 200
	usualTab  = 8
)

// mark is an equals sign or a comment that may be aligned with others.
type mark struct {
	line  *line
	token int
	// end is the column at which the formatted tokens before it end.
	end int
}

func newMark(text string, l *line, token int) mark {
	end := 0
	for i, before := range l.tokens[:token] {
		end = advance(end, l.spaces[i], usualTab)
		end = advance(end, text[before.Start:before.End], usualTab)
	}
	return mark{l, token, end}
}

func (m mark) moveTo(column int) { m.line.spaces[m.token] = strings.Repeat(" ", column-m.end) }

// group is the marks that were written in one column.
type group struct {
	marks []mark
	// column is where they stand once the block is indented anew.
	column int
}

// ends returns the least and the greatest end of the marks.
func (g group) ends() (least, greatest int) {
	least = g.marks[0].end
	for _, m := range g.marks {
		least, greatest = min(least, m.end), max(greatest, m.end)
	}
	return least, greatest
}

// align keeps what was aligned in each block of lines. A blank line or a header starts a block.
func align(text string, lines []line) {
	start := 0
	for i := range lines {
		if i+1 == len(lines) || lines[i+1].blankAbove != "" || lines[i+1].isHeader {
			alignBlock(text, lines[start:i+1])
			start = i + 1
		}
	}
}

func alignBlock(text string, block []line) {
	isAligned, disabled := false, disabledColumnsOf(text, block)
	for _, marks := range equalsByLevel(text, block) {
		if alignEquals(text, marks) {
			isAligned = true
		} else {
			keepInColumns(text, marks, disabled.equals)
		}
	}
	comments := trailingComments(text, block)
	if isAligned && len(comments) == 1 {
		keepInMargin(text, block, comments[0])
	} else {
		alignComments(text, comments)
	}
	keepInColumns(text, comments, disabled.comments)
	alignContinuedComments(text, block)
}

// equalsByLevel finds the equals sign after the key that starts each line.
func equalsByLevel(text string, block []line) [][]mark {
	var levels [][]mark
	for i := range block {
		l := &block[i]
		afterKey := slices.IndexFunc(l.tokens, func(token syntax.Token) bool { return token.Kind != syntax.Atom })
		if afterKey <= 0 || l.tokens[afterKey].Kind != syntax.Equals {
			continue
		}
		for len(levels) <= l.level {
			levels = append(levels, nil)
		}
		levels[l.level] = append(levels[l.level], newMark(text, l, afterKey))
	}
	return levels
}

// alignEquals aligns all the signs if at least half were aligned, so that a newly added key joins the rest.
// It reports whether they were.
func alignEquals(text string, marks []mark) bool {
	for _, g := range groupByColumn(text, marks) {
		// The signs after keys of one length share a column without anyone meaning it.
		shortest, longest := g.ends()
		if shortest == longest || 2*len(g.marks) < len(marks) {
			continue
		}
		_, longest = group{marks: marks}.ends()
		if column := max(g.column, longest+1); column <= maxColumn {
			for _, m := range marks {
				m.moveTo(column)
			}
		}
		return true
	}
	return false
}

func trailingComments(text string, block []line) []mark {
	var marks []mark
	for i := range block {
		l := &block[i]
		if last := len(l.tokens) - 1; last > 0 && l.tokens[last].Kind == syntax.Comment {
			marks = append(marks, newMark(text, l, last))
		}
	}
	return marks
}

// keepInMargin leaves a block's only comment in its column, if that is to the right of all the other lines.
func keepInMargin(text string, block []line, comment mark) {
	column := groupWithTab(text, []mark{comment}, usualTab)[0].column
	for i := range block {
		l := &block[i]
		isCode := l != comment.line && l.tokens[0].Kind != syntax.Comment
		if isCode && newMark(text, l, len(l.tokens)).end >= column {
			return
		}
	}
	if comment.end < column && column <= maxColumn {
		comment.moveTo(column)
	}
}

// alignComments keeps together the comments that shared a column. Any other comment joins them if there is room.
func alignComments(text string, marks []mark) {
	var single []mark
	padded := 0
	for _, g := range groupByColumn(text, marks) {
		shortest, longest := g.ends()
		column := max(g.column, longest+1)
		if len(g.marks) == 1 || column > maxColumn {
			single = append(single, g.marks...)
			continue
		}
		for _, m := range g.marks {
			m.moveTo(column)
		}
		if column > shortest+1 {
			padded = max(padded, column)
		}
	}
	for _, m := range single {
		if m.end < padded {
			m.moveTo(padded)
		}
	}
}

// alignContinuedComments keeps a comment on a line of its own below the comment that it continues.
func alignContinuedComments(text string, block []line) {
	written, column := -1, 0
	for i := range block {
		l := &block[i]
		last := len(l.tokens) - 1
		switch {
		case l.tokens[last].Kind != syntax.Comment:
			written = -1
		case last > 0:
			written = l.writtenColumn(text, last, usualTab)
			column = newMark(text, l, last).end + len(l.spaces[last])
		case l.writtenColumn(text, 0, usualTab) == written && column <= maxColumn:
			l.spaces[0] = strings.Repeat(" ", column)
		default:
			written = -1
		}
	}
}

// groupByColumn groups the marks by the column that they were written in. Editors differ in the width of a tab,
// so it takes the width that gives the fewest groups.
func groupByColumn(text string, marks []mark) []group {
	if len(marks) < 2 {
		return nil
	}
	groups := groupWithTab(text, marks, usualTab)
	if strings.Contains(text[marks[0].line.start:marks[len(marks)-1].line.end()], "\t") {
		if others := groupWithTab(text, marks, usualTab/2); len(others) < len(groups) {
			return others
		}
	}
	return groups
}

func groupWithTab(text string, marks []mark, tab int) []group {
	lostIndent := len(text) * tab
	for _, m := range marks {
		lostIndent = min(lostIndent, m.line.writtenColumn(text, 0, tab)-len(m.line.spaces[0]))
	}
	var groups []group
	indexAt := map[int]int{}
	for _, m := range marks {
		column := m.line.writtenColumn(text, m.token, tab) - lostIndent
		if _, known := indexAt[column]; !known {
			indexAt[column] = len(groups)
			groups = append(groups, group{column: column})
		}
		g := &groups[indexAt[column]]
		g.marks = append(g.marks, m)
	}
	return groups
}

func (l *line) writtenColumn(text string, token, tab int) int {
	return advance(0, text[l.start:l.tokens[token].Start], tab)
}

func (l *line) end() int { return l.tokens[len(l.tokens)-1].End }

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
