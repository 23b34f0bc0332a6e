package grammar

import (
	"fmt"
	"iter"
	"strings"
	"unicode"
)

// span is a part of the text being parsed that remembers where it starts.
type span struct {
	text  string
	start int
}

func (s span) end() int { return s.start + len(s.text) }

func (s span) slice(from, to int) span { return span{s.text[from:to], s.start + from} }

func (s span) from(i int) span { return s.slice(i, len(s.text)) }

// String lets a span be a %s argument of fail.
func (s span) String() string { return quote(s.text) }

// fail returns an error that is located at the span.
func (s span) fail(help, reason string, args ...any) *Error {
	return &Error{Start: s.start, End: s.end(), Reason: fmt.Sprintf(reason, args...), Help: help}
}

func (s span) trimFunc(blank func(rune) bool) span {
	rest := strings.TrimLeftFunc(s.text, blank)
	return span{strings.TrimRightFunc(rest, blank), s.end() - len(rest)}
}

func (s span) trim() span { return s.trimFunc(unicode.IsSpace) }

// cut is strings.Cut. Without sep, after is the empty span at the end.
func (s span) cut(sep string) (before, after span, found bool) {
	head, tail, found := strings.Cut(s.text, sep)
	return span{head, s.start}, span{tail, s.end() - len(tail)}, found
}

// cutFunc splits the span before the first character that stop accepts.
func (s span) cutFunc(stop func(rune) bool) (before, rest span) {
	i := strings.IndexFunc(s.text, stop)
	if i < 0 {
		i = len(s.text)
	}
	return s.slice(0, i), s.from(i)
}

// word splits a trimmed span into its first word and the trimmed rest.
func (s span) word() (word, rest span) {
	word, rest = s.cutFunc(unicode.IsSpace)
	return word, rest.trim()
}

// words splits a trimmed span at its white space.
func (s span) words() []span {
	var words []span
	for s.text != "" {
		var word span
		word, s = s.word()
		words = append(words, word)
	}
	return words
}

// between is the part of the span from the start of first to the end of last.
func (s span) between(first, last span) span { return s.slice(first.start-s.start, last.end()-s.start) }

// split yields the parts between each sep, empty ones included.
func (s span) split(sep string) iter.Seq[span] {
	return func(yield func(span) bool) {
		for more := true; more; {
			var part span
			part, s, more = s.cut(sep)
			if !yield(part) {
				return
			}
		}
	}
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

func notDecimal(r rune) bool { return !isDigit(r) && r != '.' }

func withoutSpace(text string) string { return strings.Join(strings.Fields(text), "") }

func afterLast(text string, sep byte) string { return text[strings.LastIndexByte(text, sep)+1:] }
