package gotemplate

import (
	"slices"
	"strconv"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// code is what the words of an action say of its ties to other text.
type code struct {
	// Text has the same spacing however the action is written. It is "" for a comment.
	Text string
	// Parts holds the names of the defines and files that it may include.
	Parts []string

	// keyword is the first word.
	keyword string
	// uses and gives hold variables, names of defines, and anyData.
	uses, gives []string
}

// anyData is the name of what every action may read, and the changers may change in place.
const anyData = "."

var (
	includers = []string{"template", "block", "include", "includeTemplate"}
	changers  = []string{
		"set", "unset", "merge", "mustMerge", "mergeOverwrite", "mustMergeOverwrite",
		"setValueAtPath", "deleteValueAtPath", "pruneEmptyDicts",
	}
)

func (c code) isJump() bool { return c.keyword == "break" || c.keyword == "continue" }

// ActsElsewhere reports whether the action has an effect outside its own place and its own block.
func (c code) ActsElsewhere() bool { return c.gives != nil || c.isJump() }

func (t *Template) codeOf(action Action) code {
	text, isAction := strings.CutPrefix(t.text[action.Start:action.End], t.delimiters.left)
	text = strings.TrimSuffix(text, t.delimiters.right)
	if action.TrimsBefore {
		text = strings.TrimPrefix(text, "-")
	}
	if action.TrimsAfter {
		text = strings.TrimSuffix(text, "-")
	}
	text = strings.Trim(text, space)
	if !isAction || text == "" || strings.HasPrefix(text, "/*") {
		return code{}
	}
	words := wordsOf(withPlainLineEnds(text))
	c := code{Text: strings.Join(words, ""), keyword: words[0], uses: []string{anyData}}
	includes := slices.ContainsFunc(words, func(word string) bool { return slices.Contains(includers, word) })
	for i, word := range words {
		name, err := strconv.Unquote(word)
		switch {
		case word[0] == '$' && word != "$":
			c.uses = append(c.uses, word)
			if i+1 < len(words) && slices.Contains([]string{":", ":=", "=", ","}, words[i+1]) {
				c.gives = append(c.gives, word)
			}
		case slices.Contains(changers, word) && (i == 0 || words[i-1] != "."):
			c.gives = append(c.gives, anyData)
		case err == nil && c.keyword == "define":
			c.gives = append(c.gives, name)
		case err == nil && includes:
			c.uses, c.Parts = append(c.uses, name), append(c.Parts, name)
		}
	}
	return c
}

// wordsOf cuts code into strings, variables, words and signs. White space is one " ", where it may have a meaning.
func wordsOf(code string) []string {
	const separators = "|:=,"
	var words []string
	for code != "" {
		word, _ := cutWord(code)
		rest := strings.TrimLeft(code, space)
		if rest == "" {
			break
		}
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
		holds := func(word string) bool { return strings.Contains(t.text[action.Start:action.End], word) }
		if slices.ContainsFunc(includers, holds) {
			names = append(names, t.codeOf(action).Parts...)
		}
	}
	return names
}
