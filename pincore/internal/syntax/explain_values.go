package syntax

import (
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/spell"
)

func (s scene) badEscape() (diag.Diagnostic, bool) {
	if !strings.Contains(s.cause.reason, "escape") {
		return diag.Diagnostic{}, false
	}
	slash := strings.LastIndexByte(s.Text[:s.cause.offset+1], '\\')
	mistake := diag.Diagnostic{
		Range:   diag.Range{Start: slash, End: slash + 1},
		Message: "this backslash starts an escape that TOML does not have", Help: `double it, or use single quotes, which have no escapes`,
	}
	if open := s.valueStart(s.spoilt.Start); s.at(open) == '"' && !isMultiline(s.Text[open:]) {
		if end, closed := s.stringEnd(open); closed {
			mistake.Fixes = s.repair("Use single quotes",
				diag.Edit{Range: diag.Range{Start: open, End: open + 1}, Text: "'"}, diag.Edit{Range: diag.Range{Start: end - 1, End: end}, Text: "'"})
		}
	}
	return mistake, true
}

func (s scene) missingComma() (diag.Diagnostic, bool) {
	inEntry := s.spoilt.End < s.LineEnd(s.spoilt.End) || s.cause.offset > s.LineEnd(s.spoilt.Start)
	if !strings.HasPrefix(s.cause.reason, noComma) && (!inEntry || s.valueStart(s.cause.offset) < 0) {
		return diag.Diagnostic{}, false
	}
	end := s.spoilt.Start + len(strings.TrimRight(s.Text[s.spoilt.Start:s.cause.offset], " \t\r\n"))
	return diag.Diagnostic{
		Range: s.culprit(), Message: "a comma is missing before this", Help: "separate the entries with commas",
		Fixes: s.repair("Add the comma", Insert(end, ",")),
	}, true
}

// strayMark recognises the punctuation of other languages around a sound value.
func (s scene) strayMark() (diag.Diagnostic, bool) {
	at := s.culprit()
	switch rest := s.Slice(s.restOfLine(at.Start)); {
	case strings.HasPrefix(rest, "//") && s.skipSpaceBack(at.Start) < at.Start:
		at.End++
		return s.foreignComment(at), true
	case rest == ",", rest == ";", strings.HasPrefix(rest, "=") && at.Start == s.valueStart(s.spoilt.Start):
		return diag.Diagnostic{
			Range: at, Message: "this " + rest[:1] + " has no place in TOML", Help: "remove it", Fixes: s.repair("Remove the "+rest[:1], diag.Edit{Range: at}),
		}, true
	}
	return diag.Diagnostic{}, false
}

func (s scene) brokenValue() (diag.Diagnostic, bool) {
	value := s.restOfLine(s.valueStart(s.spoilt.Start))
	if s.at(value.Start) == '[' && s.cause.offset > value.Start && IsBare(s.at(s.cause.offset)) {
		value = s.restOfLine(s.cause.offset)
		if length := strings.IndexAny(s.Slice(value), ",]"); length >= 0 {
			value.End = s.skipSpaceBack(value.Start + length)
		}
	}
	text := s.Slice(value)
	switch boolean, isBoolean := spell.Nearest(text, []string{"true", "false"}); {
	case text == "":
		return diag.Diagnostic{Range: s.restOfLine(s.spoilt.Start), Message: "this key has no value", Help: "write one after the =, on the same line"}, true
	case s.cause.offset > value.End || strings.ContainsAny(text[:1], `"'[{`) || strings.Contains(text, " = "):
		return diag.Diagnostic{}, false
	case isBoolean:
		return diag.Diagnostic{
			Range: value, Message: "a boolean is true or false, in lower case", Help: "write " + boolean,
			Fixes: s.repair("Write "+boolean, diag.Edit{Range: value, Text: boolean}),
		}, true
	case strings.Trim(text, "0123456789._+-") == "":
		return diag.Diagnostic{Range: value, Message: "this is not a valid number", Help: "write it as in 12 or 0.5, with no leading zero, or put it in quotes"}, true
	}
	return diag.Diagnostic{
		Range: value, Message: "text needs quotes in TOML", Help: `put it between " and "`,
		Fixes: s.repair("Put the value in quotes", Insert(value.Start, `"`), Insert(value.End, `"`)),
	}, true
}
