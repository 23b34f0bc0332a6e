package report

import (
	"io"
	"path/filepath"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/pin-lsp/pin-lsp/internal/report/inert"
	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

// Diff prints the change from one state of a file to another as a unified diff, with secrets masked.
func Diff(out io.Writer, name string, before, after *pincore.File, style Style) error {
	masked := func(file *pincore.File) string { return file.Masked(diag.Range{End: len(file.Text)}) }
	label := inert.Text(filepath.ToSlash(name))
	var shown strings.Builder
	for line := range strings.Lines(udiff.Unified(label, label, masked(before), masked(after))) {
		// The file's tabs, line ends and byte-order mark stay, so that patch can apply the diff.
		text := strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")
		shown.WriteString(style.paint(diffColour(line), inert.TextKeeping(text, "\t\ufeff")))
		shown.WriteString(line[len(text):])
	}
	_, err := io.WriteString(out, shown.String())
	return err
}

func diffColour(line string) colourCode {
	switch line[0] {
	case '-':
		return red
	case '+':
		return green
	case '@':
		return cyan
	}
	return ""
}
