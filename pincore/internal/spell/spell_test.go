package spell

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestNearest(t *testing.T) {
	long := strings.Repeat("long", 30)
	candidates := []string{
		"", "pi", "omp", "model", "models", "max_turns", "providers", "hours_shutdown_timeout", "夜間の点検", long,
	}
	for word, want := range map[string]string{
		"PI": "pi", "maxTurns": "max_turns", "Max-Turns": "max_turns", "opm": "omp", "modle": "model",
		"Models": "models", "provder": "providers", "hour_shutdwn_timout": "hours_shutdown_timeout",
		"夜間の点険": "夜間の点検", strings.ToUpper(long): long,
		"": "", "-": "", "py": "", "cmd": "", "metal": "", "profiles": "", long + "x": "", strings.Repeat("m", 1<<20): "",
	} {
		if got, ok := Nearest(word, candidates); got != want || ok != (want != "") {
			t.Errorf("Nearest(%.40q) = %q, %v; want %q", word, got, ok, want)
		}
	}
}

func TestAcceptFallsBackOnTheNextNearest(t *testing.T) {
	index := NewIndex([]string{"reviewers", "reviewer", "other"})
	got, _ := index.Nearest("reviewr", func(candidate string) bool { return candidate != "reviewer" })
	if got != "reviewers" {
		t.Errorf("got %q, want reviewers", got)
	}
}

func TestSimilar(t *testing.T) {
	names := []string{"model-unknown", "unknown-key", "key-case"}
	for word, want := range map[string]string{
		"key": "unknown-key key-case", "modle-unknown": "model-unknown", "Mod": "model-unknown", "": "", "other": "",
	} {
		if got := strings.Join(Similar(word, names), " "); got != want {
			t.Errorf("Similar(%q) = %q, want %q", word, got, want)
		}
	}
}

func TestShortcutsRuleOutNoNearWord(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	word := func() string {
		letters := make([]rune, 1+random.IntN(8))
		for i := range letters {
			letters[i] = []rune("acé!")[random.IntN(4)]
		}
		return "x" + string(letters)
	}
	for range 10_000 {
		a, b := word(), word()
		near := distance(a, b) <= allowedEdits(max(len([]rune(a)), len([]rune(b))))
		if _, found := Nearest(a, []string{b}); found != near || Near(a, b) != near {
			t.Fatalf("%q and %q are %d apart, but Nearest gives %v", a, b, distance(a, b), found)
		}
	}
}

func BenchmarkThousandSimilarNames(b *testing.B) {
	numbered := func(format string) []string {
		names := make([]string, 1000)
		for i := range names {
			names[i] = fmt.Sprintf(format, i)
		}
		return names
	}
	index := NewIndex(numbered("worker-%d"))
	for _, format := range []string{"wroker-%d", "missing-%d"} {
		words := numbered(format)
		b.Run(format[:len(format)-3], func(b *testing.B) {
			for b.Loop() {
				for _, word := range words {
					index.Nearest(word, nil)
				}
			}
		})
	}
}
