package lsp_test

import (
	"encoding/json"
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/pin-lsp/pin-lsp/internal/lsp"
	"github.com/pin-lsp/pin-lsp/internal/lsp/lsptest"
	"github.com/pin-lsp/pin-lsp/pincore/files"
)

func TestMemoryIsFlatOverEdits(t *testing.T) {
	// Every edit writes a name that is new, so that a cache which only grows would show.
	const text = "[harness.a]\nharness = \"pi\"\nprompt_file = \"000000\"\n"
	send := lsptest.Hosted(lsp.Host{Files: files.Empty}).Start(t)
	send(initializeMessage(t))
	send(openMessage(t, "file:///a.toml", text))
	const change = `{"method":"textDocument/didChange","params":{` +
		`"textDocument":{"uri":"file:///a.toml","version":%[1]d},"contentChanges":[{` +
		`"range":{"start":{"line":2,"character":15},"end":{"line":2,"character":21}},"text":"%06[1]d"}]}}`
	heapAfter := func(first, last int) int {
		for i := first; i < last; i++ {
			sent := send(fmt.Appendf(nil, change, i))
			if !strings.Contains(string(sent[0]), fmt.Sprintf("%06d", i)) {
				t.Fatalf("edit %d gave %s", i, sent)
			}
		}
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc)
	}
	early, late := heapAfter(1, 1000), heapAfter(1000, 100_000)
	runtime.KeepAlive(send)
	if late > early+512<<10 {
		t.Errorf("the heap grew from %d to %d bytes", early, late)
	}
}

// FuzzDispatcher sends a method and params, as a request and as a notification, and then the
// params alone as a message and as a stream.
func FuzzDispatcher(f *testing.F) {
	const everyParam = `{"textDocument":{"uri":"file:///c/harness.toml","version":2,"text":"[harness.a]"},` +
		`"position":{"line":4,"character":15},"range":{"start":{"line":9,"character":3},"end":{"line":0,"character":99}},` +
		`"contentChanges":[{"range":{"start":{"line":1,"character":2},"end":{"line":3,"character":1}},` +
		`"text":"\ud83d\r"}],` +
		`"changes":[{"uri":"file:///c/extra","type":1}],` +
		`"settings":{"pin-lsp":{"scopes":{"*":"project"},"ignore":["key-case"]}},` +
		`"newName":"b","query":"j","harness":"job","key":"prompt","value":"x","scope":"global","servedModel":"m"}`
	otherMethods := []string{"completion", "didOpen", "didChange", "didSave", "didClose"}
	for _, method := range append(otherMethods, documentMethods...) {
		f.Add("textDocument/"+method, everyParam)
	}
	for method := range strings.FieldsSeq(`workspace/symbol workspace/didChangeWatchedFiles workspace/didChangeConfiguration
		pin/status pin/routes pin/describe pin/simulate pin/edit pin/declareScope`) {
		f.Add(method, everyParam)
	}
	f.Add("shutdown", lsptest.Frame(initialize)+"Content-Length: 1\n\n{")

	f.Fuzz(func(t *testing.T, method, params string) {
		host := lsp.Host{Files: files.Empty, Now: lsptest.Today}
		server := lsp.NewServer(host, func(message []byte) {
			var sent struct {
				Error  lsptest.Error
				Params struct{ Message string }
			}
			must(t, json.Unmarshal(message, &sent))
			if sent.Error.Code == -32603 || strings.HasPrefix(sent.Params.Message, method+": internal error") {
				t.Fatalf("%s", message)
			}
		})
		open := func(name, text string) []byte {
			return openMessage(t, "file:///c/"+name, text)
		}
		server.Handle(initializeMessage(t))
		server.Handle(open("harness.toml", mainFile+badRoute()))
		server.Handle(open("extra/pair.toml", dropIn))
		quoted, _ := json.Marshal(method)
		server.Handle(fmt.Appendf(nil, `{"id":2,"method":%s,"params":%s}`, quoted, params))
		server.Handle(fmt.Appendf(nil, `{"method":%s,"params":%s}`, quoted, params))
		server.Handle([]byte(params))
		lsp.Serve(strings.NewReader(params), &writeLog{}, host)
	})
}
