package lsptest

import (
	"encoding/json"
	"slices"
	"testing"
	"time"

	"github.com/pin-lsp/pin-lsp/internal/host"
	"github.com/pin-lsp/pin-lsp/internal/lsp"
	"github.com/pin-lsp/pin-lsp/pincore"
)

// Transport hands a server one message, and returns all that it sends in turn.
type Transport func(message []byte) []json.RawMessage

// Backend starts a server that lasts until the test ends.
type Backend struct {
	Name string
	// SeesDisk is false where only open documents can be known.
	SeesDisk bool
	Start    func(tb testing.TB) Transport
}

var (
	// Stdio is the built binary.
	Stdio = Backend{"stdio", true, func(tb testing.TB) Transport { return StartProcess(tb).Exchange }}
	// Wasm is the built module, under wazero.
	Wasm = Backend{"wasm", false, func(tb testing.TB) Transport { return NewModule(tb).Exchange }}
	// InProcess is a server in the test's own process, with the real disk and the clock at [Today].
	InProcess = Backend{"in-process", true, func(tb testing.TB) Transport {
		return startServer(lsp.Host{
			Files: host.NewFiles(), Directories: host.Directories{},
			Env: pincore.Env{Home: host.Slash(tb.TempDir())}, Now: Today,
		})
	}}
)

// Today is a Tuesday on which the embedded catalog is fresh.
func Today() time.Time { return time.Date(2026, time.December, 1, 12, 0, 0, 0, time.UTC) }

// Hosted is a server in the test's own process, on a host of the test's making.
func Hosted(h lsp.Host) Backend {
	return Backend{"hosted", h.Files != nil, func(testing.TB) Transport { return startServer(h) }}
}

func startServer(h lsp.Host) Transport {
	var sent []json.RawMessage
	server := lsp.NewServer(h, func(message []byte) { sent = append(sent, slices.Clone(message)) })
	return func(message []byte) []json.RawMessage {
		sent = nil
		server.Handle(message)
		return sent
	}
}

// Each runs test against every backend.
func Each(t *testing.T, test func(t *testing.T, backend Backend)) {
	t.Helper()
	EachWithDisk(t, test)
	t.Run(Wasm.Name, func(t *testing.T) { test(t, Wasm) })
}

// EachWithDisk runs test against every backend that reads files.
func EachWithDisk(t *testing.T, test func(t *testing.T, backend Backend)) {
	t.Helper()
	for _, backend := range []Backend{InProcess, Stdio} {
		t.Run(backend.Name, func(t *testing.T) { test(t, backend) })
	}
}

func check(tb testing.TB, err error) {
	if err != nil {
		tb.Helper()
		tb.Fatal(err)
	}
}
