// Package lsp adapts pincore to the Language Server Protocol. It holds the open documents
// and converts positions and URIs; every rule lives in pincore.
package lsp

import (
	"time"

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
	host   Host
	client peer
	phase  phase
	exited bool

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

// NewServer returns a server that passes each message for the client to send.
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
	return &Server{
		host: host, client: peer{send: send},
		open: map[place]*document{}, texts: map[string]map[string]string{}, published: map[place]publication{},
	}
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
		return request((*Server).initialize)(s, message.Params)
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
	handle, known := methods[message.Method]
	switch {
	case known:
		return handle(s, message.Params)
	case isRequest:
		return nil, failure(codeMethodNotFound, "there is no method %q", message.Method)
	}
	return nil, nil
}

func (s *Server) now() time.Time {
	if s.zone != nil {
		return s.host.Now().In(s.zone)
	}
	return s.host.Now()
}
