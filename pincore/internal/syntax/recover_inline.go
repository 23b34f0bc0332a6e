package syntax

import (
	"slices"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

// recoverInlineTable reads the entries of `key = { … }` one by one, so that a mistake in
// one of them hides nothing in the others. It does nothing unless the braces pair up.
func (p *parser) recoverInlineTable(broken brokenText) bool {
	key := Key{Range: diag.Range{Start: broken.Start, End: p.skipBare(broken.Start)}}
	key.Name = p.Slice(key.Range)
	open := p.valueStart(broken.Start)
	if p.at(open) != '{' || p.at(p.skipSpace(key.Range.End)) != '=' || broken.unclosed >= 0 {
		return false
	}
	entries, closing := p.splitEntries(open, broken.End)
	isBroken := func(entry diag.Range) bool { return !Parses(p.Slice(entry)) }
	if closing < 0 || !slices.ContainsFunc(entries, isBroken) {
		return false
	}
	table := p.newTable(key, Literal, broken.Start)
	table.Range = diag.Range{Start: open, End: closing + 1}
	for _, entry := range entries {
		if !p.withinLimits(entry.Start) {
			break
		}
		p.seek(entry.Start, entry.End)
		broken, cause := entry, failure{offset: entry.Start, reason: "expected key = value"}
		parsed := p.toml.NextExpression()
		if parsed && p.toml.Expression().Kind == unstable.KeyValue {
			end := p.keyValue(p.toml.Expression(), table, p.depth+1).Range.End
			if end == entry.End {
				continue
			}
			broken.Start = min(p.pastBlank(end), entry.End)
			cause = failure{offset: broken.Start, reason: noComma}
		} else if p.toml.Error() != nil {
			cause = p.failure()
		}
		p.failIn(brokenText{entry, -1}, cause)
		p.leaveBroken(table, broken)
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
			entry.Start = -1
			if c == '}' {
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
