package main

import (
	"os"
	"sync"

	"github.com/pin-lsp/pin-lsp/internal/host"
	"github.com/pin-lsp/pin-lsp/internal/lsp"
	"github.com/pin-lsp/pin-lsp/internal/lsp/editorprocess"
	"github.com/pin-lsp/pin-lsp/internal/openrouter"
)

// serve runs the language server on standard input and output.
func serve() (exitCode int) {
	return lsp.Serve(os.Stdin, os.Stdout, lsp.Host{
		Files:       host.NewFiles(),
		Env:         host.Env(),
		Catalog:     sync.OnceValue(openrouter.Current),
		WatchEditor: func(pid int) { editorprocess.Watch(pid, func() { os.Exit(1) }) },
	})
}
