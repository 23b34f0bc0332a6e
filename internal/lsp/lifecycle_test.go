package lsp_test

import (
	"bytes"
	"encoding/json"
	"io"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/pin-lsp/pin-lsp/internal/lsp"
	"github.com/pin-lsp/pin-lsp/internal/lsp/lsptest"
	"github.com/pin-lsp/pin-lsp/internal/testbuild"
	"github.com/pin-lsp/pin-lsp/pincore/catalog"
	"github.com/pin-lsp/pin-lsp/pincore/files"
)

const (
	initialize = `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"capabilities":{}}}`
	shutdown   = `{"jsonrpc":"2.0","id":2,"method":"shutdown"}`
	exit       = `{"jsonrpc":"2.0","method":"exit"}`
)

func TestLifecycle(t *testing.T) {
	lsptest.Each(t, func(t *testing.T, backend lsptest.Backend) {
		c := lsptest.Connect(t, backend)
		wantError(t, c.Request("pin/routes", object{}), -32002, "not initialized")
		wantError(t, c.Request("shutdown", nil), -32002, "not initialized")
		c.Open("early.toml", badRoute())
		equal(t, c.Received, nil)

		wantError(t, c.Request("initialize", []int{1}), -32602, "")
		capabilities := c.Initialize(object{"processId": nil, "capabilities": object{"textDocument": []int{}}})
		equal(t, capabilities["textDocumentSync"], any(object{"openClose": true, "change": 2.0, "save": true}))
		wantError(t, c.Request("initialize", object{}), -32600, "already")
		wantWorking(t, c)

		equal(t, string(c.Request("shutdown", nil).Result), "null")
		wantError(t, c.Request("shutdown", nil), -32600, "shut down")
		wantError(t, c.Request("pin/routes", object{}), -32600, "shut down")
		c.Received = nil
		c.Open("late.toml", badRoute())
		equal(t, c.Received, nil)
	})
}

func TestMalformedMessageFailsAlone(t *testing.T) {
	lsptest.Each(t, func(t *testing.T, backend lsptest.Backend) {
		c := lsptest.Start(t, backend)
		for _, bad := range []struct {
			message, id string
			code        int
		}{
			{``, "null", -32700},
			{`{"id":1,"method":`, "null", -32700},
			{`{"id":1,"method":"pin/routes","params":{,}}`, "null", -32700},
			{strings.Repeat("[", 20_000), "null", -32700},
			{`[]`, "null", -32600},
			{`null`, "null", -32600},
			{`{"id":7}`, "7", -32600},
			{`{"id":7,"method":3}`, "7", -32600},
			{`{"id":{},"method":"pin/routes"}`, "null", -32600},
			{`{"id":"a\"b","method":"no/such"}`, `"a\"b"`, -32601},
			{`{"id":9007199254740993,"method":"$/such"}`, "9007199254740993", -32601},
			{`{"id":0,"method":"textDocument/moniker","params":{}}`, "0", -32601},
			{`{"id":7,"method":"textDocument/hover"}`, "7", -32602},
			{`{"id":7,"method":"textDocument/hover","params":{"position":{"line":-1}}}`, "7", -32602},
			{`{"id":7,"method":"pin/status","params":{"textDocument":3}}`, "7", -32602},
		} {
			responses := c.Send([]byte(bad.message))
			equal(t, len(responses), 1)
			equal(t, string(responses[0].ID), bad.id)
			wantError(t, responses[0], bad.code, "")
		}

		c.Received = nil
		c.Notify("no/such", object{})
		c.Notify("$/cancelRequest", object{"id": 1})
		equal(t, c.Send([]byte(`{"id":99,"result":null}`)), nil)
		equal(t, c.Received, nil)

		c.Notify("textDocument/didOpen", object{"textDocument": "?"})
		contains(t, lsptest.Drain[struct{ Message string }](c, "window/logMessage")[0].Message, "invalid params")
		wantWorking(t, c)
	})
}

type panickingFiles struct{ files.System }

func (p panickingFiles) Read(name string) (string, error) {
	if strings.HasSuffix(name, ".md") {
		panic("a broken disk")
	}
	return p.System.Read(name)
}

func TestPanicFailsOneMessage(t *testing.T) {
	c := lsptest.Start(t, lsptest.Hosted(lsp.Host{
		Files:   panickingFiles{files.Empty},
		Catalog: func() *catalog.Catalog { panic("a broken catalog") },
	}))
	wantError(t, c.Request("pin/status", c.Open("other/harness.toml", "").Params(nil)), -32603, "a broken catalog")

	doc := c.Open("harness.toml", mainFile+prompted)
	contains(t, lsptest.Drain[struct{ Message string }](c, "window/logMessage")[0].Message, "a broken disk")
	equal(t, doc.Hover(1), nil)
	doc.SetText(badRoute())
	wantCodes(t, doc.Diagnostics(), "invalid-value")
}

