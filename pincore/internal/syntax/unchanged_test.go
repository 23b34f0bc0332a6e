package syntax

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"unsafe"
)

// describe writes all that a tree holds, with no pointers, so that two trees can be compared.
func describe(tree *Tree) []string {
	var lines []string
	var add func(node *Node)
	add = func(node *Node) {
		own := *node
		own.Parent, own.First, own.Next = nil, nil, nil
		lines = append(lines, fmt.Sprintf("%+v {", own))
		for child := range node.Children() {
			found, last := tree.find(node, child.Key)
			lines = append(lines, fmt.Sprint(child.Parent == node, found == child, last == child))
			add(child)
		}
		lines = append(lines, "}")
	}
	add(tree.Root)
	for _, header := range tree.Headers {
		add(header.Table)
		header.Table = nil
		lines = append(lines, fmt.Sprintf("%+v", header))
	}
	return append(lines, fmt.Sprint(tree.Comments, tree.Multiline, tree.Errors, tree.Omitted, tree.Refused))
}

// parseAfter parses text with an earlier tree, and fails unless that gives what a plain parse does.
func parseAfter(t *testing.T, earlier *Tree, text string) *Tree {
	t.Helper()
	tree := Options{Earlier: earlier}.Parse(text)
	if got, want := describe(tree), describe(Parse(text)); !reflect.DeepEqual(got, want) {
		t.Fatalf("%q after %q:\n got %q\nwant %q", text, earlier.Text, got, want)
	}
	return tree
}

// sections puts each sample below a header, so that it can be copied.
func sections() []string {
	var wide strings.Builder
	for i := range 2 * narrowWidth {
		fmt.Fprintf(&wide, "k%d = %d\n", i, i)
	}
	bodies := append([]string{wide.String(), "# c\nb.c = 1 # d\n# e\nb.'' = []", "a = \"\"\"x\nb = \"\"\""}, samples...)
	var texts []string
	for _, header := range []string{"[a]", "[a.b]", "[a.b.d] # c", "[[x]]", " [x.y]", "['\u00e9']", "[z]"} {
		for _, body := range bodies {
			texts = append(texts, header+"\n"+body+"\n")
		}
	}
	return texts
}

func TestEarlierTreeChangesNothing(t *testing.T) {
	random, parts := rand.New(rand.NewPCG(1, 2)), sections()
	typed := []string{"", "\n", "\r\n", "#", "\x01", "[", "]", `"`, `"""`, "1", "b = 1\n", "[a]\n", ".", BOM}
	for range 600 {
		var text string
		for range 4 {
			text += parts[random.IntN(len(parts))]
		}
		tree := Parse(text)
		for range 8 {
			start := random.IntN(len(text) + 1)
			end := min(start+random.IntN(3), len(text))
			inserted := typed[random.IntN(len(typed))]
			if random.IntN(5) == 0 {
				inserted = parts[random.IntN(len(parts))]
			}
			text = text[:start] + inserted + text[end:]
			tree = parseAfter(t, tree, text)
		}
	}
}

func FuzzEarlierTree(f *testing.F) {
	for i, section := range sections()[:len(samples)] {
		f.Add(section+"[q]\nb = 1\n", samples[i], "\n", "[r]\nc = 2\n"+section)
	}
	f.Fuzz(func(t *testing.T, head, removed, inserted, tail string) {
		parseAfter(t, Parse(head+removed+tail), head+inserted+tail)
	})
}

func TestCopiedSectionsKeepNoEarlierText(t *testing.T) {
	const text = "[a]\nb = 'c'\n[d]\n'e' = [\"f\", 1]\n"
	earlier := Parse(strings.Clone(text))
	// The mark shows that the section is copied, and not parsed.
	earlier.Lookup("d", "e").First.Kind = Unknown
	tree := Options{Earlier: earlier}.Parse("[new]\n" + text)
	if tree.Lookup("d", "e").First.Kind != Unknown {
		t.Error("the unchanged section was parsed again")
	}
	address := func(text string) uintptr { return uintptr(unsafe.Pointer(unsafe.StringData(text))) }
	tree.Root.Walk(func(node *Node) bool {
		for _, part := range []string{node.Key, node.Text} {
			if address(part)-address(earlier.Text) < uintptr(len(text)) {
				t.Errorf("%q points into the earlier text", part)
			}
		}
		return true
	})
}

func TestCopiedSectionsCountTowardsTheLimit(t *testing.T) {
	section := "[[a]]\nb = [" + strings.Repeat("1,", maxValues/20) + "]\n"
	earlier := Parse(strings.Repeat(section, 19))
	text := strings.Repeat(section, 21)
	got, want := Options{Earlier: earlier}.Parse(text), Parse(text)
	if earlier.Refused || !got.Refused || !reflect.DeepEqual(got.Errors, want.Errors) {
		t.Errorf("got %+v, want %+v", got.Errors, want.Errors)
	}
}
