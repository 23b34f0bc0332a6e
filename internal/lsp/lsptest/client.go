// Package lsptest is an editor for tests. It drives the language server in process, as the
// built binary or as the WebAssembly module. Every call returns once the server has sent
// all that follows from it, so no test waits or polls.
package lsptest

import (
	"encoding/json"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	protocol "github.com/tliron/glsp/protocol_3_16"
)

// Client is one editor session.
type Client struct {
	// Dir is an empty directory for the test's files. Its name, harness, makes a harness.toml in it global.
	Dir string
	// Received holds what the server has sent, apart from responses, since [Drain].
	Received []Message
	// Settings is the answer to workspace/configuration.
	Settings any

	tb        testing.TB
	transport Transport
	requests  int
	open      map[string]*Document
	published map[string]Publication
}

// Connect starts a server, and sends it nothing.
func Connect(tb testing.TB, backend Backend) *Client {
	tb.Helper()
	dir := filepath.Join(tb.TempDir(), "harness")
	check(tb, os.Mkdir(dir, 0o700))
	return &Client{
		Dir: dir, tb: tb, transport: backend.Start(tb),
		open: map[string]*Document{}, published: map[string]Publication{},
	}
}

// Start starts a server and initializes it with [Capabilities].
func Start(tb testing.TB, backend Backend) *Client {
	tb.Helper()
	c := Connect(tb, backend)
	c.Initialize(Object{"capabilities": Capabilities()})
	return c
}

// StartInFolder is [Start] with Dir as the workspace, once it holds the given files and has been searched.
func StartInFolder(tb testing.TB, backend Backend, texts map[string]string) *Client {
	tb.Helper()
	c := Connect(tb, backend)
	for name, text := range texts {
		c.Write(name, text)
	}
	c.Initialize(Object{"capabilities": Capabilities(), "workspaceFolders": []Object{{"uri": c.URI("")}}})
	c.AwaitIdle()
	return c
}

// AwaitIdle returns once the server has done the work that it leaves for when no message waits.
// A search for symbols covers the whole workspace, and so has to wait for that.
func (c *Client) AwaitIdle() {
	c.tb.Helper()
	c.Request("workspace/symbol", Object{"query": "\x00"})
}

// Shown returns the codes that the editor now shows, by slash-separated name below Dir.
func (c *Client) Shown() map[string][]string {
	shown := map[string][]string{}
	for uri, publication := range c.published {
		name := strings.TrimPrefix(uri, c.URI("")+"/")
		for _, d := range publication.Diagnostics {
			shown[name] = append(shown[name], d.Code)
		}
	}
	return shown
}

// Capabilities are those of a full-featured editor.
func Capabilities() Object {
	formats := []string{"markdown", "plaintext"}
	laterKinds := []protocol.CompletionItemKind{protocol.CompletionItemKindEnumMember}
	actionKinds := Object{"codeActionKind": Object{"valueSet": []string{}}}
	return Object{
		"textDocument": Object{
			"hover": Object{"contentFormat": formats},
			"completion": Object{
				"completionItem":     Object{"snippetSupport": true, "documentationFormat": formats},
				"completionItemKind": Object{"valueSet": laterKinds},
			},
			"codeAction":         Object{"codeActionLiteralSupport": actionKinds},
			"publishDiagnostics": Object{"relatedInformation": true},
			"rename":             Object{"prepareSupport": true},
			"documentSymbol":     Object{"hierarchicalDocumentSymbolSupport": true},
		},
		"workspace": Object{
			"configuration":         true,
			"didChangeWatchedFiles": Object{"dynamicRegistration": true, "relativePatternSupport": true},
		},
	}
}

// Initialize makes the handshake, and returns the server's capabilities.
func (c *Client) Initialize(params Object) Object {
	c.tb.Helper()
	result := Ask[struct{ Capabilities Object }](c, "initialize", params)
	c.Notify("initialized", Object{})
	return result.Capabilities
}

