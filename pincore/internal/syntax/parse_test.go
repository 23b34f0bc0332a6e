package syntax

import (
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

var samples = []string{
	"", "a = 1", "a.b = 'x'\r\n[c]\r\n\"d e\" = [1, [2], {f = true}] # g\r\n",
	"[[a]]\nb = 1\n[a.c]\n[[a]]\nb = 2\n", "[a.b]\n[a]\nc = 1e3\n",
	"a = {\n  b = \"\\u00e9\\x41\", # c\n}\n", "a = \"\"\"\nb \\\n  c\"\"\"\"\n",
	"a = 2027-01-02T03:04Z\nb = 07:30\nc = -nan\nd = 0x1F\n",
	"a = 0.", "a = [1,\nb = 2", "a = {b = , c = 1}", "[a\nb = 1", "a = 1\na = 2", "[a]\n[a]", "a.b = 1\n[a]",
	"a = []\n[[a]]", "a = {}\n[a.b]", "a = 2027-02-30", "a = 9223372036854775808", "a = \"\xff\"", "# \x01\na = 1",
	"a = \"\"\"x\nb = \"\"\"\ny\n\"\"\"", "[a.b]\n[a]\nb.c = 1", "a.'b']] c\nd = “e”\n[[f]\ng = h\\i#j",
}

// FuzzParse holds the tree against go-toml's own decoder, and its ranges against the text.
func FuzzParse(f *testing.F) {
	for _, sample := range samples {
		f.Add(sample)
	}
	f.Fuzz(func(t *testing.T, text string) {
		tree := Parse(text)
		if tree.Refused {
			return
		}
		err := toml.Unmarshal([]byte(strings.TrimPrefix(text, BOM)), new(map[string]any))
		if (err == nil) != (len(tree.Errors) == 0) {
			t.Fatalf("go-toml says %v, the tree %+v", err, tree.Errors)
		}
		for _, mistake := range tree.Errors {
			tree.Slice(mistake.Range)
			for _, fix := range mistake.Fixes {
				diag.Apply(text, fix.Edits)
			}
		}
		tree.Root.Walk(func(node *Node) bool {
			written := tree.Slice(node.Range)
			if err == nil && node.Form == Literal {
				again := Parse("a = " + written).Lookup("a")
				if again == nil || again.Kind != node.Kind || again.Text != node.Text {
					t.Fatalf("the range of %+v holds %q", node, written)
				}
				after := Parse(diag.Apply(text, tree.Remove(node)))
				if len(after.Errors) > 0 || len(after.Comments) != len(tree.Comments) {
					t.Fatalf("removing %q leaves %q", written, after.Text)
				}
			}
			return len(text) < 1000
		})
	})
}

func TestLocatorSeesThroughEscapes(t *testing.T) {
	for _, literal := range []string{
		`"mark"`, `'\n mark'`, `"\t\u00e9\x41\U0001F680🚀 mark"`,
		"\"\"\"\r\n\\\r\n  a\r\nmark\"\"\"", "'''\nmark'''",
	} {
		tree := Parse("a = " + literal)
		node := tree.Lookup("a")
		start := strings.Index(node.Text, "mark")
		if got := tree.Slice(tree.Locate(node).Range(start, start+len("mark"))); got != "mark" {
			t.Errorf("%s: got %q", literal, got)
		}
	}
}

func TestOtherEncodingsAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		"\xff\xfea\x00": "UTF-16", "a\x00=\x001\x00": "UTF-16", "a = \"caf\xe9\"": "not UTF-8",
		"a = 1\rb = 2\r": "carriage return",
	} {
		if mistakes := Parse(text).Errors; len(mistakes) != 1 || !strings.Contains(mistakes[0].Message, want) {
			t.Errorf("%q: got %+v", text, mistakes)
		}
	}
}
