package syntax

import "github.com/pin-lsp/pin-lsp/pincore/diag"

// IsBare reports whether c may stand in a key without quotes.
func IsBare(c byte) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' || c == '_' || c == '-'
}

func isQuote(c byte) bool { return c == '"' || c == '\'' }

func isMultiline(literal string) bool {
	return len(literal) >= 3 && isQuote(literal[0]) && literal[1] == literal[0] && literal[2] == literal[0]
}

// at returns the byte at offset, or 0 outside the text.
func (t *Tree) at(offset int) byte {
	if 0 <= offset && offset < len(t.Text) {
		return t.Text[offset]
	}
	return 0
}

func (t *Tree) skipSpace(offset int) int {
	for t.at(offset) == ' ' || t.at(offset) == '\t' {
		offset++
	}
	return offset
}

func (t *Tree) skipSpaceBack(offset int) int {
	for t.at(offset-1) == ' ' || t.at(offset-1) == '\t' {
		offset--
	}
	return offset
}

func (t *Tree) skipBare(offset int) int {
	for IsBare(t.at(offset)) {
		offset++
	}
	return offset
}

// skipBlank passes white space, line ends and comments, and records the comments.
func (p *parser) skipBlank(offset int) int {
	for {
		switch c := p.at(offset); {
		case c == ' ', c == '\t', c == '\n', c == '\r' && p.at(offset+1) == '\n':
			offset++
		case c == '#':
			offset = p.comment(offset)
		default:
			return offset
		}
	}
}

func (p *parser) comment(start int) (end int) {
	end = p.LineEnd(start)
	if count := len(p.Comments); count == 0 || p.Comments[count-1].End <= start {
		p.Comments = append(p.Comments, diag.Range{Start: start, End: end})
	}
	return end
}

func (p *parser) skipSeparator(offset int) int {
	offset = p.skipBlank(offset)
	if p.at(offset) == ',' {
		return p.skipBlank(offset + 1)
	}
	return offset
}

// stringEnd returns the end of the string that opens at start. An unclosed one ends
// with its line, or with the text if it has triple quotes.
func (t *Tree) stringEnd(start int) (end int, closed bool) {
	quote, multiline := t.Text[start], isMultiline(t.Text[start:])
	end = start + 1
	if multiline {
		end += 2
	}
	for ; end < len(t.Text); end++ {
		switch c := t.Text[end]; {
		case c == '\\' && quote == '"' && (t.at(end+1) == '"' || t.at(end+1) == '\\'):
			end++
		case !multiline && c == quote:
			return end + 1, true
		case !multiline && (c == '\n' || c == '\r' && t.at(end+1) == '\n'):
			return end, false
		case c == quote && isMultiline(t.Text[end:]):
			for t.at(end) == quote {
				end++
			}
			return end, true
		}
	}
	return len(t.Text), false
}

// keyEnd returns the end of the dotted key at start, with the space after it, or start if there is none.
func (t *Tree) keyEnd(start int) int {
	end, _ := t.scanKey(start)
	return end
}

func (t *Tree) scanKey(start int) (end, parts int) {
	for offset := start; ; offset = t.skipSpace(offset + 1) {
		end = t.skipBare(offset)
		if end == offset && isQuote(t.at(offset)) && !isMultiline(t.Text[offset:]) {
			end, _ = t.stringEnd(offset)
		}
		if end == offset {
			return start, parts
		}
		parts++
		offset = t.skipSpace(end)
		if t.at(offset) != '.' {
			return offset, parts
		}
	}
}

// valueStart returns where the value of a "key =" at start begins, or -1 if there is no such thing.
func (t *Tree) valueStart(start int) int {
	if end := t.keyEnd(start); end > start && t.at(end) == '=' {
		return t.skipSpace(end + 1)
	}
	return -1
}
