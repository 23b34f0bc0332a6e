package policy_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/pin-lsp/pin-lsp/pincore/policy"
)

func TestGlobsAgreeWithTryingEach(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	words := func(count int, parts ...string) []string {
		list := make([]string, count)
		for i := range list {
			for range random.IntN(6) {
				list[i] += parts[random.IntN(len(parts))]
			}
		}
		return list
	}
	for range 300 {
		globs := words(12, "a", "b", "ab", "/", "é", "*", "*", "?", "[a-b]", "[^a]", `[\]*]`, `\*`, `\\`, `\a`, "]")
		names := words(30, "a", "b", "ab", "/", "é", "*", "]", `\`)
		index := policy.NewGlobs(globs)
		for _, name := range names {
			want := slices.IndexFunc(globs, func(glob string) bool { return policy.Matches(glob, name) })
			if got := index.First(name); got != want {
				t.Fatalf("%q in %q: got %d, want %d", name, globs, got, want)
			}
		}
		used := index.Used(names)
		for _, glob := range globs {
			want := slices.ContainsFunc(names, func(name string) bool { return policy.Matches(glob, name) })
			if used[glob] != want {
				t.Fatalf("%q on %q: used is %t", glob, names, used[glob])
			}
		}
	}
}
