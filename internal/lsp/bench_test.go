package lsp_test

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pin-lsp/pin-lsp/internal/host"
	"github.com/pin-lsp/pin-lsp/internal/lsp"
	"github.com/pin-lsp/pin-lsp/internal/lsp/lsptest"
	"github.com/pin-lsp/pin-lsp/internal/sample"
)

// session is a server with one open document. Unlike a client's, its exchange decodes nothing.
type session struct {
	*testing.B
	*lsptest.Document
	exchange func(message []byte) []byte
}

// eachServer runs a benchmark on the server's core in this process, and in wasm under wazero and V8.
func eachServer(b *testing.B, run func(s *session, seesDisk bool)) {
	b.Run("native", func(b *testing.B) {
		var sent []byte
		collect := func(message []byte) { sent = append(sent, message...) }
		server := lsp.NewServer(lsp.Host{Files: host.NewFiles(), Now: lsptest.Today}, collect)
		run(newSession(b, func(message []byte) []byte {
			sent = sent[:0]
			server.Handle(message)
			return sent
		}), true)
	})
	b.Run("wazero", func(b *testing.B) {
		module := lsptest.NewModule(b)
		run(newSession(b, func(message []byte) []byte { return module.Call("pin_lsp", message) }), false)
	})
	b.Run("v8", func(b *testing.B) { run(newSession(b, startNode(b)), false) })
}

// startNode hosts the module in Node.js, so each exchange includes two pipes.
func startNode(b *testing.B) (exchange func([]byte) []byte) {
	if _, err := exec.LookPath("node"); err != nil {
		b.Skip(err)
	}
	module := filepath.Join(b.TempDir(), "pinwasm.wasm")
	node := exec.CommandContext(b.Context(), "node", "--no-warnings", "lsptest/relay.mjs", module)
	// The module puts its standard error in append mode. On the real one, that breaks "go test >FILE".
	node.Stderr = b.Output()
	input, inputErr := node.StdinPipe()
	output, outputErr := node.StdoutPipe()
	writeErr := os.WriteFile(module, lsptest.ModuleCode(b), 0o600)
	if err := errors.Join(inputErr, outputErr, writeErr, node.Start()); err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { _ = node.Wait() })
	replies := bufio.NewReaderSize(output, 1<<20)
	return func(message []byte) []byte {
		_, writeErr := fmt.Fprintf(input, "%s\n", message)
		reply, readErr := replies.ReadBytes('\n')
		if err := errors.Join(writeErr, readErr); err != nil {
			b.Fatal(err)
		}
		return reply
	}
}

func newSession(b *testing.B, exchange func([]byte) []byte) *session {
	exchange(initializeMessage(b))
	return &session{B: b, exchange: exchange}
}

func (s *session) open(uri, text string) {
	s.Document = &lsptest.Document{URI: uri, Text: text}
	s.exchange(s.openMessage())
}

func (s *session) openMessage() []byte {
	return openMessage(s, s.URI, s.Text)
}

// eachSize runs a benchmark on an open config of each size.
func eachSize(b *testing.B, config func(harnesses int) string, run func(s *session)) {
	for _, harnesses := range []int{100, 1000, 10_000} {
		b.Run(fmt.Sprint(harnesses), func(b *testing.B) {
			eachServer(b, func(s *session, _ bool) {
				s.open("file:///bench/harness/harness.toml", config(harnesses))
				run(s)
			})
		})
	}
}

// repeat times messages in turn, once it has seen that each reply has the wanted text.
func (s *session) repeat(want string, messages ...[]byte) {
	for _, message := range messages {
		if reply := s.exchange(message); !bytes.Contains(reply, []byte(want)) {
			s.Fatalf("%q is not in %.500s", want, reply)
		}
	}
	for i := 0; s.Loop(); i++ {
		s.exchange(messages[i%len(messages)])
	}
}

func (s *session) ask(method string, params object, want string) {
	s.repeat(want, lsptest.Encode(s, object{"id": 2, "method": method, "params": params}))
}

