package spell

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestNearest(t *testing.T) {
	long := strings.Repeat("long", 30)
	candidates := []string{"", "pi", "omp", "model", "models", "max_turns", "providers", "hours_shutdown_timeout", "夜間の点検", long}
	for word, want := range map[string]string{
		"PI": "pi", "maxTurns": "max_turns", "Max-Turns": "max_turns", "opm": "omp", "modle": "model", "Models": "models",
		"provder": "providers", "hour_shutdwn_timout": "hours_shutdown_timeout", "夜間の点険": "夜間の点検", strings.ToUpper(long): long,
		"": "", "-": "", "py": "", "cmd": "", "metal": "", "profiles": "", long + "x": "", strings.Repeat("m", 1<<20): "",
	} {
		if got, ok := Nearest(word, candidates); got != want || ok != (want != "") {
			t.Errorf("Nearest(%.40q) = %q, %v; want %q", word, got, ok, want)
		}
	}
}

func TestAcceptFallsBackOnTheNextNearest(t *testing.T) {
	index := NewIndex([]string{"reviewers", "reviewer", "other"})
	if got, _ := index.Nearest("reviewr", func(candidate string) bool { return candidate != "reviewer" }); got != "reviewers" {
		t.Errorf("got %q, want reviewers", got)
	}
}

// tableDistance is the textbook algorithm that pattern.distance must equal.
func tableDistance(a, b string) int {
	d := make([][]int, len(a)+1)
	for i := range d {
		d[i] = make([]int, len(b)+1)
		for j := range d[i] {
			switch {
			case i == 0 || j == 0:
				d[i][j] = i + j
			case a[i-1] == b[j-1]:
				d[i][j] = d[i-1][j-1]
			default:
				d[i][j] = 1 + min(d[i-1][j], d[i][j-1], d[i-1][j-1])
				if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
					d[i][j] = min(d[i][j], d[i-2][j-2]+1)
				}
			}
		}
	}
	return d[len(a)][len(b)]
}

func TestAgreesWithTheTextbook(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	word := func(longest int) string {
		letters := make([]byte, 1+random.IntN(longest))
		for i := range letters {
			letters[i] = "abc1"[random.IntN(4)]
		}
		return string(letters)
	}
	for i := range 10_000 {
		longest := []int{4, 8, maxFuzzy}[i%3]
		a, b := word(longest), word(longest)
		p, want := newPattern([]byte(a)), tableDistance(a, b)
		if got := p.distance([]byte(b)); got != want {
			t.Fatalf("distance(%q, %q) = %d, want %d", a, b, got, want)
		}
		near := want <= allowedEdits(max(len(a), len(b)))
		if _, found := Nearest(a, []string{b}); found != near || Near(a, b) != near {
			t.Fatalf("%q and %q are %d apart, but Nearest gives %v and Near %v", a, b, want, found, Near(a, b))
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