func TestExitCodes(t *testing.T) {
	for name, c := range map[string]struct {
		messages   []string
		closeStdin bool
		want       int
	}{
		"exit after shutdown":           {[]string{initialize, shutdown, exit}, false, 0},
		"exit after a second shutdown":  {[]string{initialize, shutdown, shutdown, exit}, false, 0},
		"exit without shutdown":         {[]string{initialize, exit}, false, 1},
		"exit before initialize":        {[]string{exit}, false, 1},
		"end of input after shutdown":   {[]string{initialize, shutdown}, true, 0},
		"end of input without shutdown": {[]string{initialize}, true, 1},
	} {
		t.Run(name, func(t *testing.T) {
			server := lsptest.StartProcess(t, "--stdio")
			for _, message := range c.messages {
				_, err := io.WriteString(server.Stdin, lsptest.Frame(message))
				must(t, err)
			}
			if c.closeStdin {
				must(t, server.Stdin.Close())
			}
			equal(t, server.ExitCode(), c.want)
		})
	}
}

func TestExitsWithItsEditor(t *testing.T) {
	editor := exec.CommandContext(t.Context(), testbuild.Binary(t))
	editor.Env = lsptest.BareEnvironment(t)
	editorInput, err := editor.StdinPipe()
	must(t, err)
	must(t, editor.Start())

	server := lsptest.StartProcess(t)
	params := object{"processId": editor.Process.Pid}
	server.Exchange(lsptest.Encode(t, object{"id": 1, "method": "initialize", "params": params}))
	must(t, editorInput.Close())
	_ = editor.Wait()
	equal(t, server.ExitCode(), 1)
}

func TestIgnoresAnEditorItNeverSaw(t *testing.T) {
	c := lsptest.Connect(t, lsptest.Stdio)
	c.Initialize(object{"processId": 1<<31 - 2})
	wantWorking(t, c)
}

func TestHeaders(t *testing.T) {
	server := lsptest.StartProcess(t)
	server.Exchange([]byte(initialize))
	const request = `{"id":5,"method":"pin/routes"}`
	length := strconv.Itoa(len(request))
	for stream, wantCode := range map[string]int{
		"content-length:" + length + "\n\n" + request:                                   0,
		"\r\nContent-Length: " + length + "\r\nContent-Type: x; y=z\r\n\r\n" + request:  0,
		"Content-Length: many\r\n\r\n" + request:                                        -32700,
		"Content-Length: -4\r\n\r\n" + request:                                          -32700,
		"Content-Length: 99999999999999999999\r\n\r\n" + request:                        -32700,
		"Content-Length: 5\r\n\r\n" + request:                                           -32700,
		"Content-Type: x\r\n\r\n" + strings.Repeat("x", 32<<10-len("Content-Length")/2): -32700,
	} {
		replies := server.ExchangeRaw(stream)
		equal(t, len(replies), 1)
		var reply struct{ Error lsptest.Error }
		must(t, json.Unmarshal(replies[0], &reply))
		equal(t, reply.Error.Code, wantCode)
	}
}

func TestOversizedMessageIsRefused(t *testing.T) {
	oversized := bytes.Repeat([]byte{' '}, lsp.MaxMessage+1)
	for _, backend := range []lsptest.Backend{lsptest.Stdio, lsptest.Wasm} {
		t.Run(backend.Name, func(t *testing.T) {
			c := lsptest.Start(t, backend)
			wantError(t, c.Send(oversized)[0], -32600, "64 MiB")
			contains(t, lsptest.Drain[struct{ Message string }](c, "window/showMessage")[0].Message, "64 MiB")
			wantWorking(t, c)
		})
	}

	var out bytes.Buffer
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	header := strings.NewReader("Content-Length: " + strconv.Itoa(len(oversized)) + "\r\n\r\n")
	lsp.Serve(io.MultiReader(header, bytes.NewReader(oversized)), &out, lsp.Host{})
	runtime.ReadMemStats(&after)
	contains(t, out.String(), "64 MiB")
	if allocated := after.TotalAlloc - before.TotalAlloc; allocated > 1<<20 {
		t.Errorf("refusing it allocated %d bytes", allocated)
	}
}

type writeLog []string

func (w *writeLog) Write(data []byte) (int, error) {
	*w = append(*w, string(data))
	return len(data), nil
}

func TestEachMessageIsOneWrite(t *testing.T) {
	var writes writeLog
	equal(t, lsp.Serve(strings.NewReader(lsptest.Frame(initialize)+lsptest.Frame(shutdown)), &writes, lsp.Host{}), 0)
	equal(t, len(writes), 2)
	equal(t, writes[1], lsptest.Frame(`{"jsonrpc":"2.0","id":2,"result":null}`))
}
