package syntax

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

// explainer describes one syntax error. Each of its methods that returns a diagnostic knows one kind of mistake.
type explainer struct {
	*parser
	broken brokenText
	cause  failure
}

// explain puts a parser failure in an operator's words. No message repeats the text at
// fault, since a broken line may hold a secret.
func (p *parser) explain(broken brokenText, cause failure) diag.Diagnostic {
	if len(p.Errors) >= MaxDiagnostics {
		return diag.Diagnostic{Range: broken.Range}
	}
	e := explainer{p, broken, cause}
	for _, recognise := range [...]func() (diag.Diagnostic, bool){
		e.foreignCharacter, e.unclosedString, e.unclosedBracket, e.brokenHeader,
		e.brokenKey, e.badEscape, e.missingComma, e.foreignPunctuation, e.brokenValue,
	} {
		if mistake, ok := recognise(); ok {
			return mistake
		}
	}
	if strings.HasPrefix(cause.reason, "expected newline") {
		return mistakeAt(e.restOfLine(cause.offset), "unexpected text after the value",
			"put each key on a line of its own, and start a comment with #")
	}
	return mistakeAt(e.failedCharacter(), "not valid TOML: "+cause.reason, "")
}

func mistakeAt(at diag.Range, message, help string) diag.Diagnostic {
	return diag.Diagnostic{Range: at, Message: message, Help: help}
}

// failedCharacter is the character at which the parser stopped.
func (e explainer) failedCharacter() diag.Range {
	start := min(e.cause.offset, e.broken.End)
	for start > e.broken.Start && !utf8.RuneStart(e.at(start)) && utf8.ValidString(e.Slice(e.broken.Range)) {
		start--
	}
	_, size := utf8.DecodeRuneInString(e.Text[start:])
	return diag.Range{Start: start, End: min(start+size, e.LineEnd(start))}
}

// restOfLine runs from start to any comment, without the space before it.
func (e explainer) restOfLine(start int) diag.Range {
	start = min(start, e.broken.End)
	end := min(e.LineEnd(start), e.broken.End)
	if comments := e.CommentsIn(diag.Range{Start: start, End: end}); len(comments) > 0 {
		end = comments[0].Start
	}
	return diag.Range{Start: start, End: max(start, e.skipSpaceBack(end))}
}

// repair offers edits to the broken text, provided that it then parses.
func (e explainer) repair(title string, confidence diag.Confidence, edits ...diag.Edit) []diag.Fix {
	base := e.broken.Start
	local := make([]diag.Edit, len(edits))
	for i, edit := range edits {
		if edit.Range.Start < base || edit.Range.End > e.broken.End {
			return nil
		}
		local[i] = diag.Edit{Range: edit.Range.Shifted(-base), Text: edit.Text}
	}
	if !Parses(diag.Apply(e.Slice(e.broken.Range), local)) {
		return nil
	}
	return []diag.Fix{{Title: title, Confidence: confidence, Edits: edits}}
}

// preferredIf is the confidence of a fix that may change the meaning unless the condition holds.
func preferredIf(keepsMeaning bool) diag.Confidence {
	if keepsMeaning {
		return diag.Preferred
	}
	return diag.Optional
}

func isInvisible(r rune) bool {
	return r >= utf8.RuneSelf && (unicode.IsSpace(r) || unicode.Is(unicode.Cf, r))
}

func (e explainer) foreignCharacter() (mistake diag.Diagnostic, ok bool) {
	at := e.failedCharacter()
	switch r, size := utf8.DecodeRuneInString(e.Slice(at)); {
	case size == 0 || e.cause.offset >= e.broken.End:
		return mistake, false
	case r == utf8.RuneError && size == 1:
		mistake = mistakeAt(at, "this byte is not UTF-8, the only encoding that TOML allows",
			"save the file again as UTF-8")
	case r == '\r':
		mistake = mistakeAt(at, "a carriage return alone does not end a line in TOML",
			"save the file with LF or CRLF line ends")
	case r < ' ' && r != '\t' || r == 0x7f:
		mistake = mistakeAt(at, fmt.Sprintf("the control character %U is not allowed here", r),
			`remove it, or write it as a \u escape in double quotes`)
	case strings.ContainsRune(curlyDouble+curlySingle, r):
		mistake = mistakeAt(at, "TOML does not take typographic quotes", `use straight ones (")`)
		mistake.Fixes = e.straightenQuotes(at.Start)
	case isInvisible(r):
		mistake = mistakeAt(at, fmt.Sprintf("the invisible character %U is not white space to TOML", r),
			"remove it, or type a plain space")
		mistake.Fixes = e.repair("Replace it with a plain space", diag.Preferred, diag.Edit{Range: at, Text: " "})
	default:
		return mistake, false
	}
	return mistake, true
}

func (e explainer) unclosedBracket() (diag.Diagnostic, bool) {
	open := e.broken.unclosed
	if open < 0 || isQuote(e.at(open)) {
		return diag.Diagnostic{}, false
	}
	what, closer := "array", "]"
	if e.at(open) == '{' {
		what, closer = "inline table", "}"
	}
	end := e.restOfLine(max(open, e.LineStart(e.broken.End))).End
	gap := e.Text[open+1 : e.skipSpace(open+1)]
	mistake := mistakeAt(e.restOfLine(open), "this "+what+" is never closed", "add the closing "+closer)
	mistake.Fixes = e.repair("Close the "+what, diag.Preferred, Insert(end, gap+closer))
	return mistake, true
}

// declaringWords start an assignment in other languages, and are no part of the name.
var declaringWords = []string{"export", "set", "let", "var", "const", "local"}

func (e explainer) brokenKey() (mistake diag.Diagnostic, ok bool) {
	start := e.broken.Start
	if e.valueStart(start) >= 0 {
		return mistake, false
	}
	line, end := e.restOfLine(start), e.keyEnd(start)
	keyEnd := e.skipSpaceBack(end)
	switch text := e.Slice(line); {
	case strings.HasPrefix(text, "//"), strings.HasPrefix(text, ";"):
		marker := len(text) - len(strings.TrimLeft(text, "/;"))
		mistake = e.foreignComment(diag.Range{Start: start, End: start + marker})
	case end > start && e.at(end) == ':':
		mistake = mistakeAt(diag.Range{Start: end, End: end + 1},
			"TOML puts = between a key and its value, not a colon", "write key = value")
		mistake.Fixes = e.repair("Replace the colon with =", diag.Preferred, replace(keyEnd, end+1, " ="))
	case strings.Contains(text, "="):
		mistake = mistakeAt(line, "this key is empty, or has characters that need quotes",
			"use only A-Z, a-z, 0-9, - and _ in a key")
		if IsBare(e.at(end)) && end > start && !slices.Contains(declaringWords, e.Text[start:keyEnd]) {
			mistake.Fixes = e.repair("Join the words with _", diag.Preferred, replace(keyEnd, end, "_"))
		}
	default:
		mistake = mistakeAt(line, "this line is neither a key with a value nor a header",
			"write key = value, or start a comment with #")
	}
	return mistake, true
}

func (e explainer) foreignComment(marker diag.Range) diag.Diagnostic {
	mistake := mistakeAt(marker, "this is not how a TOML comment starts", "start it with #")
	mistake.Fixes = e.repair("Start the comment with #", diag.Preferred, diag.Edit{Range: marker, Text: "#"})
	return mistake
}