// Send passes on a message as it is, answers the server's own requests, and returns the responses.
func (c *Client) Send(message []byte) []Message {
	c.tb.Helper()
	var responses []Message
	for _, data := range c.transport(message) {
		var m Message
		check(c.tb, json.Unmarshal(data, &m))
		if m.Method == "" {
			responses = append(responses, m)
			continue
		}
		c.Received = append(c.Received, m)
		switch {
		case m.Method == "textDocument/publishDiagnostics":
			var p Publication
			check(c.tb, json.Unmarshal(m.Params, &p))
			if p.Diagnostics == nil {
				c.tb.Fatalf("diagnostics are not an array: %s", data)
			}
			c.published[p.URI] = p
		case m.Method == "workspace/configuration":
			defer c.Send(Encode(c.tb, Object{"id": m.ID, "result": []any{c.Settings}}))
		case m.ID != nil:
			defer c.Send(Encode(c.tb, Object{"id": m.ID, "result": nil}))
		}
	}
	return responses
}

// Encode returns a JSON-RPC message with the given members.
func Encode(tb testing.TB, members Object) []byte {
	members["jsonrpc"] = "2.0"
	data, err := json.Marshal(members)
	check(tb, err)
	return data
}

// Notify sends a notification.
func (c *Client) Notify(method string, params any) {
	c.tb.Helper()
	if responses := c.Send(Encode(c.tb, Object{"method": method, "params": params})); len(responses) > 0 {
		c.tb.Fatalf("the notification %s was answered: %+v", method, responses)
	}
}

// Request sends a request, and returns its response, which may be an error.
func (c *Client) Request(method string, params any) Message {
	c.tb.Helper()
	c.requests++
	responses := c.Send(Encode(c.tb, Object{"id": c.requests, "method": method, "params": params}))
	if len(responses) != 1 || string(responses[0].ID) != strconv.Itoa(c.requests) {
		c.tb.Fatalf("%s got the responses %+v", method, responses)
	}
	return responses[0]
}

// Ask sends a request that must succeed, and returns its result.
func Ask[Result any](c *Client, method string, params any) (result Result) {
	c.tb.Helper()
	response := c.Request(method, params)
	if response.Error != nil {
		c.tb.Fatalf("%s failed: %+v", method, *response.Error)
	}
	check(c.tb, json.Unmarshal(response.Result, &result))
	return result
}

// Drain empties Received, and returns the params of the messages in it that have the given method.
func Drain[Params any](c *Client, method string) []Params {
	c.tb.Helper()
	var list []Params
	for _, m := range c.Received {
		if m.Method == method {
			var params Params
			check(c.tb, json.Unmarshal(m.Params, &params))
			list = append(list, params)
		}
	}
	c.Received = nil
	return list
}

// Publications empties Received, and returns the diagnostics in it, in order.
func (c *Client) Publications() []Publication {
	c.tb.Helper()
	return Drain[Publication](c, "textDocument/publishDiagnostics")
}

// Diagnostics returns what the editor now shows for uri.
func (c *Client) Diagnostics(uri string) []Diagnostic { return c.published[uri].Diagnostics }

// Path returns the path of a slash-separated name below Dir.
func (c *Client) Path(name string) string { return filepath.Join(c.Dir, filepath.FromSlash(name)) }

// URI returns the URI of a slash-separated name below Dir.
func (c *Client) URI(name string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(c.Path(name)), "/")}).String()
}

// Write saves a file below Dir, without telling the server.
func (c *Client) Write(name, text string) {
	c.tb.Helper()
	check(c.tb, os.MkdirAll(filepath.Dir(c.Path(name)), 0o700))
	check(c.tb, os.WriteFile(c.Path(name), []byte(text), 0o600))
}

// Changed tells the server that files below Dir have come, gone or changed.
func (c *Client) Changed(names ...string) {
	c.tb.Helper()
	var changes []Object
	for _, name := range names {
		changes = append(changes, Object{"uri": c.URI(name), "type": 2})
	}
	c.Notify("workspace/didChangeWatchedFiles", Object{"changes": changes})
}
