package format

import (
	"errors"
	"slices"
	"sort"
	"strings"
	"unicode"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/gotemplate"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

var errRendering = errors.New("its actions make the white space count, so formatting could change what it renders to")

// template is what the layout must know of a template. Its methods accept nil, which stands for plain TOML.
type template struct {
	// code holds the actions in text order. A definition counts as one, since its text may be used anywhere.
	code []diag.Range
	// statements holds the offsets of the keys and headers that are inside no value.
	statements map[int]bool
}

func newTemplate(tree *syntax.Tree, actions []gotemplate.Action) *template {
	t := &template{statements: map[int]bool{}}
	definitionDepth := 0
	for _, action := range actions {
		if definitionDepth > 0 {
			t.code[len(t.code)-1].End = action.End
		} else {
			t.code = append(t.code, action.Range)
		}
		switch {
		case action.Kind == gotemplate.Open && (definitionDepth > 0 || isDefinition(tree.Slice(action.Range))):
			definitionDepth++
		case action.Kind == gotemplate.End && definitionDepth > 0:
			definitionDepth--
		}
	}
	for _, header := range tree.Headers {
		t.statements[header.Range.Start] = true
	}
	tree.Root.Walk(func(node *syntax.Node) bool {
		if node.Form == syntax.Literal && node.KeyRange.End > 0 {
			t.statements[node.Start] = true
		}
		return node.Form != syntax.Literal
	})
	return t
}

func isDefinition(action string) bool {
	keyword := strings.TrimLeftFunc(action, func(r rune) bool { return !unicode.IsLetter(r) })
	return strings.HasPrefix(keyword, "define") || strings.HasPrefix(keyword, "block")
}

// tokens cuts the text so that no action, and no string of any branch, is split.
func (t *template) tokens(tree *syntax.Tree) []syntax.Token {
	if t == nil {
		return tree.Tokens()
	}
	whole := slices.Clone(t.code)
	tree.Root.Walk(func(node *syntax.Node) bool {
		if node.Kind == syntax.String || node.Kind == syntax.Unknown {
			whole = append(whole, node.Range)
		}
		return true
	})
	masked := []byte(tree.Text)
	for _, r := range whole {
		for i := r.Start; i < r.End; i++ {
			masked[i] = '_'
		}
	}
	return syntax.NewTree(string(masked)).Tokens()
}

// isCode reports whether the byte at offset belongs to an action.
func (t *template) isCode(offset int) bool {
	if t == nil {
		return false
	}
	i := sort.Search(len(t.code), func(i int) bool { return t.code[i].End > offset })
	return i < len(t.code) && t.code[i].Start <= offset
}

// startsStatement tells where all brackets are closed. Counting them does not, since each branch may open its own.
func (t *template) startsStatement(offset int) bool { return t != nil && t.statements[offset] }

// sameValues reports whether two readings have the same keys and values, in the same branches.
func sameValues(a, b *syntax.Node) bool {
	for ; a != nil && b != nil; a, b = a.Next, b.Next {
		hasText := a.Kind != syntax.Unknown
		if a.Key != b.Key || a.Kind != b.Kind || a.Branch != b.Branch || hasText && a.Text != b.Text ||
			!sameValues(a.First, b.First) {
			return false
		}
	}
	return a == b
}
