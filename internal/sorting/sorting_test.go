package sorting

import (
	"strings"
	"testing"
)

func TestEqualItemsKeepTheirOrder(t *testing.T) {
	words := strings.Fields("ccc b aa a bb")
	Stable(words, func(a, b string) int { return len(a) - len(b) })
	if got := strings.Join(words, " "); got != "b a aa bb ccc" {
		t.Errorf("got %q", got)
	}
}
