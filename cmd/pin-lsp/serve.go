package main

import (
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"

	"github.com/pin-lsp/pin-lsp/internal/host"
	"github.com/pin-lsp/pin-lsp/internal/lsp"
	"github.com/pin-lsp/pin-lsp/internal/lsp/editorprocess"
	"github.com/pin-lsp/pin-lsp/internal/openrouter"
)

// serve runs the language server on standard input and output.
func serve() (exitCode int) {
	// Room for a whole check, so that the collector's own pacing is only a backstop, unless
	// a huge file takes the process towards 512 MiB.
	debug.SetGCPercent(200)
	debug.SetMemoryLimit(320 << 20)
	return lsp.Serve(&idleCollector{input: os.Stdin}, os.Stdout, lsp.Host{
		Files:       host.NewFiles(),
		Env:         host.Env(),
		Catalog:     openrouter.Current,
		WatchEditor: func(pid int) { editorprocess.Watch(pid, func() { os.Exit(1) }) },
	})
}

// idleCollector collects garbage when the server turns to wait for input. Each keystroke
// leaves the previous check behind; collecting that between keystrokes, rather than during
// the next one, lowers both latency and peak memory.
type idleCollector struct {
	input io.Reader
	// collectedAt is the total of bytes allocated at the last collection.
	collectedAt uint64
	allocated   [1]metrics.Sample
}

func (c *idleCollector) Read(buffer []byte) (int, error) {
	const worthCollecting = 2 << 20
	c.allocated[0].Name = "/gc/heap/allocs:bytes"
	metrics.Read(c.allocated[:])
	if total := c.allocated[0].Value.Uint64(); total-c.collectedAt > worthCollecting {
		c.collectedAt = total
		go runtime.GC()
	}
	return c.input.Read(buffer)
}
