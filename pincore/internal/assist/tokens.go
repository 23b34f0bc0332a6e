package assist

import (
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/editor"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/grammar"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

type tokenizer struct {
	file   *config.File
	tree   *syntax.Tree
	tokens []editor.Token
}

// Tokens marks what the format gives a meaning: tables, names, known keys, enumerated values and placeholders.
func Tokens(file *config.File) []editor.Token {
	const usualPerTable = 10
	t := tokenizer{file, file.Tree, make([]editor.Token, 0, usualPerTable*len(file.Tables))}
	for table := range file.TablesAndVariants() {
		t.header(table)
		for _, field := range table.Fields {
			isWritten := field.Node != nil && !field.Packaged && field.Node.Form == syntax.Literal
			if isWritten && field.Key.Status == schema.Current {
				// The token includes the key's dotted prefix.
				t.add(diag.Range{Start: field.Node.Start, End: field.Node.KeyRange.End}, editor.TokenKey)
				t.value(table, field)
			}
		}
	}
	return onceEach(t.tokens, func(token editor.Token) int { return token.Range.Start })
}

func (t *tokenizer) add(at diag.Range, kind editor.TokenKind) {
	// An editor colours a template's actions itself. One that only escapes a placeholder shows as that.
	isAction := kind != editor.TokenPlaceholder && t.file.Template.HasAction(at)
	if at.Start < at.End && !isAction && !strings.Contains(t.tree.Slice(at), "\n") {
		t.tokens = append(t.tokens, editor.Token{Range: at, Kind: kind})
	}
}

func (t *tokenizer) header(table *config.Table) {
	header := headerOf(table)
	if header == nil {
		return
	}
	nameAt := -1
	switch {
	case table.Schema.Named:
		nameAt = len(header.Keys) - 1
	case table.Schema == schema.Pin:
		nameAt = len(header.Keys) - 2
	}
	for i, key := range header.Keys {
		if i == nameAt {
			t.add(key.Range, editor.TokenName)
		} else {
			t.add(key.Range, editor.TokenTable)
		}
	}
}

func (t *tokenizer) value(table *config.Table, field *config.Field) {
	key := field.Key
	refers := key.Name == referringKey(table.Schema)
	if key.Values == nil && key.Placeholders == 0 && !refers {
		return
	}
	for item, text := range field.Strings() {
		switch {
		case refers:
			if kind, name := referent(table.Schema, text); table.File.Config.Find(kind, name) != nil {
				t.add(item.Range, editor.TokenName)
			}
		case key.Value(text) != nil:
			t.add(item.Range, editor.TokenEnum)
		case takesPlaceholders(key, item == field.Node.First):
			placeholders, _ := grammar.ParsePlaceholders(item.Text)
			locator := t.tree.Locate(item)
			for _, placeholder := range placeholders {
				t.add(locator.Range(placeholder.Start, placeholder.End), editor.TokenPlaceholder)
			}
		}
	}
}
