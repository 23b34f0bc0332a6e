package gotemplate

import (
	"fmt"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// Condition identifies a branch by what must hold for it to be rendered, so that it can be found
// again in another version of the template. It is empty for text that is always rendered.
func (t *Template) Condition(b syntax.Branch) string {
	var condition strings.Builder
	for ; b != syntax.Always; b = t.Parent(b) {
		fmt.Fprintf(&condition, "%s=%t;", t.branches[b].condition, t.branches[b].outcome)
	}
	return condition.String()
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
