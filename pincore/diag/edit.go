package diag

import (
	"cmp"
	"slices"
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
	slices.SortStableFunc(ordered, func(a, b Edit) int {
		return cmp.Or(cmp.Compare(a.Range.Start, b.Range.Start), cmp.Compare(a.Range.End, b.Range.End))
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
