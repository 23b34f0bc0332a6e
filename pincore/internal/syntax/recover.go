package syntax

import (
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

// failure is where and why go-toml stopped.
type failure struct {
	offset int
	reason string
}

// brokenText is the text that one mistake makes unreadable.
type brokenText struct {
	diag.Range
	// unclosed is the offset of a quote or bracket that nothing closes, or -1.
	unclosed int
}

// noComma starts go-toml's reason for two entries with nothing between them.
const noComma = "expected ',' or"

// lookahead is how many lines past a likely new statement an inline table may still close.
const lookahead = 32

// recover reports the statement at start, leaves a Broken node or header for it, and returns its end.
func (p *parser) recover(start int, cause failure) int {
	if cause.offset < start { // in a comment above
		comment := diag.Range{Start: cause.offset, End: p.LineEnd(cause.offset)}
		p.fail(p.explain(brokenText{comment, -1}, cause))
		return comment.End
	}
	if p.meantAsHeader(start) {
		return p.recoverHeader(start, cause)
	}
	broken := p.extent(start)
	if !p.recoverInlineTable(broken) {
		p.failIn(broken, cause)
		p.leaveBroken(p.section, broken.Range)
	}
	return broken.End
}

// extent finds the end of a broken statement from its quotes and brackets, and the look of the lines after it.
func (p *parser) extent(start int) brokenText {
	var open []int
	broken := brokenText{diag.Range{Start: start, End: start}, -1}
	likelyEnd, linesPast := -1, 0
scan:
	for offset := start; offset < len(p.Text) && len(open) <= MaxDepth; {
		switch c := p.Text[offset]; {
		case c == '#':
			offset = p.LineEnd(offset)
			continue
		case c == ' ', c == '\t', c == '\r':
			offset++
			continue
		case c == '\n':
			offset = p.skipSpace(offset + 1)
			if likelyEnd >= 0 {
				linesPast++
			}
			if len(open) == 0 || p.opensHeader(offset) || linesPast > lookahead {
				break scan
			}
			if p.valueStart(offset) >= 0 {
				if p.Text[open[len(open)-1]] == '[' {
					break scan
				}
				if before := p.Text[broken.End-1]; likelyEnd < 0 && before != ',' && before != '{' {
					likelyEnd = broken.End
				}
			}
			continue
		case isQuote(c) && !IsBare(p.at(offset-1)):
			end, closed := p.stringEnd(offset)
			if isMultiline(p.Text[offset:]) && (!closed || p.closesOnOpener(offset, end)) {
				broken.End, broken.unclosed = p.LineEnd(offset), offset
				return p.withRestOfValue(broken)
			}
			if !closed && broken.unclosed < 0 {
				broken.unclosed = offset
			}
			offset = end
		case c == '[', c == '{':
			open = append(open, offset)
			offset++
		case (c == ']' || c == '}') && len(open) > 0:
			open = open[:len(open)-1]
			offset++
		default:
			offset++
		}
		broken.End = offset
	}
	if len(open) > 0 {
		if likelyEnd >= 0 {
			broken.End = likelyEnd
		}
		if broken.unclosed < 0 || broken.unclosed >= broken.End {
			broken.unclosed = open[0]
		}
	}
	broken.End = max(broken.End, start+1)
	return p.withRestOfValue(broken)
}

// withRestOfValue extends the broken text over the lines after it that are the rest of its value.
func (p *parser) withRestOfValue(broken brokenText) brokenText {
	inProse := isQuote(p.at(broken.unclosed))
	for line := p.NextLine(broken.End); line < len(p.Text); line = p.NextLine(line) {
		first := p.skipSpace(line)
		if p.valueStart(first) >= 0 || p.opensHeader(first) {
			break
		}
		end := p.LineEnd(first)
		if end == first || p.at(first) == '#' {
			continue
		}
		continuesValue := strings.IndexByte(`"'{}],0123456789`, p.at(first)) >= 0
		if !inProse && !continuesValue {
			break
		}
		broken.End = end
	}
	// A comment may follow on the last line, and may itself be the fault.
	if rest := p.skipSpace(broken.End); p.at(rest) == '#' {
		p.comment(rest)
	}
	broken.End = p.LineEnd(broken.End)
	return broken
}

// opensHeader reports whether the line from offset looks like a header, closed or not,
// rather than a nested array or a line of prose.
func (p *parser) opensHeader(offset int) bool {
	if p.at(offset) != '[' {
		return false
	}
	line, _, _ := strings.Cut(p.Text[offset:p.LineEnd(offset)], "#")
	name := strings.Trim(line, "[] \t")
	start := offset + strings.Index(line, name)
	return name != "" && p.at(start) > '9' && p.keyEnd(start) >= start+len(name)
}

// closesOnOpener reports whether a triple-quoted string ends on a line like `key = """`,
// which more likely opens the next string than closes this one.
func (p *parser) closesOnOpener(start, end int) bool {
	lastLine := start + strings.LastIndexByte(p.Text[start:end], '\n') + 1
	return lastLine > start && p.valueStart(p.skipSpace(lastLine)) == end-len(`"""`)
}

// runsIntoNextString reports whether a string that did parse lacks its closing quotes:
// it ends on the quotes that open another string, and the text after it is not TOML.
func (p *parser) runsIntoNextString(expression *unstable.Node) bool {
	at := p.span(expression.Value().Raw)
	if !isMultiline(p.Slice(at)) || !p.closesOnOpener(at.Start, at.End) || !p.withinLimits(p.skipBlank(at.End)) {
		return false
	}
	var probe unstable.Parser
	probe.Reset(p.data[at.End:])
	probe.NextExpression()
	return probe.Error() != nil
}

// leaveBroken records a broken statement under the key that it seems to have.
func (p *parser) leaveBroken(table *Node, at diag.Range) {
	node := p.newNode()
	*node = Node{Kind: Broken, Text: p.Slice(at), Range: at, Start: at.Start}
	isBare := func(r rune) bool { return r < 0x80 && IsBare(byte(r)) }
	if skipped := strings.IndexFunc(node.Text, isBare); skipped >= 0 {
		node.KeyRange.Start = at.Start + skipped
		node.KeyRange.End = min(p.skipBare(node.KeyRange.Start), at.End)
		node.Key = p.Slice(node.KeyRange)
	}
	_, last := p.find(table, node.Key)
	p.attach(table, last, node)
}

// Parses reports whether text is TOML, as far as go-toml's parser can tell.
func Parses(text string) bool {
	if strings.Count(text, "[")+strings.Count(text, "{") > MaxDepth {
		return false
	}
	var probe unstable.Parser
	probe.Reset([]byte(text))
	for more := true; more; {
		more = probe.NextExpression()
	}
	return probe.Error() == nil
}
