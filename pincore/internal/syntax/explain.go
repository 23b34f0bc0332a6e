package syntax

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

// explain puts a parser failure in an operator's words. No message repeats the text at
// fault, since a broken line may hold a secret.
func (p *parser) explain(spoilt damage, cause failure) diag.Diagnostic {
	if len(p.Errors) >= MaxDiagnostics {
		return diag.Diagnostic{Range: spoilt.Range}
	}
	s := scene{p, spoilt, cause}
	for _, recognise := range [...]func(scene) (diag.Diagnostic, bool){
		scene.foreignCharacter, scene.unclosedString, scene.unclosedBracket, scene.brokenHeader,
		scene.brokenKey, scene.badEscape, scene.missingComma, scene.strayMark, scene.brokenValue,
	} {
		if mistake, ok := recognise(s); ok {
			return mistake
		}
	}
	if strings.HasPrefix(cause.reason, "expected newline") {
		return diag.Diagnostic{Range: s.restOfLine(cause.offset), Message: "unexpected text after the value", Help: "put each key on a line of its own, and start a comment with #"}
	}
	return diag.Diagnostic{Range: s.culprit(), Message: "not valid TOML: " + cause.reason}
}

// scene is one mistake, with what is known of it.
type scene struct {
	*parser
	spoilt damage
	cause  failure
}

func (s scene) culprit() diag.Range {
	start := min(s.cause.offset, s.spoilt.End)
	for start > s.spoilt.Start && !utf8.RuneStart(s.at(start)) && utf8.ValidString(s.Slice(s.spoilt.Range)) {
		start--
	}
	_, size := utf8.DecodeRuneInString(s.Text[start:])
	return diag.Range{Start: start, End: min(start+size, s.LineEnd(start))}
}

// restOfLine runs from start to any comment, without the space before it.
func (s scene) restOfLine(start int) diag.Range {
	start = min(start, s.spoilt.End)
	end := min(s.LineEnd(start), s.spoilt.End)
	if comments := s.CommentsIn(diag.Range{Start: start, End: end}); len(comments) > 0 {
		end = comments[0].Start
	}
	return diag.Range{Start: start, End: max(start, s.skipSpaceBack(end))}
}

// repair offers edits to the damaged text, provided that it then parses.
func (s scene) repair(title string, edits ...diag.Edit) []diag.Fix {
	local := make([]diag.Edit, len(edits))
	for i, edit := range edits {
		if edit.Range.Start < s.spoilt.Start || edit.Range.End > s.spoilt.End {
			return nil
		}
		local[i] = diag.Edit{Range: diag.Range{Start: edit.Range.Start - s.spoilt.Start, End: edit.Range.End - s.spoilt.Start}, Text: edit.Text}
	}
	if !parses(diag.Apply(s.Slice(s.spoilt.Range), local)) {
		return nil
	}
	return []diag.Fix{{Title: title, Confidence: diag.Preferred, Edits: edits}}
}

// replaceRunes edits each character from the culprit on for which swap has a replacement.
func (s scene) replaceRunes(swap func(rune) (string, bool)) []diag.Edit {
	var edits []diag.Edit
	rest := s.restOfLine(s.culprit().Start)
	for i, r := range s.Slice(rest) {
		if text, ok := swap(r); ok {
			edits = append(edits, diag.Edit{Range: diag.Range{Start: rest.Start + i, End: rest.Start + i + utf8.RuneLen(r)}, Text: text})
		}
	}
	return edits
}

func isInvisible(r rune) bool {
	return r >= utf8.RuneSelf && (unicode.IsSpace(r) || unicode.Is(unicode.Cf, r))
}

func straightQuote(r rune) (string, bool) {
	if strings.ContainsRune("‘’", r) {
		return "'", true
	}
	return `"`, strings.ContainsRune("“”„«»", r)
}

func (s scene) foreignCharacter() (diag.Diagnostic, bool) {
	mistake := diag.Diagnostic{Range: s.culprit()}
	r, size := utf8.DecodeRuneInString(s.Slice(mistake.Range))
	switch _, curly := straightQuote(r); {
	case size == 0 || s.cause.offset >= s.spoilt.End:
		return mistake, false
	case r == utf8.RuneError && size == 1:
		mistake.Message, mistake.Help = "this byte is not UTF-8, the only encoding that TOML allows", "save the file again as UTF-8"
	case r == '\r':
		mistake.Message, mistake.Help = "a carriage return alone does not end a line in TOML", "save the file with LF or CRLF line ends"
	case r < ' ' && r != '\t' || r == 0x7f:
		mistake.Message, mistake.Help = fmt.Sprintf("the control character %U is not allowed here", r), `remove it, or write it as a \u escape in double quotes`
	case curly:
		mistake.Message, mistake.Help = "TOML does not take typographic quotes", `use straight ones (")`
		mistake.Fixes = s.repair("Use straight quotes", s.replaceRunes(straightQuote)...)
	case isInvisible(r):
		mistake.Message, mistake.Help = fmt.Sprintf("the invisible character %U is not white space to TOML", r), "remove it, or type a plain space"
		mistake.Fixes = s.repair("Replace it with a plain space", diag.Edit{Range: mistake.Range, Text: " "})
	default:
		return mistake, false
	}
	return mistake, true
}

