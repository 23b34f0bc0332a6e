package syntax

import (
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

// cursorScan reads statements loosely, and fills in its Cursor on the way.
type cursorScan struct {
	Cursor
	// tree holds the text up to the end of the statement, so that no look ahead passes it.
	tree *Tree
	pos  int
	// lastEnd is the end of the last thing that was read.
	lastEnd int
	// awaitsEquals says that the last thing was a key, which no item can follow.
	awaitsEquals bool
	path         []Key
	open         []byte
}

// The bytes that end a bare key part or value.
const (
	endsKey   = " \t\r\n,[]{}#=."
	endsValue = " \t\r\n,[]{}#="
)

func (s *cursorScan) peek() byte { return s.tree.at(s.pos) }

func (s *cursorScan) take() {
	s.pos++
	s.lastEnd, s.awaitsEquals = s.pos, false
}

// mark makes word the cursor's, if it is the first to hold it.
func (s *cursorScan) mark(place Place, word Word) {
	if s.Place == Nowhere && word.Range.Contains(s.Offset) {
		s.Place, s.Word, s.Path, s.Brackets = place, word, slices.Clone(s.path), string(s.open)
	}
}

func (s *cursorScan) header() {
	for s.peek() == '[' && len(s.open) < len("[[") {
		s.open = append(s.open, '[')
		s.take()
	}
	s.key(InHeader)
	missing := len(s.open)
	for ; missing > 0 && s.peek() == ']'; missing-- {
		s.take()
	}
	if missing > 0 {
		s.Repairs = append(s.Repairs, Insert(s.lastEnd, "]]"[:missing]))
	}
	// The brackets and the blanks between the parts count too, with no word.
	if s.Place == Nowhere && s.Offset <= s.lastEnd {
		s.mark(InHeader, Word{Range: diag.Range{Start: s.Offset, End: s.Offset}})
	}
	s.Path = s.path
}

func (s *cursorScan) statements() {
	for s.Place == Nowhere && s.pos <= s.Offset {
		if s.tree.at(s.tree.skipSpace(s.pos)) != '#' {
			s.entry()
		}
		if s.tree.LineEnd(s.pos) == len(s.tree.Text) {
			return
		}
		s.pos = s.tree.NextLine(s.pos)
	}
}

// key reads a dotted key onto the path, and the blanks after it.
func (s *cursorScan) key(place Place) {
	for {
		part := s.word(endsKey)
		if part.Range.End > part.Range.Start || s.atSeparator() || s.peek() == '=' || s.peek() == '.' {
			s.mark(place, part)
		}
		s.path = append(s.path, Key{Name: s.tree.Content(part), Range: part.Range})
		s.pos = s.tree.skipSpace(s.pos)
		if s.peek() != '.' {
			return
		}
		s.take()
	}
}

// entry reads `key = value`, and returns the value under the first part of the key.
func (s *cursorScan) entry() *Node {
	depth := len(s.path)
	s.key(InKey)
	node := &Node{}
	s.awaitsEquals = s.peek() != '='
	if !s.awaitsEquals {
		s.take()
		node = s.value()
	}
	node.Key, node.KeyRange = s.path[depth].Name, s.path[depth].Range
	s.path = s.path[:depth]
	return node
}

// value reads a value. Only a string's node has its Kind, and a container's node is empty.
func (s *cursorScan) value() *Node {
	if start := s.tree.skipSpace(s.pos); s.tree.at(start) == '[' || s.tree.at(start) == '{' {
		s.pos = start
		s.container()
		return &Node{}
	}
	word := s.word(endsValue)
	s.mark(InValue, word)
	node := &Node{Text: s.tree.Content(word), Range: word.Range}
	if word.Quote != "" {
		node.Kind = String
	}
	return node
}

func (s *cursorScan) atSeparator() bool {
	return s.tree.endsLine(s.pos) || strings.IndexByte(",]}", s.peek()) >= 0
}

// container reads an array or an inline table.
func (s *cursorScan) container() {
	if len(s.open) == MaxDepth {
		s.pos = len(s.tree.Text)
		return
	}
	opener, before := s.peek(), s.Place
	place, closer, read := InValue, "]", s.value
	if opener == '{' {
		place, closer, read = InKey, " }", s.entry
	}
	s.open = append(s.open, opener)
	s.take()

	var others []*Node
	// itemEnd is the end of the last item if no comma follows it yet, and else -1.
	index, itemEnd, lastHoldsCursor := 0, -1, false
	afterItem := func(holdsCursor bool) {
		if itemEnd >= 0 && (holdsCursor || lastHoldsCursor) {
			s.Repairs = append(s.Repairs, Insert(itemEnd, ","))
		}
		if holdsCursor {
			index = len(others)
		}
		itemEnd, lastHoldsCursor = s.lastEnd, holdsCursor
	}
	for {
		inGap := s.skipGap()
		if inGap && s.Place == Nowhere && s.Offset != itemEnd && !s.awaitsEquals {
			s.mark(place, Word{Range: diag.Range{Start: s.Offset, End: s.Offset}})
			s.lastEnd = s.Offset
			afterItem(true)
		}
		c := s.peek()
		if s.pos == len(s.tree.Text) || c == ']' || c == '}' {
			break
		}
		if c == ',' {
			s.take()
			itemEnd = -1
			continue
		}
		start, was := s.pos, s.Place
		node := read()
		if s.pos == start {
			s.take() // something that can start no item
		}
		afterItem(s.Place != was)
		if !lastHoldsCursor {
			others = append(others, node)
		}
	}

	holdsCursor := s.Place != before
	if s.peek() == closer[len(closer)-1] {
		s.take()
	} else if holdsCursor {
		s.Repairs = append(s.Repairs, Insert(s.lastEnd, closer))
	}
	if holdsCursor && len(s.Brackets) == len(s.open) {
		s.Siblings, s.Index = others, index
	}
	if holdsCursor && strings.LastIndexByte(s.Brackets, '{') == len(s.open)-1 {
		s.Entries, s.Depth = others, len(s.path)
	}
	s.open = s.open[:len(s.open)-1]
}

// skipGap passes blanks, line ends and comments. It reports whether the cursor is among
// them, and neither in a comment nor at the start of the next item.
func (s *cursorScan) skipGap() (holdsCursor bool) {
	for {
		holdsCursor = holdsCursor || s.pos == s.Offset
		switch s.peek() {
		case ' ', '\t', '\r', '\n':
			s.pos++
		case '#':
			end := s.tree.LineEnd(s.pos)
			holdsCursor = holdsCursor && s.Offset < s.pos
			s.pos = s.tree.NextLine(end)
			if end == s.pos {
				return holdsCursor
			}
		default:
			return holdsCursor && (s.Offset < s.pos || s.atSeparator())
		}
	}
}

// word reads a string or a bare word after any blanks. Where there is none, and the cursor
// is among the blanks, the result is empty and at the cursor.
func (s *cursorScan) word(ends string) Word {
	from := s.pos
	s.pos = s.tree.skipSpace(from)
	word := Word{Range: diag.Range{Start: s.pos, End: len(s.tree.Text)}}
	if isQuote(s.peek()) {
		word = s.quoted(ends == endsKey)
	} else if length := strings.IndexAny(s.tree.Text[s.pos:], ends); length >= 0 {
		word.Range.End = s.pos + length
	}
	s.pos = word.Range.End
	if word.Range.Start == s.pos {
		if s.Offset < from || s.Offset > s.pos {
			return word
		}
		word.Range = diag.Range{Start: s.Offset, End: s.Offset}
	}
	s.lastEnd = word.Range.End
	return word
}

// quoted finds where a string was meant to end.
func (s *cursorScan) quoted(isKey bool) Word {
	text, start := s.tree.Text, s.pos
	end, closed := s.tree.stringEnd(start)
	if isMultiline(text[start:]) {
		return Word{diag.Range{Start: start, End: end}, text[start : start+len(`"""`)], !closed}
	}
	// These would follow the string, had it been closed.
	stops := "#"
	if len(s.open) > 0 {
		stops += ",]"
	}
	if slices.Contains(s.open, '{') {
		stops += "}"
	}
	if isKey {
		stops += "="
	}
	meant := text[start:end]
	stop := strings.IndexAny(meant, stops)
	// After a stop, a quote that a word follows directly opens the next string, as in ["a, "b"].
	if closed && (stop < 0 || end == len(text) || strings.IndexByte(endsKey, text[end]) >= 0) {
		return Word{diag.Range{Start: start, End: end}, text[start : start+1], false}
	}
	if stop >= 0 {
		meant = meant[:stop]
	}
	end = start + len(strings.TrimRight(meant, " \t\r"))
	if s.Offset <= start+len(meant) {
		end = max(end, s.Offset)
	}
	return Word{diag.Range{Start: start, End: end}, text[start : start+1], true}
}
