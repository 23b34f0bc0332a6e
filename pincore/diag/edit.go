package diag

import (
	"cmp"
	"slices"
	"sort"
	"strings"
)

// Edit replaces a range with text.
type Edit struct {
	Range Range
	Text  string
}

// Apply returns text with the edits made. The edits must not overlap; insertions
// at one offset keep their order.
func Apply(text string, edits []Edit) string {
	ordered := slices.Clone(edits)
	sort.SliceStable(ordered, func(i, j int) bool {
		a, b := ordered[i].Range, ordered[j].Range
		return cmp.Or(a.Start-b.Start, a.End-b.End) < 0
	})
	var result strings.Builder
	result.Grow(len(text))
	done := 0
	for _, edit := range ordered {
		result.WriteString(text[done:edit.Range.Start])
		result.WriteString(edit.Text)
		done = edit.Range.End
	}
	result.WriteString(text[done:])
	return result.String()
}
