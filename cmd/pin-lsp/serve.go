package main

import (
	"errors"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"syscall"
	"time"

	"github.com/pin-lsp/pin-lsp/internal/host"
	"github.com/pin-lsp/pin-lsp/internal/lsp"
	"github.com/pin-lsp/pin-lsp/internal/openrouter"
)

// serve runs the language server on standard input and output.
func serve() (exitCode int) {
	// Room for a whole check, so that the collector's own pacing is only a backstop, unless
	// a huge file takes the process towards 512 MiB.
	debug.SetGCPercent(200)
	debug.SetMemoryLimit(320 << 20)
	return lsp.Serve(os.Stdin, os.Stdout, lsp.Host{
		Files:       host.NewFiles(),
		Directories: host.Directories{},
		Idle:        new(idleCollector).collect,
		Env:         host.Env(),
		Catalog:     openrouter.Current,
		WatchEditor: exitWithEditor,
	})
}

// exitWithEditor has the server end once a process has. It ignores one that it cannot see at the start: an editor
// outside the server's container gives an id from another namespace.
func exitWithEditor(pid int) {
	editor, err := os.FindProcess(pid)
	// Another user's process refuses the signal, but is there.
	exists := func() bool { return !errors.Is(editor.Signal(syscall.Signal(0)), os.ErrProcessDone) }
	if err != nil || !exists() {
		return
	}
	go func() {
		defer os.Exit(1)
		if runtime.GOOS == "windows" { // It has no such signal, but lets any process wait for any other.
			_, _ = editor.Wait()
			return
		}
		for exists() {
			time.Sleep(time.Second)
		}
	}()
}

// idleCollector collects the garbage of a check between keystrokes, and not during the next one.
// Without it, at 1,000 harnesses, the slowest keystrokes take a third longer and peak memory is 70% higher.
type idleCollector struct {
	// collectedAt is the total of bytes allocated at the last collection.
	collectedAt uint64
}

func (c *idleCollector) collect() {
	samples := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}, {Name: "/gc/heap/live:bytes"}}
	metrics.Read(samples)
	allocated, live := samples[0].Value.Uint64(), samples[1].Value.Uint64()
	// A collection costs in proportion to the live heap, which is large in a large workspace.
	if worthCollecting := max(256<<10, live/4); allocated-c.collectedAt > worthCollecting {
		c.collectedAt = allocated
		go runtime.GC()
	}
}
