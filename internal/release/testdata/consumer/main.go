// Command consumer stands for a program in another module that checks a config with pincore.
package main

import (
	_ "embed"
	"fmt"

	"github.com/pin-lsp/pin-lsp/pincore"
)

//go:embed harness.toml
var text string

func main() {
	for _, diagnostic := range pincore.Check("harness.toml", text, pincore.Options{}).Entry.Diagnostics {
		fmt.Println(diagnostic.Code)
	}
}
