package report

import (
	"fmt"
	"io"

	"github.com/pin-lsp/pin-lsp/internal/report/finding"
)

func writeJSON(out io.Writer, value any) error {
	encoded, err := finding.Marshal(value, "  ")
	if err == nil {
		_, err = fmt.Fprintln(out, encoded)
	}
	return err
}

// Print prints a value as JSON or, in any other format, as its text.
func Print(out io.Writer, format string, value any, text func() string) error {
	if format == JSON {
		return writeJSON(out, value)
	}
	_, err := io.WriteString(out, text())
	return err
}
