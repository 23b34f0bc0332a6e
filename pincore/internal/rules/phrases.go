package rules

import (
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/spell"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// otherWords are what people who know other tools write for a key or a value.
var otherWords = [][2]string{
	{"cron", "schedule"},
	{"cwd", "workdir"},
	{"dir", "workdir"},
	{"working_directory", "workdir"},
	{"command", "argv"},
	{"adapter", "harness"},
	{"client", "harness"},
	{"kind", "harness"},
	{"type", "harness"},
	{"members", "harnesses"},
	{"base_url", "gateway_url"},
	{"zdr", "data_policy"},
	{"only", "providers"},
	{"order", "providers"},
	{"never", "no"},
}

// suggest finds the name that word was meant as: by spelling, as another word for it, or as a part of just that name.
func suggest(word string, names []string) (string, bool) {
	return suggestFrom(word, spell.NewIndex(names))
}

func suggestFrom(word string, index *spell.Index) (string, bool) {
	names := index.Candidates()
	for _, pair := range otherWords {
		if pair[0] == word && slices.Contains(names, pair[1]) {
			return pair[1], true
		}
	}
	if name, ok := index.Nearest(strings.TrimSpace(word), nil); ok {
		return name, true
	}
	var holders []string
	for _, name := range names {
		holds := len(word) >= 3 && (strings.HasPrefix(name, word) || strings.HasSuffix(name, "_"+word))
		if holds && !spell.Contradicts(word, name) {
			holders = append(holders, name)
		}
	}
	if len(holders) != 1 {
		return "", false
	}
	return holders[0], true
}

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
