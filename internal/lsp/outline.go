package lsp

import (
	"strings"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/pin-lsp/pin-lsp/internal/workspace/session"
	"github.com/pin-lsp/pin-lsp/pincore/editor"
)

// These are all among the kinds that every client knows.
var symbolKinds = [...]protocol.SymbolKind{
	editor.SymbolHarness: protocol.SymbolKindClass,
	editor.SymbolPin:     protocol.SymbolKindProperty,
	editor.SymbolSource:  protocol.SymbolKindInterface,
	editor.SymbolProfile: protocol.SymbolKindPackage,
	editor.SymbolTable:   protocol.SymbolKindNamespace,
}

func (v view) documentSymbols(*documentParams) any {
	if v.server.abilities.symbolHierarchy {
		return convert(v.Symbols(), v.symbolTree)
	}
	return v.appendSymbols([]protocol.SymbolInformation{}, "")
}

func (v view) symbolTree(symbol editor.Symbol) protocol.DocumentSymbol {
	return protocol.DocumentSymbol{
		Name:           symbol.Name,
		Detail:         optional(symbol.Detail),
		Kind:           symbolKinds[symbol.Kind],
		Range:          v.rangeOf(symbol.Range),
		SelectionRange: v.rangeOf(symbol.NameRange),
		Children:       convert(symbol.Children, v.symbolTree),
	}
}

// appendSymbols appends, as a flat list, the file's symbols that match a lower-case query.
func (v view) appendSymbols(list []protocol.SymbolInformation, query string) []protocol.SymbolInformation {
	uri := v.uri()
	var walk func(symbols []editor.Symbol, container string)
	walk = func(symbols []editor.Symbol, container string) {
		for _, symbol := range symbols {
			if holdsInOrder(strings.ToLower(symbol.Name), query) {
				list = append(list, protocol.SymbolInformation{
					Name:          symbol.Name,
					Kind:          symbolKinds[symbol.Kind],
					Location:      protocol.Location{URI: uri, Range: v.rangeOf(symbol.Range)},
					ContainerName: optional(container),
				})
			}
			walk(symbol.Children, symbol.Name)
		}
	}
	walk(v.Symbols(), "")
	return list
}

// holdsInOrder is the loose match that editors expect, since they rank and filter again.
func holdsInOrder(name, query string) bool {
	for _, r := range query {
		_, rest, found := strings.Cut(name, string(r))
		if !found {
			return false
		}
		name = rest
	}
	return true
}

func (s *Server) workspaceSymbol(params *protocol.WorkspaceSymbolParams) ([]protocol.SymbolInformation, error) {
	list, query := []protocol.SymbolInformation{}, strings.ToLower(params.Query)
	for _, v := range s.configViews() {
		for i, file := range v.config.Files {
			// A file that several configs share is listed once.
			if v.root.Members(v.config.RealPaths[i])[0] == (session.Member{Config: v.config, Index: i}) {
				list = v.of(file).appendSymbols(list, query)
			}
		}
	}
	return list, nil
}

func (v view) foldingRanges(*documentParams) []protocol.FoldingRange {
	folds := []protocol.FoldingRange{}
	for _, fold := range v.Folds() {
		if first, last := v.index.Line(fold.Start), v.index.Line(fold.End-1); first < last {
			folds = append(folds, protocol.FoldingRange{StartLine: uint32(first), EndLine: uint32(last)})
		}
	}
	return folds
}
