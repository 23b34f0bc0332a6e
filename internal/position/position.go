// Package position converts between byte offsets and zero-based lines and columns.
// LF, CRLF and a lone CR each end a line. Arguments out of range are clamped.
package position

import (
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// Unit is what a column counts. A byte that is not UTF-8 counts as one in either unit.
type Unit uint8

// The units of a column.
const (
	UTF16 Unit = iota
	CodePoints
)

func (u Unit) width(r rune) int {
	if u == UTF16 {
		return utf16.RuneLen(r)
	}
	return 1
}

func (u Unit) count(text string) int {
	n := 0
	for _, r := range text {
		n += u.width(r)
	}
	return n
}

// Index holds a text of under 2 GiB and the starts of its lines. It is not safe for concurrent use.
type Index struct {
	text   string
	starts []int32
	// last lets a run of conversions on one very long line take linear time in all.
	last mark
}

type mark struct {
	offset, line, column int
	unit                 Unit
}

// NewIndex indexes text, in which every character counts.
func NewIndex(text string) *Index { return NewIndexFrom(text, 0) }

// NewFileIndex indexes the contents of a file as an editor shows them: a leading
// byte-order mark lies before the first line.
func NewFileIndex(text string) *Index {
	return NewIndexFrom(text, len(text)-len(strings.TrimPrefix(text, "\uFEFF")))
}

// NewIndexFrom indexes a text whose first line starts at the offset first.
func NewIndexFrom(text string, first int) *Index {
	starts := append(make([]int32, 0, strings.Count(text, "\n")+1), int32(first))
	return &Index{text: text, starts: appendStarts(starts, text, first, len(text)), last: mark{offset: first}}
}

// appendStarts appends the start of each line that a byte of text[from:to] opens.
func appendStarts(starts []int32, text string, from, to int) []int32 {
	hasCR := strings.Contains(text[from:to], "\r")
	for line := range strings.Lines(text[from:to]) {
		for i := 0; hasCR && i < len(line); i++ {
			if line[i] == '\r' && !strings.HasPrefix(text[from+i+1:], "\n") {
				starts = append(starts, int32(from+i+1))
			}
		}
		from += len(line)
		if text[from-1] == '\n' {
			starts = append(starts, int32(from))
		}
	}
	return starts
}

// Text returns the indexed text.
func (x *Index) Text() string { return x.text }

// Lines returns the number of lines. A final line end opens one more, empty line.
func (x *Index) Lines() int { return len(x.starts) }

// Line returns the line that holds offset.
func (x *Index) Line(offset int) int {
	// Most conversions are on the line of the one before, or the next. Without this shortcut,
	// the semantic tokens of a large file take a third longer.
	for line := x.last.line; line <= x.last.line+1 && line+1 < len(x.starts); line++ {
		if int(x.starts[line]) <= offset && offset < int(x.starts[line+1]) {
			return line
		}
	}
	line, startsThere := slices.BinarySearch(x.starts, int32(min(max(offset, 0), len(x.text))))
	if startsThere {
		return line
	}
	return max(line-1, 0)
}

// LineRange returns the offsets of a line's text, without its line end.
func (x *Index) LineRange(line int) (start, end int) {
	line = max(line, 0)
	if line >= len(x.starts) {
		return len(x.text), len(x.text)
	}
	start, end = int(x.starts[line]), len(x.text)
	if line+1 < len(x.starts) {
		end = int(x.starts[line+1]) - 1
		if end > start && x.text[end-1] == '\r' {
			end--
		}
	}
	return start, end
}

// Position returns the line and column of offset. An offset inside a character or a
// line end counts as its start.
func (x *Index) Position(offset int, unit Unit) (line, column int) {
	line = x.Line(offset)
	start, end := x.LineRange(line)
	offset = x.characterStart(min(max(offset, start), end))
	switch last := x.last; {
	case last.line != line || last.unit != unit:
		column = unit.count(x.text[start:offset])
	case last.offset <= offset:
		column = last.column + unit.count(x.text[last.offset:offset])
	default:
		column = last.column - unit.count(x.text[offset:last.offset])
	}
	x.last = mark{offset, line, column, unit}
	return line, column
}

func (x *Index) characterStart(offset int) int {
	if offset == len(x.text) {
		return offset
	}
	for start := offset; start >= 0 && start > offset-utf8.UTFMax; start-- {
		if utf8.RuneStart(x.text[start]) {
			if _, size := utf8.DecodeRuneInString(x.text[start:]); start+size > offset {
				return start
			}
			break
		}
	}
	return offset
}

// Offset returns the offset of a line and column. A column past the end of its line
// means that end, and one inside a surrogate pair means the pair's start.
func (x *Index) Offset(line, column int, unit Unit) int {
	start, end := x.LineRange(line)
	for i, r := range x.text[start:end] {
		column -= unit.width(r)
		if column < 0 {
			return start + i
		}
	}
	return end
}

// Replace puts text in place of the bytes from start to end, which must be in order and
// in range. It rescans only the new text.
func (x *Index) Replace(start, end int, text string) {
	// The byte before the edit is rescanned too, since a CR there may gain or lose its LF.
	from := max(start-1, int(x.starts[0]))
	first, last := x.Line(from)+1, x.Line(end)+1
	x.text = x.text[:start] + text + x.text[end:]
	for i := last; i < len(x.starts); i++ {
		x.starts[i] += int32(len(text) - (end - start))
	}
	x.starts = slices.Replace(x.starts, first, last, appendStarts(nil, x.text, from, start+len(text))...)
	x.last = mark{offset: int(x.starts[0])}
}
