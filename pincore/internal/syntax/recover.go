package syntax

import (
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

// failure is where and why go-toml stopped.
type failure struct {
	offset, length int
	reason         string
}

// damage is the text that one mistake spoils.
type damage struct {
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
		p.fail(p.explain(damage{diag.Range{Start: cause.offset, End: p.LineEnd(cause.offset)}, -1}, cause))
		return p.LineEnd(cause.offset)
	}
	if p.meantAsHeader(start) {
		line := damage{diag.Range{Start: start, End: p.LineEnd(start)}, -1}
		p.fail(p.explain(line, cause))
		p.section, p.depth = p.newTable(Key{Range: line.Range}, Headed, start), 0
		p.Headers = append(p.Headers, Header{Range: line.Range, Table: p.section, Broken: true})
		return line.End
	}
	spoilt := p.extent(start)
	if !p.salvageInlineTable(spoilt) {
		p.fail(p.explain(spoilt, cause))
		p.leaveBroken(p.section, spoilt.Range)
	}
	return spoilt.End
}

// meantAsHeader also takes one that lacks its opening bracket, or both if it extends a table that headers made.
func (p *parser) meantAsHeader(start int) bool {
	line := p.Text[start:p.LineEnd(start)]
	line = strings.TrimLeftFunc(line, isInvisible)
	if strings.HasPrefix(line, "[") || !IsBare(p.at(start)) {
		return strings.HasPrefix(line, "[")
	}
	first, end := p.skipBare(start), p.keyEnd(start)
	top := p.Lookup(p.Text[start:first])
	return p.at(end) == ']' || p.at(first) == '.' && end > first && p.endsLine(end) && top != nil && top.Form == Implied
}

// extent finds the end of a damaged statement by its quotes and brackets, and by the shape of the lines after it.
func (p *parser) extent(start int) damage {
	var open []int
	spoilt := damage{diag.Range{Start: start, End: start}, -1}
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
				if before := p.Text[spoilt.End-1]; likelyEnd < 0 && before != ',' && before != '{' {
					likelyEnd = spoilt.End
				}
			}
			continue
		case isQuote(c) && !IsBare(p.at(offset-1)):
			end, closed := p.stringEnd(offset)
			if isMultiline(p.Text[offset:]) && (!closed || p.closesOnOpener(offset, end)) {
				spoilt.End, spoilt.unclosed = p.LineEnd(offset), offset
				return p.withDebris(spoilt)
			}
			if !closed && spoilt.unclosed < 0 {
				spoilt.unclosed = offset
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
		spoilt.End = offset
	}
	if len(open) > 0 {
		if likelyEnd >= 0 {
			spoilt.End = likelyEnd
		}
		if spoilt.unclosed < 0 || spoilt.unclosed >= spoilt.End {
			spoilt.unclosed = open[0]
		}
	}
	spoilt.End = max(spoilt.End, start+1)
	return p.withDebris(spoilt)
}

