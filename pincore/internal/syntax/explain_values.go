package syntax

import (
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/spell"
)

func (e explainer) missingComma() (diag.Diagnostic, bool) {
	inEntry := e.broken.End < e.LineEnd(e.broken.End) || e.cause.offset > e.LineEnd(e.broken.Start)
	if !strings.HasPrefix(e.cause.reason, noComma) && (!inEntry || e.valueStart(e.cause.offset) < 0) {
		return diag.Diagnostic{}, false
	}
	end := e.broken.Start + len(strings.TrimRight(e.Text[e.broken.Start:e.cause.offset], " \t\r\n"))
	mistake := mistakeAt(e.failedCharacter(), "a comma is missing before this", "separate the entries with commas")
	// Two strings that touch may be meant as one, as in 'it''s'.
	mistake.Fixes = e.repair("Add the comma", preferredIf(end < e.cause.offset), Insert(end, ","))
	return mistake, true
}

// foreignPunctuation recognises the punctuation of other languages around a valid value.
func (e explainer) foreignPunctuation() (diag.Diagnostic, bool) {
	at := e.failedCharacter()
	switch rest := e.Slice(e.restOfLine(at.Start)); {
	case strings.HasPrefix(rest, "//") && e.skipSpaceBack(at.Start) < at.Start:
		at.End++
		return e.foreignComment(at), true
	case rest == ",", rest == ";", strings.HasPrefix(rest, "=") && at.Start == e.valueStart(e.broken.Start):
		mistake := mistakeAt(at, "this "+rest[:1]+" has no place in TOML", "remove it")
		mistake.Fixes = e.repair("Remove the "+rest[:1], diag.Preferred, diag.Edit{Range: at})
		return mistake, true
	}
	return diag.Diagnostic{}, false
}

func (e explainer) brokenValue() (mistake diag.Diagnostic, ok bool) {
	value := e.restOfLine(e.valueStart(e.broken.Start))
	isItem := e.at(value.Start) == '[' && e.cause.offset > value.Start && IsBare(e.at(e.cause.offset))
	if isItem {
		value = e.restOfLine(e.cause.offset)
		if length := strings.IndexAny(e.Slice(value), ",]"); length >= 0 {
			value.End = e.skipSpaceBack(value.Start + length)
		}
	}
	text := e.Slice(value)
	switch boolean, nearBoolean := spell.Nearest(text, []string{"true", "false"}); {
	case text == "":
		mistake = mistakeAt(e.restOfLine(e.broken.Start), "this key has no value",
			"write one after the =, on the same line")
	case e.cause.offset > value.End || strings.ContainsAny(text[:1], `"'[{`) || strings.Contains(text, " = "):
		return mistake, false
	case nearBoolean && usesLettersOf(strings.ToLower(text), boolean):
		mistake = mistakeAt(value, "a boolean is true or false, in lower case", "write "+boolean)
		mistake.Fixes = e.repair("Write "+boolean, diag.Preferred, diag.Edit{Range: value, Text: boolean})
	case strings.Trim(text, "0123456789._+-") == "":
		mistake = mistakeAt(value, "this is not a valid number",
			"write it as in 12 or 0.5, with no leading zero, or put it in quotes")
	default:
		help, fixes := e.quoteValue(value, isItem)
		mistake = mistakeAt(value, "text needs quotes in TOML", help)
		mistake.Fixes = fixes
	}
	return mistake, true
}

// usesLettersOf tells a typo such as "ture" from another word such as "tree".
func usesLettersOf(text, word string) bool {
	for letter := range strings.SplitSeq(text, "") {
		if strings.Count(text, letter) > strings.Count(word, letter) {
			return false
		}
	}
	return strings.HasPrefix(text, word[:1])
}

// notText holds what other formats write for no value, or for the start of a block of text.
var notText = []string{"null", "nil", "none", "undefined", "|", "|-", ">", ">-"}

// quoteValue puts bare text in quotes that keep every character as it is written. Its help names the same quotes.
func (e explainer) quoteValue(value diag.Range, isItem bool) (help string, fixes []diag.Fix) {
	const title = "Put the value in quotes"
	// A # that touches the text is part of it, as in a URL.
	if e.at(value.End) == '#' {
		rest := e.Text[value.End:min(e.LineEnd(value.End), e.broken.End)]
		word, _, _ := strings.Cut(strings.ReplaceAll(rest, "\t", " "), " ")
		value.End += len(word)
	}
	text := e.Slice(value)
	last := text[len(text)-1:]
	if isQuote(last[0]) && strings.Count(text, last) == 1 {
		keepsMeaning := last == "'" || !strings.Contains(text, `\`)
		help = "add the opening " + last
		if !keepsMeaning {
			help = "put it between ' and '"
		}
		return help, e.repair("Add the opening quote", preferredIf(keepsMeaning), Insert(value.Start, last))
	}

	var edits []diag.Edit
	switch {
	case !strings.ContainsAny(text, `\"`):
		help = `put it between " and "`
		edits = []diag.Edit{Insert(value.Start, `"`), Insert(value.End, `"`)}
	case !strings.Contains(text, "'"):
		help = "put it between ' and '"
		edits = []diag.Edit{Insert(value.Start, "'"), Insert(value.End, "'")}
	default:
		help = `put it between " and ", with a \ before each \ and " in it`
		edits = []diag.Edit{{Range: value, Text: Quote(text)}}
	}
	after := e.skipSpace(value.End)
	mayGoOn := e.at(after) == '#' && IsBare(e.at(after+1)) // as in: fix issue #12
	hasForeignSyntax := strings.ContainsAny(last, ",;`\\") || strings.Contains(text, " //")
	mayBeSeveral := isItem && strings.Contains(text, " ")
	isUnclear := mayGoOn || hasForeignSyntax || mayBeSeveral || slices.Contains(notText, strings.ToLower(text))
	return help, e.repair(title, preferredIf(!isUnclear), edits...)
}
