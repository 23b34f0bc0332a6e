package format

import (
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

const indent = "  "

// line is the tokens between two line breaks. A string may take it over several lines of the text.
type line struct {
	tokens []syntax.Token
	// spaces holds the white space that is wanted before each token.
	spaces []string
	// start is the offset of the line's indentation.
	start int
	// level counts the steps of indentation.
	level                      int
	isHeader, startsWithAction bool
	// lineBreak ends the line. blankAbove is the line break of a blank line above it, if there is one.
	lineBreak, blankAbove string
}

// splitLines groups the tokens into the lines that are not blank, and gives each token its usual space.
func splitLines(tree *syntax.Tree, tokens []syntax.Token, t *template) []line {
	lines := make([]line, 0, min(len(tokens)/2, strings.Count(tree.Text, "\n"))+1)
	var open brackets
	spaces := make([]string, len(tokens))
	first, blankAbove := 0, ""
	for i := 0; i <= len(tokens); i++ {
		if i < len(tokens) && tokens[i].Kind != syntax.LineBreak {
			continue
		}
		var lineBreak string
		if i < len(tokens) {
			lineBreak = tree.Slice(tokens[i].Range)
		} else {
			lineBreak = tree.Newline()
		}
		if i == first {
			first, blankAbove = i+1, lineBreak
			continue
		}
		l := line{tokens: tokens[first:i], spaces: spaces[first:i], lineBreak: lineBreak, blankAbove: blankAbove}
		l.start = tree.LineStart(l.tokens[0].Start)
		l.startsWithAction = t.isCode(l.tokens[0].Start)
		if t.startsStatement(l.tokens[0].Start) {
			open = nil
		}
		l.isHeader = len(open) == 0 && l.tokens[0].Kind == syntax.Open
		l.level = open.follow(l.tokens)
		l.space(tree.Text, t)
		lines = append(lines, l)
		first, blankAbove = i+1, ""
	}
	return lines
}

// brackets holds, for each bracket that is open, the level of the line that opened it.
type brackets []int

// follow opens and closes the brackets of a line, and returns the line's level.
func (b *brackets) follow(tokens []syntax.Token) (level int) {
	if len(*b) > 0 {
		level = (*b)[len(*b)-1]
		if tokens[0].Kind != syntax.Close {
			level++
		}
	}
	for _, token := range tokens {
		switch {
		case token.Kind == syntax.Open:
			*b = append(*b, level)
		case token.Kind == syntax.Close && len(*b) > 0:
			*b = (*b)[:len(*b)-1]
		}
	}
	return level
}

func (l *line) space(text string, t *template) {
	l.spaces[0] = strings.Repeat(indent, l.level)
	if l.startsWithAction {
		l.spaces[0] = text[l.start:l.tokens[0].Start]
	}
	// The daemon takes a line for a header by its look, even inside a value, and spaces can change that look.
	keep := !l.isHeader && text[l.tokens[0].Start] == '['
	for i := 1; i < len(l.tokens); i++ {
		left, right := l.tokens[i-1], l.tokens[i]
		atom := text[left.Start:left.End]
		if lastBreak := strings.LastIndexByte(atom, '\n'); lastBreak >= 0 {
			keep = strings.HasPrefix(strings.TrimSpace(atom[lastBreak:]), "[")
		}
		// Beside an action a space may separate two outputs, unless a sign on the other side does that.
		isAtBracket := text[left.Start] == '[' && left.Kind == syntax.Open ||
			text[right.Start] == ']' && right.Kind == syntax.Close
		isAtSign := isAtBracket || left.Kind == syntax.Equals || right.Kind == syntax.Equals
		isAtAction := !isAtSign && (t.isCode(left.End-1) || t.isCode(right.Start))
		if isAtAction || keep && right.Kind != syntax.Comment {
			l.spaces[i] = text[left.End:right.Start]
		} else {
			l.spaces[i] = spaceBetween(text, left, right)
		}
	}
}

func spaceBetween(text string, left, right syntax.Token) string {
	last, next := text[left.End-1], text[right.Start]
	switch {
	case right.Kind == syntax.Comment:
		return " "
	case right.Kind == syntax.Comma, last == '[', next == ']', last == '{' && next == '}', last == '.', next == '.':
		return ""
	}
	return " "
}
