package report

import (
	"io"

	"github.com/pin-lsp/pin-lsp/internal/report/auditpage"
	"github.com/pin-lsp/pin-lsp/pincore"
)

// Audit prints the record as Markdown or JSON.
func Audit(out io.Writer, format string, record pincore.AuditRecord) error {
	if format == JSON {
		return writeJSON(out, record)
	}
	_, err := io.WriteString(out, auditpage.Markdown(record))
	return err
}
