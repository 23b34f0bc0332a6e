package rules

import (
	"errors"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/files"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/load"
	"github.com/pin-lsp/pin-lsp/pincore/internal/phrase"
)

// checkContentFile reads a file that the daemon reads while loading.
func checkContentFile(c *checker, table *config.Table, field *config.Field) {
	written := field.Text()
	if unexpandedHome(field, table.File.Scope) {
		reportInvalid(table, field, homeInProject(table.File, field))
		return
	}
	text, err := c.Read(table.ResolveField(field, written))
	d := diag.Diagnostic{Code: diag.FileUnreadable, Range: field.Node.Range}
	switch {
	case errors.Is(err, files.ErrUnknowable):
		return
	case errors.Is(err, files.ErrTooLarge):
		d.Code, d.Message, d.Help = diag.LimitExceeded, load.Cause(err)+", so it was not checked", "shorten it"
	case err != nil:
		d.Message, d.Help = load.Cause(err), "the daemon reads it on every load, so point to a readable file"
		if strings.IndexAny(written, "/~") != 0 {
			d.Help += "; a relative path starts at this file's directory"
		}
	case strings.TrimSpace(text) == "":
		d.Message, d.Help = "holds no text", "write it, or remove the key"
	default:
		return
	}
	d.Message = field.Key.Name + " " + phrase.Quote(written) + " " + d.Message
	reportInvalid(table, field, d)
}
