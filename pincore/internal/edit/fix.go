package edit

import (
	"slices"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
)

// Fix makes one round of the fixes that have one right answer. It returns the new texts, by path.
func Fix(checked *config.Config, isWithheld func(diag.Fix) bool) map[string]string {
	texts := map[string]string{}
	for _, file := range checked.Files {
		if edits := compatibleEdits(file, isWithheld); edits != nil {
			texts[file.Path] = diag.Apply(file.Tree.Text, edits)
		}
	}
	return texts
}

// AddsSyntaxErrors reports whether a changed config has more of those than it had.
func AddsSyntaxErrors(before, after *config.Config) bool {
	return syntaxErrors(after) > syntaxErrors(before)
}

// compatibleEdits gathers the certain fixes that do not overlap. The others wait for the next round.
func compatibleEdits(file *config.File, isWithheld func(diag.Fix) bool) []diag.Edit {
	if file.CertainFixes == nil {
		return nil
	}
	var edits []diag.Edit
	taken := make([]bool, len(file.Tree.Text)+1)
	bytesOf := func(edit diag.Edit) []bool { return taken[edit.Range.Start:max(edit.Range.End, edit.Range.Start+1)] }
	overlaps := func(edit diag.Edit) bool { return slices.Contains(bytesOf(edit), true) }
	for _, fix := range file.CertainFixes {
		if isWithheld(fix) || slices.ContainsFunc(fix.Edits, overlaps) {
			continue
		}
		for _, edit := range fix.Edits {
			span := bytesOf(edit)
			for i := range span {
				span[i] = true
			}
		}
		edits = append(edits, fix.Edits...)
	}
	return edits
}

func syntaxErrors(c *config.Config) (count int) {
	for _, file := range c.Files {
		count += len(file.Tree.Errors) + file.Tree.Omitted
	}
	return count
}
