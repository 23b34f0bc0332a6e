package gotemplate

import (
	"slices"
	"strconv"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// anyData is the name of what every action may read, and the changers may change in place.
const anyData = "."

var (
	includers = []string{"template", "block", "include", "includeTemplate"}
	changers  = []string{
		"set", "unset", "merge", "mustMerge", "mergeOverwrite", "mustMergeOverwrite",
		"setValueAtPath", "deleteValueAtPath", "pruneEmptyDicts",
	}
)

func (s Step) isJump() bool { return s.keyword == "break" || s.keyword == "continue" }

// ActsElsewhere reports whether the action has an effect outside its own place and its own block.
func (s Step) ActsElsewhere() bool { return s.gives != nil || s.isJump() }

// stepOf reads what the words of an action say of its ties to other text.
func (t *Template) stepOf(action Action) Step {
	if _, options, isDirective := strings.Cut(t.slice(action.Range), directiveMark); isDirective {
		// This option decides what every action gets for data that is not there.
		if chosen := option(options, "missing-key="); chosen != "" {
			return Step{Action: action, Text: "missing-key=" + chosen, gives: []string{anyData}}
		}
	}
	text := strings.Trim(t.slice(action.code), space)
	if text == "" || strings.HasPrefix(text, "/*") {
		return Step{Action: action}
	}
	words := wordsOf(withPlainLineEnds(text))
	s := Step{Action: action, Text: strings.Join(words, ""), keyword: words[0], uses: []string{anyData}}
	includes := slices.ContainsFunc(words, func(word string) bool { return slices.Contains(includers, word) })
	for i, word := range words {
		name, err := strconv.Unquote(word)
		switch {
		case word[0] == '$' && word != "$":
			s.uses = append(s.uses, word)
			if i+1 < len(words) && slices.Contains([]string{":", ":=", "=", ","}, words[i+1]) {
				s.gives = append(s.gives, word)
			}
		case slices.Contains(changers, word) && (i == 0 || words[i-1] != "."):
			s.gives = append(s.gives, anyData)
		case err == nil && s.keyword == "define":
			s.gives = append(s.gives, name)
		case err == nil && includes:
			s.uses, s.Parts = append(s.uses, name), append(s.Parts, name)
		}
	}
	return s
}

// wordsOf cuts trimmed code into strings, variables, words and signs.
// White space is one " ", where it may have a meaning.
func wordsOf(code string) []string {
	const separators = "|:=,"
	var words []string
	for code != "" {
		word, _ := cutWord(code)
		rest := strings.TrimLeft(code, space)
		if word == "" {
			word = rest[:max(tokenLength(rest), 1)]
		}
		followsSpace := len(rest) < len(code)
		if followsSpace && !strings.Contains(separators, word) && !strings.Contains(separators, words[len(words)-1]) {
			words = append(words, " ")
		}
		words, code = append(words, word), rest[len(word):]
	}
	return words
}

// IncludesOf lists the names of the defines and files that the text of a template may include.
func IncludesOf(text string) []string {
	t := &Template{text: text, branches: []branch{{}}}
	newReader(t, syntax.NewTree(text), nil).read()
	return t.Includes()
}

// Includes lists the names of the defines and files that the template may include.
func (t *Template) Includes() []string {
	var names []string
	for _, action := range t.Actions {
		holds := func(word string) bool { return strings.Contains(t.slice(action.Range), word) }
		if slices.ContainsFunc(includers, holds) {
			names = append(names, t.stepOf(action).Parts...)
		}
	}
	return names
}
