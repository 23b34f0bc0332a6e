// Wasmbuild builds cmd/pinwasm, and joins its data segments so that it compresses better.
package main

import (
	"flag"
	"log"
	"os"
	"os/exec"
	"path/filepath"
)

const (
	public = "github.com/pin-lsp/pin-lsp/pincore/"
	core   = public + "internal/"
)

// inlined are the packages in which a keystroke spends its time. Inlining makes it a third shorter. In all the
// others it would only add 400 kB to the download.
var inlined = []string{
	"runtime", "internal/...", "sync/...", "math/bits", "unicode/utf8", "bytes", "errors", "path", "slices", "strings",
	"github.com/pelletier/go-toml/...",
	public + "diag", public + "pin",
	core + "syntax", core + "schema", core + "config", core + "rules", core + "fleet",
	core + "advice", core + "clients",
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
	linked, err := link(ldflags)
	if err != nil {
		return err
	}
	module, err := joinData(linked)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(output), 0o755); err != nil {
		return err
	}
	return os.WriteFile(output, module, 0o644)
}

// link builds into a new file, since the go command would take the changed output for up to date.
func link(ldflags string) ([]byte, error) {
	dir, err := os.MkdirTemp("", "wasmbuild")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, "linked.wasm")
	args := []string{"build", "-buildvcs=false", "-trimpath", "-buildmode=c-shared", "-ldflags=" + ldflags}
	// The last -gcflags that matches a package counts.
	args = append(args, "-gcflags=all=-l")
	for _, pattern := range inlined {
		args = append(args, "-gcflags="+pattern+"=")
	}
	command := exec.Command("go", append(args, "-o", path, "github.com/pin-lsp/pin-lsp/cmd/pinwasm")...)
	command.Env = append(os.Environ(), "GOOS=wasip1", "GOARCH=wasm")
	command.Stderr = os.Stderr
	if err := command.Run(); err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}
