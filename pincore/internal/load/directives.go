package load

import (
	"slices"
	"sort"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
)

// DirectiveMark starts a directive.
const DirectiveMark = "pin-lsp:"

// The verbs of a directive.
const (
	ScopeVerb  = "scope"
	IgnoreVerb = "ignore"
	OffVerb    = "off"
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

// IsSilenced reports whether an ignore comment for the code stands on the line of offset, or the one above.
func (f *File) IsSilenced(code diag.Code, offset int) bool {
	spans := f.silenced[code]
	after := sort.Search(len(spans), func(i int) bool { return spans[i].Start > offset })
	return after > 0 && spans[after-1].Contains(offset)
}

func (f *File) readDirectives() {
	for _, comment := range f.Tree.Comments {
		before, after, found := strings.Cut(f.Tree.Slice(comment), DirectiveMark)
		leads := strings.HasSuffix(strings.TrimSpace(before), "#")
		if !found || !leads && !strings.HasPrefix(strings.TrimSpace(after), IgnoreVerb) {
			continue
		}
		directive := Directive{At: diag.Range{Start: comment.Start + len(before), End: comment.End}}
		words := strings.FieldsFunc(after, func(r rune) bool { return strings.ContainsRune(" \t,=", r) })
		if len(words) > 0 {
			directive.Verb, directive.Arguments = words[0], words[1:]
		}
		f.Directives = append(f.Directives, directive)
		if directive.Verb != IgnoreVerb {
			continue
		}
		if f.silenced == nil {
			f.silenced = map[diag.Code][]diag.Range{}
		}
		lines := diag.Range{Start: f.Tree.LineStart(comment.Start), End: f.Tree.LineEnd(f.Tree.NextLine(comment.Start))}
		for _, word := range directive.Arguments {
			if code := diag.Code(word); code.Ignorable() == nil {
				f.silenced[code] = append(f.silenced[code], lines)
			}
		}
	}
}

func (d Directive) namesMainScope() bool { return d.Scope() != "" && d.Scope() != schema.DropIn }
