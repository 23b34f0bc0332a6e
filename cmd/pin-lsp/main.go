// Pin-lsp checks the harness daemon's harness.toml, on the command line and as a language server.
package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/pin-lsp/pin-lsp/internal/version"
)

func main() {
	root := &cobra.Command{Use: "pin-lsp", Version: version.String(), SilenceUsage: true, SilenceErrors: true}
	if err := root.Execute(); err != nil {
		fmt.Fprintln(os.Stderr, "pin-lsp:", err)
		os.Exit(2)
	}
}