// typeAndErase adds a line halfway down, and takes it out again.
func (s *session) typeAndErase(want string) {
	line := s.Position(len(s.Text) / 2).Line
	change := func(version int, end uint32, text string) []byte {
		return lsptest.Encode(s, object{"method": "textDocument/didChange", "params": object{
			"textDocument":   object{"uri": s.URI, "version": version},
			"contentChanges": []object{{"range": lsptest.Range{Start: at(line, 0), End: at(end, 0)}, "text": text}},
		}})
	}
	s.repeat(want, change(1, line, "\n"), change(2, line+1, ""))
}

// inLastPin returns the offset of text in the last pin on openrouter.
func (s *session) inLastPin(text string) int {
	route := strings.LastIndex(s.Text, `route = "openrouter"`)
	return route + strings.Index(s.Text[route:], text)
}

func (s *session) everything() object { return s.Params(object{"range": s.Range(0, len(s.Text))}) }

const clean = `"diagnostics":[]`

func BenchmarkOpen(b *testing.B) {
	eachSize(b, sample.Config, func(s *session) { s.repeat("", s.openMessage()) })
}

func BenchmarkKeystroke(b *testing.B) {
	eachSize(b, sample.Config, func(s *session) { s.typeAndErase(clean) })
}

func BenchmarkKeystrokeAmongErrors(b *testing.B) {
	eachSize(b, sample.Errors, func(s *session) { s.typeAndErase("unknown-key") })
}

func BenchmarkKeystrokeAmongUnknownModels(b *testing.B) {
	eachSize(b, sample.UnknownModels, func(s *session) { s.typeAndErase(`"code":"model-`) })
}

func BenchmarkKeystrokeAmong1000DropIns(b *testing.B) {
	texts := sample.DropIns(1000)
	disk := saveLongAgo(b, texts)
	eachServer(b, func(s *session, seesDisk bool) {
		for name, text := range texts {
			if !seesDisk && name != "harness.toml" {
				s.open(disk.URI(name), text)
			}
		}
		s.open(disk.URI("harness.toml"), texts["harness.toml"])
		s.typeAndErase(clean)
	})
}

func BenchmarkHover(b *testing.B) {
	eachSize(b, sample.Config, func(s *session) { s.ask("textDocument/hover", s.At(s.inLastPin("route"), nil), "litellm") })
}

func BenchmarkKeyCompletion(b *testing.B) {
	eachSize(b, sample.Config, func(s *session) {
		s.ask("textDocument/completion", s.At(s.inLastPin("\n\n")+1, nil), "accept_served")
	})
}

func BenchmarkModelCompletion(b *testing.B) {
	eachSize(b, sample.Config, func(s *session) {
		s.ask("textDocument/completion", s.At(s.inLastPin(sample.Model), nil), "deepseek/")
	})
}

func BenchmarkCodeActions(b *testing.B) {
	eachSize(b, sample.Errors, func(s *session) {
		key := strings.Index(s.Text, "wrokdir")
		s.ask("textDocument/codeAction", s.Params(object{"range": s.Range(key, key)}), "quickfix")
	})
}

func BenchmarkCodeActionsForAll(b *testing.B) {
	eachSize(b, sample.Errors, func(s *session) { s.ask("textDocument/codeAction", s.everything(), "quickfix") })
}

func BenchmarkRename(b *testing.B) {
	eachSize(b, sample.Config, func(s *session) {
		s.ask("textDocument/rename", s.At(strings.LastIndex(s.Text, "agent-"), object{"newName": "renamed"}), "changes")
	})
}

func BenchmarkSymbols(b *testing.B) {
	eachSize(b, sample.Config, func(s *session) { s.ask("textDocument/documentSymbol", s.Params(nil), "agent-99") })
}

func BenchmarkSemanticTokens(b *testing.B) {
	eachSize(b, sample.Config, func(s *session) { s.ask("textDocument/semanticTokens/full", s.Params(nil), `"data":[0`) })
}

func BenchmarkInlayHints(b *testing.B) {
	eachSize(b, sample.Config, func(s *session) { s.ask("textDocument/inlayHint", s.everything(), "label") })
}

func BenchmarkDescribe(b *testing.B) {
	eachSize(b, sample.Config, func(s *session) { s.ask("pin/describe", s.Params(nil), "agent-99") })
}
