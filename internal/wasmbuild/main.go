// Wasmbuild builds cmd/pinwasm so that it is small once compressed.
package main

import (
	"flag"
	"log"
	"os"
	"os/exec"
)

const module = "github.com/pin-lsp/pin-lsp"

// cold lists packages in which a keystroke spends little time. Inlining there only adds size.
var cold = []string{
	module + "/internal/...", module + "/pincore", module + "/pincore/catalog",
	module + "/pincore/internal/assist", module + "/pincore/internal/grammar",
	"encoding/json", "fmt", "log", "net/...", "os", "reflect", "time",
	"github.com/bmatcuk/...", "github.com/robfig/...", "github.com/tliron/...",
}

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
	args := []string{"build", "-buildmode=c-shared", "-buildvcs=false", "-trimpath", "-ldflags=" + ldflags, "-o", output}
	for _, pattern := range cold {
		args = append(args, "-gcflags="+pattern+"=-l")
	}
	command := exec.Command("go", append(args, module+"/cmd/pinwasm")...)
	command.Env, command.Stderr = append(os.Environ(), "GOOS=wasip1", "GOARCH=wasm"), os.Stderr
	if err := command.Run(); err != nil {
		return err
	}
	code, err := os.ReadFile(output)
	if err != nil {
		return err
	}
	if code, err = pack(code); err != nil {
		return err
	}
	return os.WriteFile(output, code, 0o644)
}
