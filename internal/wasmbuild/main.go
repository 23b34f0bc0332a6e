// Wasmbuild builds cmd/pinwasm, and rewrites the linker's output to be smaller and faster.
package main

import (
	"flag"
	"log"
	"os"
	"os/exec"
	"path/filepath"
)

func main() {
	output := flag.String("o", "bin/pinwasm.wasm", "the file to write")
	ldflags := flag.String("ldflags", "-s -w", "flags for the linker")
	flag.Parse()
	log.SetFlags(0)
	if err := build(*output, *ldflags); err != nil {
		log.Fatal("wasmbuild: ", err)
	}
}

func build(output, ldflags string) error {
	linked, err := link("-buildmode=c-shared", "-ldflags="+ldflags, "github.com/pin-lsp/pin-lsp/cmd/pinwasm")
	if err != nil {
		return err
	}
	module, err := rewrite(linked)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(output), 0o755); err != nil {
		return err
	}
	return os.WriteFile(output, module, 0o644)
}

// link builds into a new file, since the go command would take a rewritten one for up to date.
func link(args ...string) ([]byte, error) {
	dir, err := os.MkdirTemp("", "wasmbuild")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, "linked.wasm")
	command := exec.Command("go", append([]string{"build", "-buildvcs=false", "-trimpath", "-o", path}, args...)...)
	command.Env, command.Stderr = append(os.Environ(), "GOOS=wasip1", "GOARCH=wasm"), os.Stderr
	if err := command.Run(); err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}