// withDebris extends the damage over the lines after it that are the rest of its value.
func (p *parser) withDebris(spoilt damage) damage {
	inProse := isQuote(p.at(spoilt.unclosed))
	for line := p.NextLine(spoilt.End); line < len(p.Text); line = p.NextLine(line) {
		first := p.skipSpace(line)
		if p.valueStart(first) >= 0 || p.opensHeader(first) {
			break
		}
		end := p.LineEnd(first)
		if end == first || p.at(first) == '#' {
			continue
		}
		if continuesValue := strings.IndexByte(`"'{}],0123456789`, p.at(first)) >= 0; !inProse && !continuesValue {
			break
		}
		spoilt.End = end
	}
	// A comment may follow on the last line, and may itself be the fault.
	if rest := p.skipSpace(spoilt.End); p.at(rest) == '#' {
		p.comment(rest)
	}
	spoilt.End = p.LineEnd(spoilt.End)
	return spoilt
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

// swallowsStatement reports whether a string that did parse lacks its closing quotes
// all the same: it ends on an opener, and the text after it is not TOML.
func (p *parser) swallowsStatement(expression *unstable.Node) bool {
	at := p.span(expression.Value().Raw)
	if !isMultiline(p.Slice(at)) || !p.closesOnOpener(at.Start, at.End) || !p.admit(p.skipBlank(at.End)) {
		return false
	}
	var probe unstable.Parser
	probe.Reset(p.data[at.End:])
	probe.NextExpression()
	return probe.Error() != nil
}

// leaveBroken records a damaged statement under the key that it seems to have.
func (p *parser) leaveBroken(table *Node, at diag.Range) {
	node := p.newNode()
	*node = Node{Kind: Broken, Text: p.Slice(at), Range: at, Start: at.Start}
	if skipped := strings.IndexFunc(node.Text, func(r rune) bool { return r < 0x80 && IsBare(byte(r)) }); skipped >= 0 {
		node.KeyRange.Start = at.Start + skipped
		node.KeyRange.End = min(p.skipBare(node.KeyRange.Start), at.End)
		node.Key = p.Slice(node.KeyRange)
	}
	_, last := p.find(table, node.Key)
	p.attach(table, last, node)
}

// salvageInlineTable reads the entries of `key = { … }` one by one, so that a mistake in
// one of them hides nothing in the others. It declines unless the braces pair up.
func (p *parser) salvageInlineTable(spoilt damage) bool {
	key := Key{Range: diag.Range{Start: spoilt.Start, End: p.skipBare(spoilt.Start)}}
	key.Name = p.Slice(key.Range)
	open := p.valueStart(spoilt.Start)
	if p.at(open) != '{' || p.at(p.skipSpace(key.Range.End)) != '=' || spoilt.unclosed >= 0 {
		return false
	}
	entries, closing := p.splitEntries(open, spoilt.End)
	if closing < 0 || !slices.ContainsFunc(entries, func(entry diag.Range) bool { return !parses(p.Slice(entry)) }) {
		return false
	}
	table := p.newTable(key, Literal, spoilt.Start)
	table.Range = diag.Range{Start: open, End: closing + 1}
	for _, entry := range entries {
		if !p.admit(entry.Start) {
			break
		}
		p.seek(entry.Start, entry.End)
		spoilt, cause := entry, failure{offset: entry.Start, reason: "expected key = value"}
		if p.toml.NextExpression() && p.toml.Expression().Kind == unstable.KeyValue {
			end := p.keyValue(p.toml.Expression(), table, p.depth+1).Range.End
			if end == entry.End {
				continue
			}
			spoilt.Start = min(p.pastBlank(end), entry.End)
			cause = failure{offset: spoilt.Start, reason: noComma}
		} else if p.toml.Error() != nil {
			cause = p.failure()
		}
		p.fail(p.explain(damage{entry, -1}, cause))
		p.leaveBroken(table, spoilt)
	}
	p.place(p.section, []Key{key}, table)
	return true
}

// splitEntries cuts the inline table at open along its own commas, and finds its closing brace, or -1.
func (p *parser) splitEntries(open, limit int) (entries []diag.Range, closing int) {
	depth := 0
	entry := diag.Range{Start: -1}
	for offset := p.skipBlank(open + 1); offset < limit; offset = p.skipBlank(offset) {
		c, start := p.Text[offset], offset
		offset++
		switch {
		case depth == 0 && (c == ',' || c == '}'):
			if entry.Start >= 0 {
				entries = append(entries, entry)
			}
			if entry.Start = -1; c == '}' {
				return entries, start
			}
			continue
		case isQuote(c):
			offset, _ = p.stringEnd(start)
		case c == '[', c == '{':
			depth++
		case c == ']', c == '}':
			depth--
		}
		if entry.Start < 0 {
			entry.Start = start
		}
		entry.End = offset
	}
	return nil, -1
}

// parses reports whether text is TOML, as far as go-toml's parser can tell.
func parses(text string) bool {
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
