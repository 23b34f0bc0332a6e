package main

import (
	"fmt"

	"github.com/pin-lsp/pin-lsp/internal/lsp"
	"github.com/pin-lsp/pin-lsp/pincore"
)

// instance is the module's state. Holding the buffers keeps them alive while the host has their addresses.
type instance struct {
	input, output []byte
	oversized     bool
	server        *lsp.Server
}

// reserve returns the buffer for the next call's input, or nil if size is over the limit.
func (m *instance) reserve(size uint32) []byte {
	m.input, m.output, m.oversized = nil, nil, size > lsp.MaxMessage
	if !m.oversized {
		// The spare byte gives even an empty input an address.
		m.input = make([]byte, size, size+1)
	}
	return m.input
}

func (m *instance) takeInput() (input []byte, oversized bool) {
	input, oversized = m.input, m.oversized
	m.input, m.oversized = nil, false
	return input, oversized
}

func (m *instance) validate(home string) []byte {
	if input, oversized := m.takeInput(); oversized {
		m.output = refusal(fmt.Errorf("the input is over the limit of %d MiB", lsp.MaxMessage>>20))
	} else {
		m.output = validate(input, pincore.Env{Home: home})
	}
	return m.output
}

// exchange passes the input to the server, which recovers from its own panics, and returns
// the array of what it sends. After exit a new server takes over.
func (m *instance) exchange(home string) []byte {
	if m.server == nil || m.server.Exited() {
		m.server = lsp.NewServer(lsp.Host{Env: pincore.Env{Home: home}}, m.collect)
	}
	m.output = []byte{'['}
	if input, oversized := m.takeInput(); oversized {
		m.server.RefuseOversized()
	} else {
		m.server.Handle(input)
	}
	m.output = append(m.output, ']')
	return m.output
}

func (m *instance) collect(message []byte) {
	if len(m.output) > len("[") {
		m.output = append(m.output, ',')
	}
	m.output = append(m.output, message...)
}
