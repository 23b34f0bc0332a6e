package syntax_test

import (
	"testing"

	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// FuzzCursor scans at every offset of any bytes. Where they are TOML, the scan must agree with the parser.
func FuzzCursor(f *testing.F) {
	for _, seed := range []string{
		"a.'b' = \"c\\u00e9\" # d\r\n[e.f]\ng = [1, [true], {h.i = 'j'}]",
		"a = [ # b\n  \"c\",\n]\nd = {\n  e = '''\nf''''',\n}",
		"\ufeff[[a\nb = [\"c, \"d\"\ne = { f = \"g }\nh.",
		"a = \"\"\"b\n\xff = [[{,=}\n\n",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if len(text) > 512 {
			t.Skip("every offset of it would take too long")
		}
		tree := syntax.Parse(text)
		for offset := -1; offset <= len(text)+1; offset++ {
			cursor := tree.CursorAt(offset)
			if cursor.Place == syntax.Nowhere {
				continue
			}
			inside := cursor.Inside()
			if !cursor.Range.Contains(offset) || cursor.Range.End > len(text) || inside.Start > inside.End {
				t.Fatalf("at %d of %q the word is %+v", offset, text, cursor.Word)
			}
		}
		tree.Root.Walk(func(node *syntax.Node) bool {
			if len(tree.Errors) > 0 || node.Kind != syntax.String {
				return true
			}
			cursor := tree.CursorAt(node.Range.Start + 1)
			sameWord := cursor.Range == node.Range && tree.Content(cursor.Word) == node.Text
			if cursor.Place != syntax.InValue || !sameWord || cursor.Repairs != nil ||
				node.Parent.Kind == syntax.Table && cursor.Path[len(cursor.Path)-1].Name != node.Key {
				t.Fatalf("in %q, %+v is scanned as %+v", text, node, cursor)
			}
			return true
		})
	})
}