func (s scene) unclosedString() (diag.Diagnostic, bool) {
	open := s.spoilt.unclosed
	if !isQuote(s.at(open)) || s.cause.offset < open {
		return diag.Diagnostic{}, false
	}
	line := diag.Range{Start: open, End: s.skipSpaceBack(s.LineEnd(open))}
	if isMultiline(s.Text[open:]) {
		return diag.Diagnostic{Range: line, Message: "this multi-line string is never closed", Help: "end it with " + s.Text[open:open+3]}, true
	}
	quote := s.Text[open : open+1]
	mistake := diag.Diagnostic{Range: line, Message: "this string is not closed on its line", Help: "add the closing " + quote + `, or use """ for text of several lines`}
	if !strings.Contains(s.Slice(line), "#") {
		mistake.Fixes = s.repair("Close the string", Insert(line.End, quote))
	}
	return mistake, true
}

func (s scene) unclosedBracket() (diag.Diagnostic, bool) {
	open := s.spoilt.unclosed
	if open < 0 || isQuote(s.at(open)) {
		return diag.Diagnostic{}, false
	}
	what, closer := "array", "]"
	if s.at(open) == '{' {
		what, closer = "inline table", "}"
	}
	end, gap := s.restOfLine(max(open, s.LineStart(s.spoilt.End))).End, s.Text[open+1:s.skipSpace(open+1)]
	return diag.Diagnostic{
		Range: s.restOfLine(open), Message: "this " + what + " is never closed", Help: "add the closing " + closer,
		Fixes: s.repair("Close the "+what, Insert(end, gap+closer)),
	}, true
}

func (s scene) brokenHeader() (diag.Diagnostic, bool) {
	if !s.meantAsHeader(s.spoilt.Start) {
		return diag.Diagnostic{}, false
	}
	line := s.restOfLine(s.spoilt.Start)
	mistake := diag.Diagnostic{Range: line}
	switch text := s.Slice(line); {
	case !strings.HasPrefix(text, "["):
		mistake.Message, mistake.Help = "this looks like a header that lacks a bracket", "write it between [ and ]"
	case !strings.Contains(text, "]"):
		mistake.Message, mistake.Help = "this header is never closed", "add the closing ]"
		mistake.Fixes = s.repair("Close the header", Insert(line.End, "]"))
	case strings.HasPrefix(s.cause.reason, "expected newline"):
		mistake.Range = s.restOfLine(s.cause.offset)
		mistake.Message, mistake.Help = "unexpected text after the header", "start a new line, or a comment with #"
	default:
		mistake.Message = "a part of this header is empty, or has characters that need quotes"
		mistake.Help = "use only A-Z, a-z, 0-9, - and _ between the dots, or put the name in quotes"
	}
	return mistake, true
}

func (s scene) brokenKey() (diag.Diagnostic, bool) {
	start := s.spoilt.Start
	if s.valueStart(start) >= 0 {
		return diag.Diagnostic{}, false
	}
	mistake := diag.Diagnostic{Range: s.restOfLine(start)}
	end := s.keyEnd(start)
	switch marker := len(s.Text[start:]) - len(strings.TrimLeft(s.Text[start:], "/;")); {
	case marker > 0:
		mistake = s.foreignComment(diag.Range{Start: start, End: start + marker})
	case end > start && s.at(end) == ':':
		mistake.Range = diag.Range{Start: end, End: end + 1}
		mistake.Message, mistake.Help = "TOML puts = between a key and its value, not a colon", "write key = value"
		mistake.Fixes = s.repair("Replace the colon with =", diag.Edit{Range: diag.Range{Start: s.skipSpaceBack(end), End: end + 1}, Text: " ="})
	case strings.Contains(s.Slice(mistake.Range), "="):
		if IsBare(s.at(end)) && end > start {
			mistake.Fixes = s.repair("Join the words with _", diag.Edit{Range: diag.Range{Start: s.skipSpaceBack(end), End: end}, Text: "_"})
		}
		mistake.Message, mistake.Help = "this key is empty, or has characters that need quotes", "use only A-Z, a-z, 0-9, - and _ in a key"
	default:
		mistake.Message, mistake.Help = "this line is neither a key with a value nor a header", "write key = value, or start a comment with #"
	}
	return mistake, true
}

func (s scene) foreignComment(marker diag.Range) diag.Diagnostic {
	return diag.Diagnostic{
		Range: marker, Message: "this is not how a TOML comment starts", Help: "start it with #",
		Fixes: s.repair("Start the comment with #", diag.Edit{Range: marker, Text: "#"}),
	}
}
