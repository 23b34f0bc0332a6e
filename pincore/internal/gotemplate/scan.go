package gotemplate

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

// text/template/parse stops at the first mistake, and does not say where an action ends. So the actions are
// found here, and it is given one at a time.

const space = " \t\r\n"

type delimiters struct{ left, right string }

// directiveMark starts chezmoi's options for one template. chezmoi removes the line that holds it.
const directiveMark = "chezmoi:template:"

// readDirectives finds the lines with chezmoi's options, and the delimiters that they choose.
func readDirectives(text string) (lines []diag.Range, chosen delimiters) {
	for done := 0; strings.Contains(text[done:], directiveMark); {
		mark := done + strings.Index(text[done:], directiveMark)
		options, _, _ := strings.Cut(text[mark+len(directiveMark):], "\n")
		done = min(mark+len(directiveMark)+len(options)+1, len(text))
		lines = append(lines, diag.Range{Start: strings.LastIndexByte(text[:mark], '\n') + 1, End: done})
		chosen.left = cmp.Or(option(options, "left-delimiter="), chosen.left)
		chosen.right = cmp.Or(option(options, "right-delimiter="), chosen.right)
	}
	return lines, delimiters{cmp.Or(chosen.left, "{{"), cmp.Or(chosen.right, "}}")}
}

// option returns the value of one of chezmoi's options, or "". Of several, the last one counts.
func option(options, name string) string {
	start := strings.LastIndex(options, name)
	if start < 0 {
		return ""
	}
	rest := options[start+len(name):]
	if quoted, err := strconv.QuotedPrefix(rest); err == nil {
		value, _ := strconv.Unquote(quoted)
		return value
	}
	if end := strings.IndexAny(rest, space); end >= 0 {
		return rest[:end]
	}
	return rest
}

// scanned is an action whose end has been found.
type scanned struct {
	Action
	isComment bool
	isClosed  bool
	// variables holds each $name in the code.
	variables []diag.Range
}

// scanAction reads the action whose left delimiter is at start. It must end before limit.
func (r *reader) scanAction(start, limit int) scanned {
	text := r.text[:limit]
	s := scanned{Action: Action{Range: diag.Range{Start: start}}}
	s.code.Start = start + len(r.delimiters.left)
	if rest := text[s.code.Start:]; len(rest) >= 2 && rest[0] == '-' && strings.IndexByte(space, rest[1]) >= 0 {
		s.TrimsBefore = true
		s.code.Start += 2
	}
	offset := s.code.Start
	if strings.HasPrefix(text[offset:], "/*") {
		s.isComment = true
		length := strings.Index(text[offset+len("/*"):], "*/")
		if length < 0 {
			offset = len(text)
		} else {
			offset += length + len("/**/")
		}
	}
	for offset < len(text) {
		rest := text[offset:]
		isSpace := strings.IndexByte(space, rest[0]) >= 0
		s.TrimsAfter = isSpace && strings.HasPrefix(rest[1:], "-") && strings.HasPrefix(rest[2:], r.delimiters.right)
		if s.TrimsAfter || strings.HasPrefix(rest, r.delimiters.right) {
			s.isClosed = true
			break
		}
		length := tokenLength(rest)
		if length == 0 || s.isComment || strings.HasPrefix(rest, r.delimiters.left) {
			break
		}
		if rest[0] == '$' {
			s.variables = append(s.variables, diag.Range{Start: offset, End: offset + length})
		}
		if !isSpace {
			r.code++
		}
		offset += length
	}
	s.code.End, s.End = offset, offset
	if s.isClosed {
		s.End += len(r.delimiters.right)
	}
	if s.TrimsAfter {
		s.End += len(" -")
	}
	r.code += len("{{}}")
	r.spend(offset-start, start)
	return s
}

// tokenLength is the length of the string or variable that code starts with, 0 if the string is not closed, and else 1.
func tokenLength(code string) int {
	switch code[0] {
	case '`':
		if length := strings.IndexByte(code[1:], '`'); length >= 0 {
			return length + len("``")
		}
		return 0
	case '"', '\'':
		for i := 1; i < len(code) && code[i] != '\n'; i++ {
			if code[i] == code[0] {
				return i + 1
			}
			if code[i] == '\\' {
				i++
			}
		}
		return 0
	case '$':
		return len(code) - len(strings.TrimLeftFunc(code[1:], isWordRune))
	}
	return 1
}

func isWordRune(r rune) bool {
	return r == '_' || r >= 0x80 || 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9'
}

// halfTyped cuts an action that is not closed at the end of its first line, or before the quotes
// that close the TOML string around it.
func (r *reader) halfTyped(start int) scanned {
	lineEnd := max(r.tree.LineEnd(start), start+len(r.delimiters.left))
	r.spend(lineEnd-start, start)
	s := r.scanAction(start, lineEnd)
	if !s.isClosed {
		code := strings.TrimRight(r.text[s.code.Start:s.code.End], space)
		if strings.HasPrefix(r.text[s.code.End:], `"`) || strings.HasPrefix(r.text[s.code.End:], "'") {
			code = strings.TrimRight(strings.TrimRight(code, `"'`), space)
		}
		s.code.End = s.code.Start + len(code)
		s.End = s.code.End
	}
	return s
}
