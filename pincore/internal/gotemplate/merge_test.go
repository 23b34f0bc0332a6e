package gotemplate

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// randomArms writes a string, or a block with such values in its arms.
func randomArms(random *rand.Rand, depth int) string {
	if depth == 0 || random.IntN(4) == 0 {
		return []string{`"x"`, `"y"`, `["z"]`}[random.IntN(3)]
	}
	var text strings.Builder
	fmt.Fprintf(&text, "{{ if .p%d }}%s", random.IntN(4), randomArms(random, depth-1))
	for range random.IntN(3) {
		fmt.Fprintf(&text, "{{ else if .q%d }}%s", random.IntN(4), randomArms(random, depth-1))
	}
	return text.String() + "{{ else }}" + randomArms(random, depth-1) + "{{ end }}"
}

// randomLines writes keys whose header, name and value blocks may each decide.
func randomLines(random *rand.Rand) string {
	var text strings.Builder
	for i := range 1 + random.IntN(3) {
		line := fmt.Sprintf("k%d = %s\n", i, randomArms(random, 2))
		if random.IntN(2) == 0 {
			line = fmt.Sprintf("{{ if .a }}one{{ else if .b }}two{{ else if .c }}one{{ end }}%s", line)
		}
		if random.IntN(2) == 0 {
			line = fmt.Sprintf("{{ if .d }}#{{ else if .e }} {{ else if .f }}\t{{ end }}%s", line)
		}
		text.WriteString(line)
	}
	return text.String()
}

func TestAWideTableIsReadLikeANarrowOne(t *testing.T) {
	var padding strings.Builder
	for i := range maxSearched + 1 {
		fmt.Fprintf(&padding, "pad%d = 1\n", i)
	}
	read := func(text string) string {
		tree, _ := Parse(text, syntax.Options{})
		return outline(tree.Root)
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		text := randomLines(random)
		if got, want := read(padding.String()+text), read(padding.String())+" "+read(text); got != want {
			t.Fatalf("%s\n got %s\nwant %s", text, got, want)
		}
	}
}
