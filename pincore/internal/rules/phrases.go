package rules

import (
	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// keyRange is a field's key or, for a nested table with a header, that header.
func keyRange(node *syntax.Node) diag.Range {
	if node.Form == syntax.Headed {
		return node.Range
	}
	return node.KeyRange
}

func related(file *config.File, at diag.Range, message string) diag.Related {
	return diag.Related{Location: file.Locate(at), Message: message}
}

func fix(title string, confidence diag.Confidence, edits ...diag.Edit) diag.Fix {
	return diag.Fix{Title: title, Confidence: confidence, Edits: edits}
}

func fixes(all ...diag.Fix) []diag.Fix { return all }

// removal is the fix that deletes a field.
func removal(table *config.Table, field *config.Field, confidence diag.Confidence) diag.Fix {
	return fix("Remove "+field.Key.Name, confidence, table.TreeOf(field).Remove(field.Node)...)
}
