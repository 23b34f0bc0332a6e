package rules

import (
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/spell"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// maxListed is how many names a message spells out.
const maxListed = 12

func list(words []string, conjunction string) string {
	switch {
	case len(words) > maxListed:
		return strings.Join(words[:maxListed], ", ") + " " + conjunction + " others"
	case len(words) > 1:
		return strings.Join(words[:len(words)-1], ", ") + " " + conjunction + " " + words[len(words)-1]
	}
	return strings.Join(words, "")
}

func and(words []string) string { return list(words, "and") }
func or(words []string) string  { return list(words, "or") }

// agree picks the form of a word that goes with count things.
func agree(count int, one, several string) string {
	if count == 1 {
		return one
	}
	return several
}

func didYouMean(name string) string { return "did you mean " + name + "?" }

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

// title names a table as its header would.
func title(table *config.Table) string {
	switch {
	case table.Schema == schema.Pin:
		return "the pin"
	case table.Schema == schema.Harness && table.Name == "":
		return "the harness"
	case table.Schema.Named:
		return table.Schema.Header[:strings.LastIndexByte(table.Schema.Header, '.')+1] +
			syntax.Clip(syntax.QuoteKey(table.Name)) + "]"
	}
	return table.Schema.Header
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

// setting is the fix that gives a key a string value, as one choice among others.
func setting(table *config.Table, key, value, note string) diag.Fix {
	literal := syntax.Quote(value)
	return fix("Set "+key+" = "+literal+note, diag.Optional, table.Set(key, literal)...)
}
