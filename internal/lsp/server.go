// Package lsp adapts pincore to the Language Server Protocol. It holds the open documents
// and converts positions and URIs; every rule lives in pincore.
package lsp

import (
	"encoding/json"
	"time"

	"github.com/tliron/glsp"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/catalog"
	"github.com/pin-lsp/pin-lsp/pincore/files"
)

const serverName = "pin-lsp"

// Host is what the server may know of the machine that it runs on.
type Host struct {
	// Files is the disk. If it is nil, only open documents are seen.
	Files files.System
	Env   pincore.Env
	// Now defaults to [time.Now].
	Now func() time.Time
	// Catalog defaults to [catalog.Embedded].
	Catalog func() *catalog.Catalog
	// WatchEditor, if set, is told the process id that the editor gives.
	WatchEditor func(pid int)
}

type phase uint8

const (
	starting phase = iota
	running
	shutDown
)

// Server answers one message at a time, on its caller's goroutine.
type Server struct {
	host     Host
	client   peer
	standard protocol.Handler
	phase    phase
	exited   bool

	abilities abilities
	zone      *time.Location
	settings  settingsState

	// documents holds the open documents, in the order they were opened.
	documents []*document
	open      map[place]*document
	// texts holds their texts, by root and then by path.
	texts     map[string]map[string]string
	checks    int
	published map[place]publication
	watching  watchState
}

// NewServer returns a server that passes each message for the client to send, which must
// not keep it.
func NewServer(host Host, send func(message []byte)) *Server {
	if host.Files == nil {
		host.Files = files.Unknowable
	}
	if host.Now == nil {
		host.Now = time.Now
	}
	if host.Catalog == nil {
		host.Catalog = catalog.Embedded
	}
	s := &Server{
		host: host, client: peer{send: send},
		open: map[place]*document{}, texts: map[string]map[string]string{}, published: map[place]publication{},
	}
	s.standard = protocol.Handler{
		TextDocumentDidOpen:             s.didOpen,
		TextDocumentDidChange:           s.didChange,
		TextDocumentDidSave:             s.didSave,
		TextDocumentDidClose:            s.didClose,
		WorkspaceDidChangeWatchedFiles:  s.didChangeWatchedFiles,
		TextDocumentHover:               s.hover,
		TextDocumentCompletion:          s.completion,
		TextDocumentCodeAction:          s.codeAction,
		TextDocumentDefinition:          s.definition,
		TextDocumentReferences:          s.references,
		TextDocumentPrepareRename:       s.prepareRename,
		TextDocumentRename:              s.rename,
		TextDocumentDocumentLink:        s.documentLink,
		TextDocumentDocumentSymbol:      s.documentSymbol,
		WorkspaceSymbol:                 s.workspaceSymbol,
		TextDocumentFoldingRange:        s.foldingRange,
		TextDocumentSemanticTokensFull:  s.semanticTokensFull,
		TextDocumentSemanticTokensRange: s.semanticTokensRange,
	}
	// glsp's own lifecycle gives the wrong error codes, so dispatch keeps it instead.
	s.standard.SetInitialized(true)
	return s
}

// Handle takes one JSON-RPC message, and returns once all that follows from it is sent.
func (s *Server) Handle(data []byte) {
	var message incoming
	if err := message.decode(data); err != nil {
		s.client.reply(message.ID, nil, err)
		return
	}
	result, err := s.dispatch(&message)
	switch {
	case message.ID != nil && !message.isResponse():
		s.client.reply(message.ID, result, err)
	case err != nil && s.phase == running:
		s.client.notify(protocol.ServerWindowLogMessage, protocol.LogMessageParams{
			Type: protocol.MessageTypeError, Message: message.Method + ": " + err.Error(),
		})
	}
}

// RefuseOversized answers a message over [MaxMessage], which is never read. The user is
// told too, since the message may have held a document that now goes unchecked.
func (s *Server) RefuseOversized() {
	err := failure(codeInvalidRequest, "a message over the limit of %d MiB was not read", MaxMessage>>20)
	s.client.reply(nil, nil, err)
	s.warn(err.Error())
}

// Exited reports whether the client has sent exit.
func (s *Server) Exited() bool { return s.exited }

func (s *Server) warn(message string) {
	s.client.notify(protocol.ServerWindowShowMessage, protocol.ShowMessageParams{
		Type: protocol.MessageTypeWarning, Message: serverName + ": " + message,
	})
}

func (s *Server) dispatch(message *incoming) (result any, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			result, err = nil, failure(codeInternalError, "internal error: %v", cause)
		}
	}()
	isRequest := message.ID != nil
	switch {
	case message.Method == protocol.MethodExit:
		s.exited = true
		return nil, nil
	case s.phase == starting && message.Method == protocol.MethodInitialize && isRequest:
		return call(s.initialize, message.Params)
	case s.phase == starting:
		return nil, failure(codeNotInitialized, "the server is not initialized")
	case s.phase == shutDown:
		return nil, failure(codeInvalidRequest, "the server is shut down")
	case message.Method == protocol.MethodInitialize:
		return nil, failure(codeInvalidRequest, "the server is already initialized")
	case message.Method == protocol.MethodShutdown && isRequest:
		s.phase = shutDown
		return nil, nil
	case message.Method == protocol.MethodShutdown:
		return nil, failure(codeInvalidRequest, "a request needs an id")
	case message.isResponse():
		s.receiveSettings(message)
		return nil, nil
	}
	return s.route(message)
}

// route handles the methods that glsp lacks, or whose types it decodes with loss, and
// leaves it the rest.
func (s *Server) route(message *incoming) (any, error) {
	params := message.Params
	switch message.Method {
	case protocol.MethodInitialized:
		s.subscribeToSettings()
		return nil, nil
	case protocol.MethodWorkspaceDidChangeConfiguration:
		return call(s.didChangeConfiguration, params)
	case "textDocument/inlayHint":
		return call(s.inlayHint, params)
	case "pin/status":
		return call(s.status, params)
	case "pin/routes":
		return routeTable(), nil
	case "pin/describe":
		return call(s.describe, params)
	case "pin/simulate":
		return call(s.simulate, params)
	case "pin/edit":
		return call(s.edit, params)
	case "pin/declareScope":
		return call(s.declareScope, params)
	}
	result, known, validParams, err := s.standard.Handle(&glsp.Context{Method: message.Method, Params: json.RawMessage(params)})
	switch {
	case !known && message.ID == nil:
		return nil, nil
	case !known:
		return nil, failure(codeMethodNotFound, "there is no method %q", message.Method)
	case !validParams:
		return nil, invalidParams(err)
	}
	return result, err
}

func call[Params any](handler func(*Params) (any, error), data rawJSON) (any, error) {
	var params Params
	if err := json.Unmarshal(data, &params); err != nil {
		return nil, invalidParams(err)
	}
	return handler(&params)
}

func invalidParams(cause error) error { return failure(codeInvalidParams, "invalid params: %v", cause) }

func (s *Server) now() time.Time {
	if s.zone != nil {
		return s.host.Now().In(s.zone)
	}
	return s.host.Now()
}
