package report

import (
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/pin-lsp/pin-lsp/internal/report/inert"
	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

// notAPatch is not a legal line of a hunk, so patch and git refuse the diff before they change the file.
const notAPatch = "! This diff hides secrets or control characters, so it is for reading and cannot be applied.\n"

// Diff prints the change from one state of a file to another as a unified diff. It either is exact,
// or hides something and cannot be applied.
func Diff(out io.Writer, name string, before, after *pincore.File, style Style) error {
	label := inert.Text(filepath.ToSlash(name))
	if strings.Contains(label, " ") {
		label += "\t" // Otherwise patch ends the name at the space.
	}
	edits := udiff.Lines(before.Text, after.Text)
	oldLines, newLines := shownLines(before, after), shownLines(after, before)
	var (
		diff    udiff.UnifiedDiff
		isExact bool
	)
	// Less context may leave out a secret that is only near the change.
	for context := udiff.DefaultContextLines; context > 0 && !isExact; context-- {
		var err error
		diff, err = udiff.ToUnifiedDiff(label, label, before.Text, edits, context)
		if err != nil {
			return err
		}
		isExact = substitute(diff, oldLines, newLines)
	}
	lines := slices.Collect(strings.Lines(diff.String()))
	if !isExact {
		const afterFirstHunkHeader = 3
		lines = slices.Insert(lines, afterFirstHunkHeader, notAPatch)
	}
	var shown strings.Builder
	for _, line := range lines {
		text := withoutLineEnd(line)
		shown.WriteString(style.paint(diffColours[line[0]], text))
		shown.WriteString(line[len(text):])
	}
	_, err := io.WriteString(out, shown.String())
	return err
}

// shownLines masks the secrets of file, and those that only its other state is known to have.
func shownLines(file, other *pincore.File) []string {
	return slices.Collect(strings.Lines(other.Redact(file.Masked(diag.Range{End: len(file.Text)}))))
}

// substitute gives each line of diff the form in which it may be shown. It reports whether all stayed the same.
func substitute(diff udiff.UnifiedDiff, oldLines, newLines []string) bool {
	isExact, growth := true, 0
	for _, hunk := range diff.Hunks {
		old := hunk.FromLine - 1
		for i, line := range hunk.Lines {
			var shown string
			if line.Kind == udiff.Insert {
				shown = newLines[old+growth]
				growth++
			} else {
				shown = oldLines[old]
				old++
			}
			if line.Kind == udiff.Delete {
				growth--
			}
			hunk.Lines[i].Content = inertLine(line.Kind, shown)
			isExact = isExact && hunk.Lines[i].Content == line.Content
		}
	}
	return isExact
}

// inertLine keeps the file's tabs, line ends and byte-order mark, which patch needs.
func inertLine(kind udiff.OpKind, line string) string {
	const kept = "\t\ufeff"
	text := withoutLineEnd(line)
	if kind == udiff.Equal { // Only a space stands before it.
		return inert.TextKeeping(text, kept) + line[len(text):]
	}
	return inert.Fragment(text, kept) + line[len(text):]
}

func withoutLineEnd(line string) string {
	return strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")
}

// diffColours go by the first character of a line.
var diffColours = map[byte]colourCode{'-': red, '+': green, '@': cyan, '!': yellow}
