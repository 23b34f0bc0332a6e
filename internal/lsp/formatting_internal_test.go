package lsp

import (
	"testing"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

func TestLineEdits(t *testing.T) {
	texts := []string{"", "a", "a\n", "a\nb\n", "b\na\n", "a\nb\nc", "a\nx\nb\nc", "a\na\na\n"}
	for _, before := range texts {
		for _, after := range texts {
			edits := lineEdits(before, after)
			if got := diag.Apply(before, edits); got != after || before == after && edits != nil {
				t.Errorf("%+v turn %q into %q, not %q", edits, before, got, after)
			}
		}
	}
}
