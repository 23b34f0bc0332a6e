package gotemplate

import (
	"fmt"
	"slices"
	"sort"
	"strings"
	"unicode"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// Condition identifies a branch by what must hold for it to be rendered, so that it can be found
// again in another version of the template. It is empty for text that is always rendered.
func (t *Template) Condition(b syntax.Branch) string {
	var condition strings.Builder
	for ; b != syntax.Always; b = t.Parent(b) {
		// An identity ends in "@" and a place, which any edit above it changes.
		identity := t.branches[b].condition
		if place := strings.LastIndexByte(identity, '@'); place >= 0 {
			identity = identity[:place]
		}
		fmt.Fprintf(&condition, "%s=%t;", identity, t.branches[b].outcome)
	}
	return condition.String()
}

// Assignments lists, nearest first, the actions before offset on which the variables in some code depend.
func (t *Template) Assignments(code string, offset int) []diag.Range {
	wanted := variablesIn(code)
	if len(wanted) == 0 {
		return nil
	}
	var found []diag.Range
	before := sort.Search(len(t.Actions), func(i int) bool { return t.Actions[i].Start >= offset })
	for i := before - 1; i >= 0 && len(wanted) > 0; i-- {
		action := t.Actions[i]
		if action.Kind != Silent {
			continue
		}
		target, value, _ := strings.Cut(t.text[action.Start:action.End], "=")
		names := variablesIn(target)
		if len(names) != 1 || !slices.Contains(wanted, names[0]) || strings.Contains(target, "/*") {
			continue
		}
		if strings.HasSuffix(target, ":") { // Nothing above a declaration counts.
			wanted = slices.DeleteFunc(wanted, func(name string) bool { return name == names[0] })
		}
		found, wanted = append(found, action.Range), append(wanted, variablesIn(value)...)
	}
	return found
}

func variablesIn(code string) []string {
	isOther := func(r rune) bool { return r != '$' && r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	return slices.DeleteFunc(strings.FieldsFunc(code, isOther), func(word string) bool {
		return word[0] != '$' || word == "$"
	})
}

// UnknownLines lists the actions that stand alone on a line, if the template may write any keys and tables.
func (t *Template) UnknownLines() []diag.Range {
	if t == nil || !t.MayAddTables {
		return nil
	}
	var lines []diag.Range
	for _, action := range t.Actions {
		if action.Kind == Output && t.standsAlone(action) {
			lines = append(lines, action.Range)
		}
	}
	return lines
}
