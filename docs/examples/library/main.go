// Library checks the config on standard input with pincore.
package main

import (
	"fmt"
	"io"
	"log"
	"os"
	"time"

	"github.com/pin-lsp/pin-lsp/pincore"
)

func main() {
	text, err := io.ReadAll(os.Stdin)
	if err != nil {
		log.Fatal(err)
	}
	config := pincore.Check("harness.toml", string(text), pincore.Options{Scope: pincore.Global, Now: time.Now()})
	for _, file := range config.Files {
		for _, d := range file.Diagnostics {
			fmt.Printf("%s: %s [%s]\n", d.Severity, d.Text(), d.Code)
		}
	}
}
