// Pack rewrites the WebAssembly module named by its argument, so that it compresses better.
package main

import (
	"log"
	"os"

	"github.com/pin-lsp/pin-lsp/internal/wasmpack"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: pack MODULE.wasm")
	}
	if err := pack(os.Args[1]); err != nil {
		log.Fatal("pack: ", err)
	}
}

func pack(path string) error {
	module, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if module, err = wasmpack.Pack(module); err != nil {
		return err
	}
	return os.WriteFile(path, module, 0o644)
}
