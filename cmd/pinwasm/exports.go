package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"unsafe"
)

const interfaceVersion = 1

var module instance

// With one thread, a collection runs inside whichever call sets it off. This makes them rarer,
// until a huge file takes the module towards 512 MiB.
func init() { //nolint:gochecknoinits // A reactor runs no main.
	if runtime.GOARCH == "wasm" {
		debug.SetGCPercent(400)
		debug.SetMemoryLimit(320 << 20)
	}
}

// Version returns the version of this interface.
//
//go:wasmexport pin_version
func Version() int32 { return interfaceVersion }

// Input returns the address to write the next call's input to.
//
//go:wasmexport pin_input
func Input(size uint32) *byte {
	// Nothing runs between calls, and nothing preempts one. Without this turn the collector's
	// worker may never finish a cycle, while memory grows.
	runtime.Gosched()
	return unsafe.SliceData(module.reserve(size))
}

// Validate checks a set of files, and returns the reply's length.
//
//go:wasmexport pin_validate
func Validate() int32 { return int32(len(module.validate(os.Getenv("HOME")))) }

// LSP handles one protocol message, and returns the reply's length.
//
//go:wasmexport pin_lsp
func LSP() int32 { return int32(len(module.exchange(os.Getenv("HOME")))) }

// Output returns the reply's address.
//
//go:wasmexport pin_output
func Output() *byte { return unsafe.SliceData(module.output) }
