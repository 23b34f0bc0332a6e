package yamlreader

import (
	"fmt"
	"strings"
	"testing"

	"github.com/pin-lsp/pin-lsp/pincore/gateway"
)

func TestAliasesMergesAndRepeatedKeys(t *testing.T) {
	const text = "\ufeffbase: &base {é: 0, a: 1, b: 2}\nmore: &more {a: 3, c: 4}\n" +
		"# note\nitem:\n  b: 5\n  <<: [*base, *more]\n  b: six\n  none: ~\n  list: [*more]\n"
	for _, lineBreak := range []string{"\n", "\r\n", "\r"} {
		text := strings.ReplaceAll(text, "\n", lineBreak)
		root, fault := Read(text)
		if fault != nil {
			t.Fatal(fault)
		}
		var got []string
		for _, entry := range root.Get("item").Mapping() {
			if written := text[entry.Range.Start:entry.Range.End]; written != entry.Key {
				t.Errorf("%s is located at %q", entry.Key, written)
			}
			got = append(got, entry.Key+"="+entry.Value.Scalar())
		}
		if fmt.Sprint(got) != "[b=six none= list= é=0 a=1 c=4]" ||
			root.Get("item", "list").Items[0] != root.Get("more") {
			t.Errorf("got %v", got)
		}
	}
}

func TestLaterMergeKeyWins(t *testing.T) {
	root, _ := Read("one: &one {a: 1}\ntwo: &two {a: 2}\nitem:\n  <<: *one\n  <<: *two\n")
	if got := root.Get("item", "a").Scalar(); got != "2" {
		t.Errorf("got %q", got)
	}
}

func TestQuotedScalars(t *testing.T) {
	for text, want := range map[string]bool{`no`: false, `!!bool "no"`: false, `"no"`: true, `!!str no`: true} {
		if root, _ := Read(text); root.Quoted != want {
			t.Errorf("%s: Quoted is %t", text, root.Quoted)
		}
	}
}

func TestRefusals(t *testing.T) {
	var doubling strings.Builder
	doubling.WriteString("a0: &a0 [x, x]\n")
	for i := 1; i < 80; i++ {
		fmt.Fprintf(&doubling, "a%d: &a%[1]d {<<: *a%d, b: *a%[2]d}\n", i, i-1)
	}
	longRepeats := "a: &a " + strings.Repeat("x", 100_000) + "\nb: [" + strings.Repeat("*a,", 1000) + "]"
	for text, want := range map[string]string{
		longRepeats:                    "aliases expanded",
		"a: !ENV hunter2":              "tag",
		doubling.String():              "aliases expanded",
		"a: &a [*a]":                   "aliases expanded",
		strings.Repeat("#", maxSize+1): "1 MiB",
		strings.Repeat("[", 100_000):   "nested too deeply",
		strings.Repeat("- ", 100_000):  "nested too deeply",
		"a: [":                         "not valid YAML",
		"api_key: *hunter2":            "not valid YAML",
		"a: 1\n---\nb: 2":              "more than one",
		"\xff\xfea\x00":                "UTF-8",
	} {
		root, fault := Read(text)
		if root != nil || fault == nil || !strings.Contains(fault.Reason, want) ||
			strings.Contains(fault.Reason, "hunter") {
			t.Errorf("%.30q: got %+v, want %q", text, fault, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{
		"", "# only", "---", "a: &x {b: [1, ~]}\nc: {<<: *x}\n? [k]\n: v\n",
		"- |\n  é\r\n- 'q'",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		root, _ := Read(text)
		var visit func(*gateway.Node)
		visit = func(node *gateway.Node) {
			if node != nil && (node.Range.Start > node.Range.End || node.Range.End > len(text)) {
				t.Fatalf("%+v is outside the text", node.Range)
			}
			for _, item := range node.Sequence() {
				visit(item)
			}
			for _, entry := range node.Mapping() {
				visit(entry.Value)
			}
		}
		visit(root)
	})
}
