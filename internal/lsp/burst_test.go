package lsp_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/pin-lsp/pin-lsp/internal/host"
	"github.com/pin-lsp/pin-lsp/internal/lsp"
	"github.com/pin-lsp/pin-lsp/internal/lsp/lsptest"
	"github.com/pin-lsp/pin-lsp/internal/sample"
)

const burstURI = "file:///burst/harness/harness.toml"

// newLineFrame puts an empty line at the top of the document.
func newLineFrame(version int) string {
	return lsptest.Frame(fmt.Sprintf(`{"method":"textDocument/didChange","params":{`+
		`"textDocument":{"uri":%q,"version":%d},"contentChanges":[{"text":"\n",`+
		`"range":{"start":{"line":0,"character":0},"end":{"line":0,"character":0}}}]}}`, burstURI, version))
}

func symbolsFrame(id string) string {
	return lsptest.Frame(fmt.Sprintf(
		`{"id":%s,"method":"textDocument/documentSymbol","params":{"textDocument":{"uri":%q}}}`, id, burstURI))
}

func startBurst(tb testing.TB, text string) *lsptest.Process {
	server := lsptest.StartProcess(tb)
	server.Exchange(initializeMessage(tb))
	server.Exchange(openMessage(tb, burstURI, text))
	return server
}

func decodeAll(t *testing.T, sent []json.RawMessage) []lsptest.Message {
	messages := make([]lsptest.Message, len(sent))
	for i, data := range sent {
		must(t, json.Unmarshal(data, &messages[i]))
	}
	return messages
}

func TestBurstOfEditsCostsFewChecks(t *testing.T) {
	var stream strings.Builder
	for version := 1; version <= 500; version++ {
		stream.WriteString(newLineFrame(version))
		if version == 250 {
			stream.WriteString(symbolsFrame("7"))
		}
	}
	var publications []lsptest.Publication
	var symbols []struct{ Range lsptest.Range }
	for _, message := range decodeAll(t, startBurst(t, badRoute()+sample.Config(1000)).ExchangeRaw(stream.String())) {
		switch message.Method {
		case "":
			must(t, json.Unmarshal(message.Result, &symbols))
		case "textDocument/publishDiagnostics":
			var p lsptest.Publication
			must(t, json.Unmarshal(message.Params, &p))
			publications = append(publications, p)
		}
	}
	equal(t, symbols[0].Range.Start.Line, 250)
	// Every check is of a new version, and so is published.
	if len(publications) >= 20 {
		t.Errorf("500 edits cost %d checks", len(publications))
	}
	last := publications[len(publications)-1]
	equal(t, *last.Version, 500)
	equal(t, last.Diagnostics[0].Range.Start.Line, 505)
}

func TestCancelledRequestIsNotWorkedOn(t *testing.T) {
	cancel := func(id string) string {
		return lsptest.Frame(`{"method":"$/cancelRequest","params":{"id":` + id + `}}`)
	}
	stream := newLineFrame(1) + symbolsFrame("7") + cancel("7") + newLineFrame(2) + symbolsFrame(`"7"`) + cancel("99")
	messages := decodeAll(t, startBurst(t, pinned).ExchangeRaw(stream))
	equal(t, len(messages), 3)
	wantError(t, messages[0], -32800, "cancelled")
	contains(t, string(messages[1].Params), `"version":2`)
	contains(t, string(messages[2].Result), "job")
}

func TestOpeningEveryDropInCostsOneCheck(t *testing.T) {
	// Every check reads the clock.
	clockReadings := 0
	now := func() time.Time {
		clockReadings++
		return lsptest.Today()
	}
	all := sample.DropIns(200)
	c := lsptest.Start(t, lsptest.Hosted(lsp.Host{Files: host.NewFiles(), Now: now}))
	for name, text := range all {
		c.Write(name, text)
	}
	c.Open("harness.toml", all["harness.toml"])
	first := clockReadings
	delete(all, "harness.toml")
	var docs []*lsptest.Document
	for name, text := range all {
		docs = append(docs, c.Open(name, text))
	}
	for _, doc := range docs {
		doc.Close()
	}
	equal(t, clockReadings, first)
}

func TestLargeConfigNoticesAnUnwatchedChangeAfterAnEdit(t *testing.T) {
	all := sample.DropIns(200)
	c := lsptest.Start(t, lsptest.Stdio)
	for name, text := range all {
		c.Write(name, text)
	}
	main := c.Open("harness.toml", all["harness.toml"])
	c.Write("harness.d/agent-99.toml", badRoute())
	main.Replace("\n", "\n\n")
	c.AwaitIdle()
	wantCodes(t, c.Diagnostics(c.URI("harness.d/agent-99.toml")), "invalid-value")
}
