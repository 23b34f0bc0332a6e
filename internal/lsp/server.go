// Package lsp adapts pincore to the Language Server Protocol. It converts positions and URIs, and has
// one handler for each request. The state is in package session, and every rule is in pincore.
package lsp

import (
	"errors"
	"fmt"
	"time"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/pin-lsp/pin-lsp/internal/workspace"
	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/catalog"
	"github.com/pin-lsp/pin-lsp/pincore/files"
)

const serverName = "pin-lsp"

// Host is what the server may know of the machine that it runs on.
type Host struct {
	// Files is the disk. If it is nil, only open documents are seen.
	Files files.System
	// Directories is the same disk. If it is nil, no folder is searched and no link is resolved.
	Directories workspace.Directories
	Env         pincore.Env
	// Now defaults to [time.Now].
	Now func() time.Time
	// Catalog defaults to [catalog.Embedded].
	Catalog func() *catalog.Catalog
	// WatchEditor, if set, is told the process id that the editor gives.
	WatchEditor func(pid int)
	// Idle, if set, is called by [Serve] before it waits for input.
	Idle func()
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
	// firstFolders holds the URIs that initialize named, until the client is ready to watch them.
	firstFolders []string

	roots    map[string]*root
	watching watchState
	// catalog is the one that checks have used, or nil.
	catalog *catalog.Catalog
	// redraw says that tokens and hints may have changed.
	redraw bool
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
	if host.Directories == nil {
		host.Directories = workspace.NoDirectories{}
	}
	if host.Idle == nil {
		host.Idle = func() {}
	}
	return &Server{host: host, client: peer{send: send}, roots: map[string]*root{}}
}

// Handle takes one JSON-RPC message, and returns once all that follows from it is sent.
func (s *Server) Handle(data []byte) {
	s.receive(decode(data))
	s.finishWork()
}

// RefuseOversized answers a message over [MaxMessage], which is never read.
func (s *Server) RefuseOversized() { s.receive(&incoming{fault: errOversized}) }

// receive acts on a message. The checks that a notification calls for are left for [Server.settle].
func (s *Server) receive(message *incoming) {
	s.noticeNewCatalog()
	switch {
	case message.fault != nil:
		s.client.reply(message.ID, nil, message.fault)
		if errors.Is(message.fault, errOversized) {
			// The message may have held a document that now goes unchecked.
			s.warn(errOversized.Error())
		}
	case message.isRequest():
		s.settle()
		result, err := s.dispatch(message)
		s.client.reply(message.ID, result, err)
	default:
		_, err := s.dispatch(message)
		if err != nil && s.phase == running {
			s.log(protocol.MessageTypeError, message.Method+": "+err.Error())
		}
	}
}

// guard runs work that no message waits for, and logs a panic in it.
func (s *Server) guard(name string, work func()) {
	defer func() {
		if cause := recover(); cause != nil {
			s.log(protocol.MessageTypeError, fmt.Sprintf("%s: internal error: %v", name, cause))
		}
	}()
	work()
}

func (s *Server) log(level protocol.MessageType, message string) {
	s.client.notify(protocol.ServerWindowLogMessage, protocol.LogMessageParams{Type: level, Message: message})
}

// Exited reports whether the client has sent exit.
func (s *Server) Exited() bool { return s.exited }

// warn is for what no request of the user's has led to, so it says who speaks.
func (s *Server) warn(message string) { s.showWarning(serverName + ": " + message) }

func (s *Server) showWarning(message string) {
	params := protocol.ShowMessageParams{Type: protocol.MessageTypeWarning, Message: message}
	s.client.notify(protocol.ServerWindowShowMessage, params)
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
