package syntax

import (
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

// TokenKind is the type of a token.
type TokenKind uint8

// The kinds of token.
const (
	// Atom is a key or a value that holds no other value. A date and the time after a space are two atoms.
	Atom TokenKind = iota
	Equals
	Comma
	// Open and Close are brackets and braces.
	Open
	Close
	Comment
	// LineBreak is LF or CRLF.
	LineBreak
)

// Token is a piece of the text. Only spaces and tabs lie between two tokens.
type Token struct {
	diag.Range
	Kind TokenKind
}

// Tokens cuts a text that has no syntax error into tokens. They leave out a byte-order mark.
func (t *Tree) Tokens() []Token {
	tokens := make([]Token, 0, len(t.Text)/6)
	start := t.skipSpace(len(t.Text) - len(strings.TrimPrefix(t.Text, BOM)))
	for start < len(t.Text) {
		kind, end := t.tokenAt(start)
		tokens = append(tokens, Token{diag.Range{Start: start, End: end}, kind})
		start = t.skipSpace(end)
	}
	return tokens
}

func (t *Tree) tokenAt(start int) (kind TokenKind, end int) {
	switch t.Text[start] {
	case '=':
		return Equals, start + 1
	case ',':
		return Comma, start + 1
	case '[', '{':
		return Open, start + 1
	case ']', '}':
		return Close, start + 1
	case '#':
		return Comment, t.skipSpaceBack(t.LineEnd(start))
	case '\r', '\n':
		return LineBreak, t.NextLine(start)
	}
	end = start
	for end < len(t.Text) && strings.IndexByte(" \t\r\n=,[]{}#", t.Text[end]) < 0 {
		if isQuote(t.Text[end]) {
			end, _ = t.stringEnd(end)
		} else {
			end++
		}
	}
	return Atom, end
}
