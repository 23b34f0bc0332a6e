package lsp

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
)

// MaxMessage is the largest message that is accepted, in bytes.
const MaxMessage = 64 << 20

// The error codes of JSON-RPC and of the Language Server Protocol.
const (
	codeParseError       = -32700
	codeInvalidRequest   = -32600
	codeMethodNotFound   = -32601
	codeInvalidParams    = -32602
	codeInternalError    = -32603
	codeNotInitialized   = -32002
	codeRequestCancelled = -32800
	codeRequestFailed    = -32803
)

type rpcError struct {
	Code    int    `json:"code"`
	Message string `json:"message"`
}

func (e *rpcError) Error() string { return e.Message }

func failure(code int, format string, args ...any) error {
	return &rpcError{code, fmt.Sprintf(format, args...)}
}

// rawJSON is a value left in place in its message, where json.RawMessage would copy it.
type rawJSON []byte

func (r *rawJSON) UnmarshalJSON(data []byte) error {
	*r = data
	return nil
}

func (r rawJSON) isAbsent() bool { return r == nil || string(r) == "null" }

// incoming is a request, a notification, or the response to a request of ours.
type incoming struct {
	ID     rawJSON `json:"id"`
	Method string  `json:"method"`
	Params rawJSON `json:"params"`
	Result rawJSON `json:"result"`
	Error  rawJSON `json:"error"`

	// fault is the answer to a message that is not to be acted on.
	fault error
	// weight is the room that the message takes in an [inbox].
	weight int64
}

var errOversized = failure(codeInvalidRequest, "a message over the limit of %d MiB was not read", MaxMessage>>20)

func (m *incoming) isRequest() bool { return m.ID != nil && !m.isResponse() }

func (m *incoming) isResponse() bool { return m.Method == "" && (m.Result != nil || m.Error != nil) }

// decode reads a message. One with a fault still has its ID, where that could be read.
func decode(data []byte) *incoming {
	message := &incoming{}
	message.fault = message.read(data)
	return message
}

func (m *incoming) read(data []byte) error {
	err := json.Unmarshal(data, m)
	if _, ok := errors.AsType[*json.SyntaxError](err); ok {
		return failure(codeParseError, "the message is not JSON: %v", err)
	}
	if m.ID.isAbsent() {
		m.ID = nil
	} else if first := m.ID[0]; first != '"' && first != '-' && (first < '0' || first > '9') {
		m.ID = nil
		return failure(codeInvalidRequest, "an id must be a number or a string")
	}
	if err != nil || m.Method == "" && !m.isResponse() {
		return failure(codeInvalidRequest, "a message must be one object that names a method")
	}
	if m.Params.isAbsent() {
		m.Params = nil
	}
	return nil
}

// peer encodes the messages that go to the client.
type peer struct {
	send     func(message []byte)
	requests int
}

func (p *peer) reply(id rawJSON, result any, err error) {
	if id == nil {
		id = rawJSON("null")
	}
	if err == nil {
		err = p.write(`"id":`+string(id)+`,"result":`, result)
	}
	if err == nil {
		return
	}
	coded, ok := errors.AsType[*rpcError](err)
	if !ok {
		coded = &rpcError{codeRequestFailed, err.Error()}
	}
	_ = p.write(`"id":`+string(id)+`,"error":`, coded)
}

func (p *peer) notify(method string, params any) {
	_ = p.write(`"method":"`+method+`","params":`, params)
}

// request returns the id that the client's response will carry.
func (p *peer) request(method string, params any) string {
	p.requests++
	id := strconv.Itoa(p.requests)
	if params == nil { // JSON-RPC does not allow null params.
		_ = p.write(`"id":`+id+`,"method":`, method)
	} else {
		_ = p.write(`"id":`+id+`,"method":"`+method+`","params":`, params)
	}
	return id
}

// write sends an object whose last member has the given value.
func (p *peer) write(members string, value any) error {
	buffer := new(bytes.Buffer)
	buffer.WriteString(`{"jsonrpc":"2.0",`)
	buffer.WriteString(members)
	encoder := json.NewEncoder(buffer)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return failure(codeInternalError, "the result has no JSON form: %v", err)
	}
	message := buffer.Bytes()
	message[len(message)-1] = '}' // in place of the encoder's newline
	p.send(message)
	return nil
}
