package pincore_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/pin-lsp/pin-lsp/pincore"
)

func TestTheCostOfAComparisonGrowsWithItsInput(t *testing.T) {
	named := func(name string) string { return strings.ReplaceAll(reviewed, "harness.a", "harness."+name) }
	repeated := func(count int, format string) *pincore.Config {
		var text strings.Builder
		text.WriteString("{{ $p := .p }}\n")
		for i := range count {
			text.WriteString(strings.ReplaceAll(format, "#", fmt.Sprint(i)))
		}
		return checkTemplateText(text.String())
	}
	assigning := "{{ $p = or $p .x }}\n" + strings.Replace(named("a#"), "deny-collection", "{{ $p }}", 1)
	for name, shape := range map[string]func(count int) []pincore.Pair{
		"conditions are respelt": func(count int) []pincore.Pair {
			block := reviewed + "{{ end }}\n"
			return []pincore.Pair{{
				Before: repeated(count, "{{ if eq .n # }}\n"+block),
				After:  repeated(count, "{{ if eq # .n }}\n"+block),
			}}
		},
		"a variable is assigned again and again": func(count int) []pincore.Pair {
			return []pincore.Pair{{
				Before: repeated(count, assigning),
				After:  repeated(count, strings.Replace(assigning, ".x", ".y", 1)),
			}}
		},
		"all are renamed": func(count int) []pincore.Pair {
			return []pincore.Pair{{
				Before: repeated(count, named("a#")),
				After:  repeated(count, named("b#")+"attest = 'model'\n"),
			}}
		},
		"harnesses move between configs": func(count int) (pairs []pincore.Pair) {
			for i := range count {
				before, after := named(fmt.Sprint(i%2)), named(fmt.Sprint(1-i%2))
				pairs = append(pairs, pincore.Pair{Before: checkGlobal(before), After: checkGlobal(after)})
			}
			return pairs
		},
	} {
		allocated := func(count int) uint64 {
			pairs := shape(count)
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			if _, err := pincore.CompareAll(pairs); err != nil {
				t.Fatal(err)
			}
			runtime.ReadMemStats(&after)
			return after.TotalAlloc - before.TotalAlloc
		}
		if small, large := allocated(50), allocated(500); large > 20*small {
			t.Errorf("%s: ten times the input takes %d bytes, not %d", name, large, small)
		}
	}
}
