package config

import (
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

const directiveMark = "pin-lsp:"

// The verbs of a directive.
const (
	ScopeVerb  = "scope"
	IgnoreVerb = "ignore"
)

// Directive is a comment such as "# pin-lsp: scope=global" or "# pin-lsp: ignore CODE".
type Directive struct {
	// At runs from the mark to the end of the comment.
	At        diag.Range
	Verb      string
	Arguments []string
}

// Scope is the scope that the directive validly tells, or "".
func (d Directive) Scope() schema.Scope {
	if d.Verb == ScopeVerb && len(d.Arguments) > 0 && slices.Contains(schema.Scopes, schema.Scope(d.Arguments[0])) {
		return schema.Scope(d.Arguments[0])
	}
	return ""
}

// silence is a code that is not reported on the line that starts at an offset.
type silence struct {
	line int
	code diag.Code
}

func (f *File) readDirectives() {
	for _, comment := range f.Tree.Comments {
		before, after, found := strings.Cut(f.Tree.Slice(comment), directiveMark)
		if !found || !strings.HasSuffix(strings.TrimSpace(before), "#") {
			continue
		}
		directive := Directive{At: diag.Range{Start: comment.Start + len(before), End: comment.End}}
		if words := strings.FieldsFunc(after, func(r rune) bool { return strings.ContainsRune(" \t,=", r) }); len(words) > 0 {
			directive.Verb, directive.Arguments = words[0], words[1:]
		}
		f.Directives = append(f.Directives, directive)
		if directive.Verb != IgnoreVerb {
			continue
		}
		if f.silenced == nil {
			f.silenced = map[silence]bool{}
		}
		for _, code := range directive.Arguments {
			f.silenced[silence{f.Tree.LineStart(comment.Start), diag.Code(code)}] = true
			f.silenced[silence{f.Tree.NextLine(comment.Start), diag.Code(code)}] = true
		}
	}
}

// DeclareScope returns the edits that add, or rewrite, the comment that tells the file's scope.
func (f *File) DeclareScope(scope schema.Scope) []diag.Edit {
	text := directiveMark + " " + ScopeVerb + "=" + string(scope)
	for _, directive := range f.Directives {
		if directive.Verb == ScopeVerb {
			return []diag.Edit{{Range: directive.At, Text: text}}
		}
	}
	start := len(f.Tree.Text) - len(strings.TrimPrefix(f.Tree.Text, syntax.BOM))
	return []diag.Edit{syntax.Insert(start, "# "+text+f.Tree.Newline())}
}
