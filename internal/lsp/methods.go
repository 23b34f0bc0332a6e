package lsp

import (
	"cmp"
	"encoding/json"

	protocol "github.com/tliron/glsp/protocol_3_16"
)

// methods holds all that a client may send between initialize and shutdown. A standard method is
// also announced in [capabilities].
var methods = map[string]handler{
	"initialized":                         notification((*Server).initialized),
	"workspace/didChangeConfiguration":    notification((*Server).didChangeConfiguration),
	"workspace/didChangeWatchedFiles":     notification((*Server).didChangeWatchedFiles),
	"workspace/didChangeWorkspaceFolders": notification((*Server).didChangeWorkspaceFolders),
	"pin/folder":                          notification((*Server).supplyFolder),
	"pin/rescan":                          notification((*Server).rescan),

	"textDocument/didOpen":   notification((*Server).didOpen),
	"textDocument/didChange": notification((*Server).didChange),
	"textDocument/didSave":   notification((*Server).didSave),
	"textDocument/didClose":  notification((*Server).didClose),

	"textDocument/hover":                onConfig(view.hover),
	"textDocument/completion":           onDocument(view.completion),
	"textDocument/codeAction":           onConfig(view.codeActions),
	"textDocument/formatting":           onDocument(view.formatting),
	"textDocument/definition":           onConfig(view.definition),
	"textDocument/references":           onConfig(view.references),
	"textDocument/prepareRename":        onConfig(view.prepareRename),
	"textDocument/rename":               request((*Server).rename),
	"textDocument/documentLink":         onConfig(view.documentLinks),
	"textDocument/documentSymbol":       onConfig(view.documentSymbols),
	"textDocument/foldingRange":         onConfig(view.foldingRanges),
	"textDocument/semanticTokens/full":  onConfig(view.allTokens),
	"textDocument/semanticTokens/range": onConfig(view.tokensInRange),
	"textDocument/inlayHint":            onConfig(view.inlayHints),
	"workspace/symbol":                  request((*Server).workspaceSymbol),
	"workspace/executeCommand":          request((*Server).executeCommand),

	"pin/status":       onDocument(view.status),
	"pin/configs":      request((*Server).listConfigs),
	"pin/routes":       request((*Server).routes),
	"pin/describe":     request((*Server).describe),
	"pin/simulate":     request((*Server).simulate),
	"pin/edit":         request((*Server).edit),
	"pin/diff":         request((*Server).diff),
	"pin/providers":    request((*Server).providers),
	"pin/timetable":    request((*Server).timetable),
	"pin/audit":        request((*Server).audit),
	"pin/declareScope": request((*Server).declareScope),
}

// capabilities announces the standard methods.
func capabilities(client abilities) object {
	actionKinds := []string{
		protocol.CodeActionKindQuickFix, protocol.CodeActionKindRefactorRewrite, codeActionKindFixAll,
	}
	legend := object{"tokenTypes": tokenTypes, "tokenModifiers": []string{}}
	sync := object{"openClose": true, "change": protocol.TextDocumentSyncKindIncremental, "save": true}
	folders := object{"supported": true, "changeNotifications": true}
	announced := object{
		"workspace":                  object{"workspaceFolders": folders},
		"positionEncoding":           "utf-16",
		"textDocumentSync":           sync,
		"hoverProvider":              true,
		"completionProvider":         object{"triggerCharacters": []string{`"`, "'", ".", "[", "{", "=", "/"}},
		"codeActionProvider":         true,
		"documentFormattingProvider": true,
		"definitionProvider":         true,
		"referencesProvider":         true,
		"renameProvider":             true,
		"documentLinkProvider":       object{},
		"documentSymbolProvider":     true,
		"workspaceSymbolProvider":    true,
		"foldingRangeProvider":       true,
		"inlayHintProvider":          true,
		"semanticTokensProvider":     object{"legend": legend, "full": true, "range": true},
	}
	// The protocol allows these options only for a client that has declared them.
	if client.preparesRename {
		announced["renameProvider"] = object{"prepareProvider": true}
	}
	if client.actionLiterals {
		announced["codeActionProvider"] = object{"codeActionKinds": actionKinds}
	} else {
		announced["executeCommandProvider"] = object{"commands": []string{applyCommand}}
	}
	return announced
}

// handler decodes a message's params, and acts on them.
type handler func(s *Server, params rawJSON) (result any, err error)

// noParams is the params type of a method that takes none. Whatever is sent is ignored.
type noParams struct{}

func request[Params, Result any](answer func(*Server, *Params) (Result, error)) handler {
	return func(s *Server, data rawJSON) (any, error) {
		var params Params
		if _, ignored := any(params).(noParams); !ignored {
			if err := json.Unmarshal(data, &params); err != nil {
				return nil, invalidParams(err)
			}
		}
		return answer(s, &params)
	}
}

// onDocument is [request] for a method about one open document. If it is not open, the answer is null.
func onDocument[Params, Result any](answer func(view, *Params) Result) handler {
	return onView((*Server).anyView, answer)
}

// onConfig is [onDocument] for a method that gives null for all but a harness config.
func onConfig[Params, Result any](answer func(view, *Params) Result) handler {
	return onView((*Server).view, answer)
}

func onView[Params, Result any](find func(*Server, string) (view, bool), answer func(view, *Params) Result) handler {
	return func(s *Server, data rawJSON) (any, error) {
		named, params := new(documentParams), new(Params)
		if err := cmp.Or(json.Unmarshal(data, named), json.Unmarshal(data, params)); err != nil {
			return nil, invalidParams(err)
		}
		if v, isFound := find(s, named.TextDocument.URI); isFound {
			return answer(v, params), nil
		}
		return nil, nil
	}
}

func notification[Params any](act func(*Server, *Params) error) handler {
	return request(func(s *Server, params *Params) (any, error) { return nil, act(s, params) })
}

func invalidParams(cause error) error { return failure(codeInvalidParams, "invalid params: %v", cause) }
