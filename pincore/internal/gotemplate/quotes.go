package gotemplate

import (
	"slices"
	"strings"
	"text/template/parse"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// An output is unknown, but often enough is known of it, or of the text beside it, to say that no rendering is TOML:
// a value has no quotes, or has two pairs.

// form is what is known of the text that an Output writes.
type form uint8

const (
	anyText form = iota
	// bareText is a path or a name, which is no TOML value.
	bareText
	doubleQuoted
	singleQuoted
	// wholePart is another template or file, which may have many lines.
	wholePart
)

// textFacts are those of chezmoi's facts about a machine that are never a number or a boolean.
var textFacts = []string{
	"arch", "cacheDir", "configFile", "destDir", "executable", "fqdnHostname", "homeDir", "hostname", "os",
	"sourceDir", "sourceFile", "targetFile", "username", "workingTree",
}

// formOf looks at the last command of a pipeline.
func formOf(command *parse.CommandNode) form {
	first := command.Args[0].String()
	fact, isFact := strings.CutPrefix(strings.TrimPrefix(first, "$"), ".chezmoi.")
	switch {
	case first == "quote", first == "printf" && len(command.Args) > 1 && command.Args[1].String() == `"%q"`:
		return doubleQuoted
	case first == "squote":
		return singleQuoted
	case first == "joinPath", first == "lookPath", isFact && slices.Contains(textFacts, fact):
		return bareText
	case first == "include", first == "includeTemplate":
		return wholePart
	}
	return anyText
}

// inBareValues holds each character that a number or a date may have.
const inBareValues = "0123456789abcdefABCDEFoxTZ_.:+- \t"

// checkBareValues looks at the unquoted parts of a statement that does not parse.
func (r *rendering) checkBareValues(statement diag.Range, unquoted []diag.Range) {
	const separators = "=,[]{}\r\n"
	equals := strings.IndexByte(r.text[statement.Start:statement.End], '=')
	if equals < 0 || r.text[statement.Start] == '[' {
		return
	}
	for _, part := range unquoted {
		for start := max(part.Start, statement.Start+equals+1); start < part.End; {
			end := part.End
			if length := strings.IndexAny(r.text[start:end], separators); length >= 0 {
				end = start + length
			}
			isAfterString := start == part.Start
			isKeyOrBeforeString := end < statement.End && strings.IndexByte(`="'`, r.text[end]) >= 0
			if word := strings.TrimSpace(r.text[start:end]); word != "" && !isAfterString && !isKeyOrBeforeString {
				first := start + strings.Index(r.text[start:end], word)
				r.checkBareValue(diag.Range{Start: first, End: first + len(word)})
			}
			start = end + 1
		}
	}
}

// checkBareValue reports a value without quotes that holds an output, and is text whatever that writes.
func (r *rendering) checkBareValue(at diag.Range) {
	segments := r.segmentsIn(at)
	first, last := segments[0], segments[len(segments)-1]
	isText := strings.Trim(r.text[at.Start:at.End], inBareValues) != ""
	isText = isText || slices.ContainsFunc(segments, func(s segment) bool { return s.form == bareText })
	// One output at both ends may be a quote.
	isEnclosed := len(segments) > 1 && first.form == anyText && first.origin == fromOutput &&
		r.text[first.Start:first.End] == r.text[last.Start:last.End]
	hasPart := slices.ContainsFunc(segments, func(s segment) bool { return s.form == wholePart })
	if !isText || isEnclosed || hasPart || !r.holds(at, fromOutput) {
		return
	}
	source := r.sourceOf(at)
	d := diag.Diagnostic{
		Code: diag.TemplateQuotes, Range: source,
		Message: "this value is text with no quotes around it, so no rendering is TOML",
		Help:    "put all of it between one pair of quotes",
	}
	isOdd := func(s segment) bool { return s.form > bareText || s.branch != first.branch }
	if !slices.ContainsFunc(segments, isOdd) && !strings.Contains(r.text[at.Start:at.End], `\`) {
		edits := []diag.Edit{syntax.Insert(source.Start, `"`), syntax.Insert(source.End, `"`)}
		d.Fixes = []diag.Fix{{Title: "Put it in quotes", Confidence: diag.Preferred, Edits: edits}}
	}
	r.mistakes = append(r.mistakes, d)
}

// checkQuotedTwice reports an output that writes the same quotes as those of the one-line string that it is in.
func (r *rendering) checkQuotedTwice(at diag.Range) {
	quote, clashing := r.text[at.Start:at.Start+1], doubleQuoted
	if quote == "'" {
		clashing = singleQuoted
	}
	segments := r.segmentsIn(at)
	i := slices.IndexFunc(segments, func(s segment) bool { return s.form == clashing })
	if i < 0 || strings.HasPrefix(r.text[at.Start:], quote+quote+quote) {
		return
	}
	action := segments[i]
	d := diag.Diagnostic{
		Code: diag.TemplateQuotes, Range: action.source,
		Message: "this action writes quotes of its own inside a string, so no rendering is TOML",
		Help:    "remove the quotes around it, or the function that adds them",
	}
	if action.Start == at.Start+1 && action.End == at.End-1 {
		opener := r.sourceOf(diag.Range{Start: at.Start, End: action.Start})
		closer := r.sourceOf(diag.Range{Start: action.End, End: at.End})
		isAlone := opener.End == action.source.Start && closer.Start == action.source.End
		if edits := []diag.Edit{{Range: opener}, {Range: closer}}; isAlone {
			d.Fixes = []diag.Fix{{Title: "Remove the outer quotes", Confidence: diag.Certain, Edits: edits}}
		}
	} else if edit, found := r.withoutLastCommand(action.source); found {
		d.Fixes = []diag.Fix{{Title: "Remove the inner quotes", Confidence: diag.Preferred, Edits: []diag.Edit{edit}}}
	}
	r.mistakes = append(r.mistakes, d)
}

// withoutLastCommand removes the "| quote" or "| squote" that ends an action.
func (t *Template) withoutLastCommand(action diag.Range) (edit diag.Edit, found bool) {
	code := strings.TrimRight(strings.TrimSuffix(t.slice(action), t.delimiters.right), space+"-")
	pipe := strings.LastIndexByte(code, '|')
	if pipe < 0 || !slices.Contains([]string{"quote", "squote"}, strings.TrimSpace(code[pipe+1:])) {
		return edit, false
	}
	start := action.Start + len(strings.TrimRight(code[:pipe], space))
	return diag.Edit{Range: diag.Range{Start: start, End: action.Start + len(code)}}, true
}
