package syntax

import (
	"strings"
	"unicode/utf8"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

// The typographic quotes that word processors put in place of " and '.
const (
	curlyDouble = "“”„«»"
	curlySingle = "‘’"
)

// straightenQuotes replaces the typographic quotes that open and close strings, from start to the end of the line.
// Those inside a string are part of its value, and stay.
func (e explainer) straightenQuotes(start int) []diag.Fix {
	var edits []diag.Edit
	keepsMeaning := true
	end := min(e.LineEnd(start), e.broken.End)
	for offset := start; offset < end && e.at(offset) != '#'; {
		r, size := utf8.DecodeRuneInString(e.Text[offset:])
		quote, closers := `"`, curlyDouble+`"`
		switch {
		case isQuote(e.at(offset)):
			offset, _ = e.stringEnd(offset)
			continue
		case strings.ContainsRune(curlySingle, r):
			quote, closers = "'", curlySingle+"'"
		case !strings.ContainsRune(curlyDouble, r):
			offset += size
			continue
		}
		closer, found := e.closingQuote(diag.Range{Start: offset + size, End: end}, closers)
		if !found {
			return nil
		}
		// A backslash may be meant as itself, or as the start of an escape.
		if quote == `"` && strings.Contains(e.Text[offset:closer.Start], `\`) {
			quote, keepsMeaning = "'", false
		}
		edits = append(edits, replace(offset, offset+size, quote), diag.Edit{Range: closer, Text: quote})
		offset = closer.End
	}
	return e.repair("Use straight quotes", preferredIf(keepsMeaning), edits...)
}

// closingQuote finds the first of the quotes that stands where a key or a value could end.
func (e explainer) closingQuote(within diag.Range, quotes string) (diag.Range, bool) {
	for i, r := range e.Slice(within) {
		at := diag.Range{Start: within.Start + i, End: within.Start + i + utf8.RuneLen(r)}
		if !strings.ContainsRune(quotes, r) {
			continue
		}
		if next := e.skipSpace(at.End); e.endsLine(next) || strings.IndexByte(",]}=", e.at(next)) >= 0 {
			return at, true
		}
	}
	return diag.Range{}, false
}

func (e explainer) unclosedString() (diag.Diagnostic, bool) {
	open := e.broken.unclosed
	if !isQuote(e.at(open)) || e.cause.offset < open {
		return diag.Diagnostic{}, false
	}
	line := diag.Range{Start: open, End: e.skipSpaceBack(e.LineEnd(open))}
	if isMultiline(e.Text[open:]) {
		return mistakeAt(line, "this multi-line string is never closed", "end it with "+e.Text[open:open+3]), true
	}
	mistake := mistakeAt(line, "this string is not closed on its line",
		"add the closing "+e.Text[open:open+1]+`, or use """ for text of several lines`)
	mistake.Fixes = e.closeString(line)
	return mistake, true
}

// closeString ends the string that starts at line, where it is plain which text belongs to it.
func (e explainer) closeString(line diag.Range) []diag.Fix {
	const title = "Close the string"
	quote, content := e.Text[line.Start:line.Start+1], e.Text[line.Start+1:line.End]
	if isItem := line.Start != e.valueStart(e.broken.Start); isItem {
		content = strings.TrimSuffix(content, ",")
	}
	end := line.Start + 1 + len(content)
	last, size := utf8.DecodeLastRuneInString(content)
	switch {
	case strings.Contains(content, "#"):
		return nil
	case quote == `"` && strings.HasSuffix(content, `\"`):
		// The backslash may end a Windows path, and the quote the string.
		return append(e.singleQuotes(line.Start, end, isWindowsPath(content)),
			e.repair(title, diag.Optional, Insert(end, quote))...)
	case strings.ContainsRune(`"'`+curlyDouble+curlySingle, last) && !hasOpeningQuote(content[:len(content)-size]):
		return e.repair("End the string with "+quote, diag.Preferred, replace(end-size, end, quote))
	}
	gainsEscapes := quote == `"` && isWindowsPath(content)
	return e.repair(title, preferredIf(!gainsEscapes && last != ',' && last != ';'), Insert(end, quote))
}

func hasOpeningQuote(text string) bool {
	return strings.ContainsAny(text, `"'`+curlyDouble+curlySingle)
}

// isWindowsPath recognises text such as C:\dir or .\dir, whose backslashes are plainly not meant as escapes.
func isWindowsPath(text string) bool {
	root, _, found := strings.Cut(text, `\`)
	isRoot := len(root) == len("C:") && root[1] == ':' || root == "." || root == ".." || root == "~"
	return found && isRoot && !strings.Contains(text, `\\`)
}

// singleQuotes changes the quotes of the string from start to end.
func (e explainer) singleQuotes(start, end int, keepsMeaning bool) []diag.Fix {
	return e.repair("Use single quotes", preferredIf(keepsMeaning),
		replace(start, start+1, "'"), replace(end-1, end, "'"))
}

func (e explainer) badEscape() (diag.Diagnostic, bool) {
	if !strings.Contains(e.cause.reason, "escape") {
		return diag.Diagnostic{}, false
	}
	slash := strings.LastIndexByte(e.Text[:e.cause.offset+1], '\\')
	mistake := mistakeAt(diag.Range{Start: slash, End: slash + 1},
		"this backslash starts an escape that TOML does not have",
		"double it, or use single quotes, which have no escapes")
	open := e.valueStart(e.broken.Start)
	if e.at(open) != '"' || isMultiline(e.Text[open:]) {
		return mistake, true
	}
	end, closed := e.stringEnd(open)
	if !closed {
		return mistake, true
	}
	// Single quotes also turn off the escapes that work, which may be meant.
	content := e.Text[open+1 : end-1]
	keepsMeaning := isWindowsPath(content) || !hasCommonEscape(content)
	mistake.Fixes = e.singleQuotes(open, end, keepsMeaning)
	if !keepsMeaning {
		mistake.Fixes = append(mistake.Fixes, e.repair("Double this backslash", diag.Optional, Insert(slash, `\`))...)
	}
	return mistake, true
}

func hasCommonEscape(text string) bool {
	for i := range len(text) - 1 {
		if text[i] == '\\' && strings.IndexByte(`\"ntrux`, text[i+1]) >= 0 {
			return true
		}
	}
	return false
}
