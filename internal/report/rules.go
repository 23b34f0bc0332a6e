package report

import (
	"io"

	"github.com/pin-lsp/pin-lsp/internal/reference"
	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

// Rules lists every code with its severity and summary.
func Rules(out io.Writer, style Style) error {
	rows := [][]cell{heading("CODE", "SEVERITY", "SUMMARY")}
	for _, code := range diag.Codes() {
		severity := cell{code.Severity().String(), colourOf(code.Severity())}
		rows = append(rows, []cell{{text: string(code)}, severity, {text: reference.Find(code).Summary}})
	}
	return style.table(out, rows)
}
