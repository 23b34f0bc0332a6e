package main

import (
	"os"
	"runtime"
	"unsafe"
)

const interfaceVersion = 1

var module instance

//go:wasmexport pin_version
func pinVersion() int32 { return interfaceVersion }

//go:wasmexport pin_input
func pinInput(size uint32) *byte {
	// Nothing runs between calls, and nothing preempts one. Without this turn the collector's
	// worker may never finish a cycle, while memory grows.
	runtime.Gosched()
	return unsafe.SliceData(module.reserve(size))
}

//go:wasmexport pin_validate
func pinValidate() int32 { return int32(len(module.validate(os.Getenv("HOME")))) }

//go:wasmexport pin_lsp
func pinLSP() int32 { return int32(len(module.exchange(os.Getenv("HOME")))) }

//go:wasmexport pin_output
func pinOutput() *byte { return unsafe.SliceData(module.output) }
