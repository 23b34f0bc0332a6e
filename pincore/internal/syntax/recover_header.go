package syntax

import (
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

// meantAsHeader also accepts a line that lacks the opening bracket, or that lacks both brackets and
// starts as a header does.
func (p *parser) meantAsHeader(start int) bool {
	line := strings.TrimLeftFunc(p.Text[start:p.LineEnd(start)], isInvisible)
	if strings.HasPrefix(line, "[") || !IsBare(p.at(start)) {
		return strings.HasPrefix(line, "[")
	}
	first, end := p.skipBare(start), p.keyEnd(start)
	if p.at(end) == ']' {
		return true
	}
	if p.at(first) != '.' || end <= first || !p.endsLine(end) {
		return false
	}
	word := p.Text[start:first]
	top := p.Lookup(word)
	return top != nil && top.Form == Implied || p.options.StartsHeader != nil && p.options.StartsHeader(word)
}

// recoverHeader reports the header line at start, and returns its end. Where the meant header is plain,
// its table is opened as usual, so that the mistakes in the table are found too.
func (p *parser) recoverHeader(start int, cause failure) int {
	line := diag.Range{Start: start, End: p.LineEnd(start)}
	p.failIn(brokenText{line, -1}, cause)

	header, isPlain := p.meantHeader(start)
	// A header with no keys below it, or with a name that is taken, is more likely still being typed.
	if !isPlain || !p.hasKeysAfter(header) || p.isDefined(header) {
		p.startSection(Header{Range: line, Table: p.newTable(Key{Range: line}, Headed, start), Broken: true})
		return line.End
	}
	p.openHeader(&header)
	p.startSection(header)
	if rest := p.skipSpace(header.Range.End); !p.endsLine(rest) {
		p.leaveBroken(header.Table, diag.Range{Start: rest, End: line.End})
	}
	return line.End
}

// meantHeader reads a header whose name is whole, whatever is wrong with its brackets or follows them.
func (p *parser) meantHeader(start int) (header Header, isPlain bool) {
	nameStart, opening := p.skipBrackets(start, "[")
	nameEnd, parts := p.scanKey(nameStart)
	end, closing := p.skipBrackets(nameEnd, "]})")
	if nameEnd == nameStart || parts > MaxDepth || closing == 0 && !p.endsLine(end) || p.at(end) == '.' {
		return Header{}, false
	}
	name := "[" + p.Text[nameStart:nameEnd] + "]"
	if !Parses(name) {
		return Header{}, false
	}
	header = Header{Range: diag.Range{Start: start, End: p.skipSpaceBack(end)}, Recovered: true}
	header.Keys = Parse(name).Headers[0].Keys
	for i := range header.Keys {
		header.Keys[i].Range = header.Keys[i].Range.Shifted(nameStart - len("["))
	}
	header.Array = opening > 1
	if opening != closing && p.options.IsArray != nil {
		header.Array = p.options.IsArray(header.Keys)
	}
	return header, true
}

// skipBrackets passes a run of the brackets, with blanks and invisible characters among them, and counts them.
func (p *parser) skipBrackets(start int, brackets string) (end, count int) {
	line := p.Text[start:p.LineEnd(start)]
	for i, r := range line {
		switch {
		case strings.ContainsRune(brackets, r):
			count++
		case r != ' ' && r != '\t' && !isInvisible(r):
			return start + i, count
		}
	}
	return start + len(line), count
}

func (p *parser) hasKeysAfter(header Header) bool {
	next := p.pastBlank(p.NextLine(header.Range.End))
	return next < len(p.Text) && p.at(next) != '['
}

func (p *parser) isDefined(header Header) bool {
	path := make([]string, len(header.Keys))
	for i, key := range header.Keys {
		path[i] = key.Name
	}
	node := p.Lookup(path...)
	return node != nil && node.Form != Implied && (!header.Array || node.Kind != Array)
}

func (e explainer) brokenHeader() (diag.Diagnostic, bool) {
	if !e.meantAsHeader(e.broken.Start) {
		return diag.Diagnostic{}, false
	}
	line := e.restOfLine(e.broken.Start)
	text := e.Slice(line)
	header, isPlain := e.meantHeader(line.Start)
	rest := e.restOfLine(e.skipSpace(header.Range.End))
	hasRest := isPlain && !e.endsLine(header.Range.End)

	var mistake diag.Diagnostic
	title := "Correct the brackets"
	switch {
	case !strings.HasPrefix(text, "["):
		mistake = mistakeAt(line, "this looks like a header that lacks a bracket", "write it between [ and ]")
	case !strings.Contains(text, "]"):
		mistake, title = mistakeAt(line, "this header is never closed", "add the closing ]"), "Close the header"
	case hasRest:
		mistake = mistakeAt(rest, "unexpected text after the header", "start a new line, or a comment with #")
	case isPlain:
		mistake = mistakeAt(line, "the brackets of this header do not match", "write as many ] as [")
	default:
		mistake = mistakeAt(line, "a part of this header is empty, or has characters that need quotes",
			"use only A-Z, a-z, 0-9, - and _ between the dots, or put the name in quotes")
	}
	if isPlain && !hasRest {
		mistake.Fixes = e.repair(title, diag.Preferred, e.bracketEdits(header)...)
	}
	return mistake, true
}

// bracketEdits gives a recovered header the brackets that it should have.
func (e explainer) bracketEdits(header Header) []diag.Edit {
	opener, closer := "[", "]"
	if header.Array {
		opener, closer = "[[", "]]"
	}
	var edits []diag.Edit
	for _, edit := range []diag.Edit{
		replace(header.Range.Start, header.Keys[0].Range.Start, opener),
		replace(header.Keys[len(header.Keys)-1].Range.End, header.Range.End, closer),
	} {
		if strings.TrimSpace(e.Slice(edit.Range)) != edit.Text {
			edits = append(edits, edit)
		}
	}
	return edits
}
