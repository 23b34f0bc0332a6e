package assist

import (
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/editor"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// Symbols outlines a file, with a symbol for each header. A pin is its harness's child if it
// is written within it or directly below.
func Symbols(file *config.File) []editor.Symbol {
	symbols := make([]editor.Symbol, 0, len(file.Tree.Headers))
	var previous *config.Table
	for i := range file.Tree.Headers {
		header := &file.Tree.Headers[i]
		table := file.TableOf(header.Table)
		switch {
		case i > 0 && header.Range == file.Tree.Headers[i-1].Range:
			continue // A template has a header once for each table that it may be nested in.
		case len(header.Keys) == 0:
		case table != nil && table.Schema == schema.Pin && table.Owner.Base() == previous:
			harness := &symbols[len(symbols)-1]
			harness.Children = append(harness.Children, pinSymbol(table, header.Section()))
			harness.Range.End = header.End
		default:
			symbols = append(symbols, headerSymbol(file.Tree, header, table))
		}
		previous = table
	}
	return symbols
}

func headerSymbol(tree *syntax.Tree, header *syntax.Header, table *config.Table) editor.Symbol {
	whole := diag.Range{Start: header.Keys[0].Range.Start, End: header.Keys[len(header.Keys)-1].Range.End}
	symbol := editor.Symbol{Kind: editor.SymbolTable, Range: header.Section(), NameRange: whole}
	switch {
	case table == nil:
	case table.Schema == schema.Pin:
		symbol.Kind, symbol.Detail = editor.SymbolPin, pinSymbol(table, whole).Detail
	case table.Schema == schema.Harness:
		symbol.Kind, symbol.Detail = editor.SymbolHarness, syntax.Clip(table.Field("harness").Text())
		if pinned := table.Pin; pinned != nil && pinned.Node.Form < syntax.Headed {
			symbol.Children = []editor.Symbol{pinSymbol(pinned, extent(pinned.Node))}
		}
	case table.Schema == schema.Profile:
		symbol.Kind, symbol.Detail = editor.SymbolProfile, table.Schema.Name
	case isSource(table.Schema):
		symbol.Kind, symbol.Detail = editor.SymbolSource, table.Schema.Name
	}
	name := tree.Slice(whole)
	if symbol.Kind != editor.SymbolTable && symbol.Kind != editor.SymbolPin && strings.TrimSpace(table.Name) != "" {
		name, symbol.NameRange = table.Name, unquoted(tree, table.Node.KeyRange)
	}
	symbol.Name = syntax.Clip(name)
	return symbol
}

func pinSymbol(pinned *config.Table, whole diag.Range) editor.Symbol {
	detail := strings.TrimSpace(syntax.Clip(pinned.Field("route").Text()) + " " + syntax.Clip(pinned.Field("model").Text()))
	return editor.Symbol{
		Name: schema.Pin.Name, Detail: detail, Kind: editor.SymbolPin, Range: whole, NameRange: pinned.Node.KeyRange,
	}
}

// extent covers the statements of an inline or dotted table.
func extent(table *syntax.Node) diag.Range {
	whole := table.Statement()
	for node := range table.Statements() {
		whole.End = max(whole.End, node.Range.End)
	}
	return whole
}

// Folds lists the sections and the values that span lines, in text order.
func Folds(file *config.File) []diag.Range {
	folds := make([]diag.Range, 0, len(file.Tree.Headers)+len(file.Tree.Multiline))
	for i := range file.Tree.Headers {
		if header := &file.Tree.Headers[i]; header.End > header.Range.End {
			folds = append(folds, header.Section())
		}
	}
	folds = append(folds, file.Tree.Multiline...)
	slices.SortStableFunc(folds, func(a, b diag.Range) int { return a.Start - b.Start })
	return slices.Compact(folds)
}
