package config

import (
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/load"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// DeclareScope returns the edits that add, or rewrite, the comment that tells the file's scope.
func (f *File) DeclareScope(scope schema.Scope) []diag.Edit {
	text := load.DirectiveMark + " " + load.ScopeVerb + "=" + string(scope)
	for _, directive := range f.Directives {
		if directive.Verb == load.ScopeVerb {
			edits, _ := f.GuardEach(diag.Edit{Range: directive.At, Text: text})
			return edits
		}
	}
	return f.addComment(text)
}

// SwitchOff returns the edits that add the comment which marks the file as another tool's.
func (f *File) SwitchOff() []diag.Edit { return f.addComment(load.DirectiveMark + " " + load.OffVerb) }

func (f *File) addComment(text string) []diag.Edit {
	start := len(f.Tree.Text) - len(strings.TrimPrefix(f.Tree.Text, syntax.BOM))
	line := "# " + text + f.Tree.Newline()
	edits, err := f.GuardEach(syntax.Insert(start, line))
	if err != nil {
		// A trim mark at the top of the template would join the comment to the next line.
		atEnd := syntax.Insert(len(f.Tree.Text), f.Tree.Newline()+line)
		edits, _ = f.GuardEach(atEnd)
	}
	return edits
}
