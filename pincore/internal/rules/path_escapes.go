package rules

import (
	"strings"
	"unicode"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/phrase"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// escapeResults are what TOML makes of a backslash and the letter at the same place in escapeLetters.
const (
	escapeResults = "\t\n\r\b\f\x1b"
	escapeLetters = "tnrbfe"
)

var escapeNames = [...]string{"a tab", "a line break", "a carriage return", "a backspace", "a form feed", "an escape"}

// checkPathEscapes warns of a Windows path in double quotes, where a backslash starts an escape.
func checkPathEscapes(table *config.Table, field *config.Field, node *syntax.Node) {
	isPath := field.Key.Role == schema.FilePath || field.Key.Role == schema.ContentFile
	hasDrive := len(node.Text) > 3 && node.Text[1] == ':' && unicode.IsUpper(rune(node.Text[0]))
	isArgumentWithDrive := node != field.Node && hasDrive
	if !isPath && !isArgumentWithDrive {
		return
	}
	meant, source := node.Text, table.TreeOf(field).Slice(node.Range)
	if !strings.Contains(source, `\`) {
		return
	}
	var held []string
	for i, result := range escapeResults {
		escape := `\` + escapeLetters[i:i+1]
		if strings.ContainsRune(meant, result) && strings.Contains(source, escape) {
			meant, held = strings.ReplaceAll(meant, string(result), escape), append(held, escapeNames[i])
		}
	}
	if held == nil {
		return
	}
	literal := "'" + meant + "'"
	if strings.ContainsAny(meant, "'"+escapeResults) {
		literal = syntax.Quote(meant)
	}
	reportField(table, field, diag.Diagnostic{
		Code: diag.PathEscape, Range: node.Range,
		Message: "this path holds " + phrase.And(held) + ", since a backslash starts an escape in double quotes",
		Help:    "put it in single quotes, or use / between its parts",
		Fixes:   fixes(fix("Keep the backslashes", diag.Preferred, diag.Edit{Range: node.Range, Text: literal})),
	})
}
