// Pin-lsp checks the harness daemon's harness.toml, on the command line and as a language server.
package main

import (
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/pin-lsp/pin-lsp/internal/report/inert"
	"github.com/pin-lsp/pin-lsp/internal/version"
)

// exitError ends the process with a status, after the reason has been printed.
type exitError int

const (
	errFindings    exitError = 1
	errCouldNotRun exitError = 2
)

func (e exitError) Error() string { return fmt.Sprint("exit status ", int(e)) }

func main() {
	err := newRootCommand().Execute()
	if status, explained := errors.AsType[exitError](err); explained {
		os.Exit(int(status))
	}
	if err != nil {
		complain(err)
		os.Exit(int(errCouldNotRun))
	}
}

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "pin-lsp",
		Short: "Check harness.toml and its model pins",
		Long: `pin-lsp checks the harness daemon's harness.toml, above all its model pins.
An error means that the daemon would refuse the config.

With no command it is a language server, on standard input and output.`,
		Example: `  pin-lsp check                      check the nearest harness.toml
  pin-lsp check --fix harness.toml   fix what has one right answer
  pin-lsp describe                   list the harnesses and their pins
  pin-lsp diff --base HEAD           show whether a pin became weaker
  pin-lsp audit .                    write the record for a security team
  pin-lsp explain pin-fallbacks      say why a rule exists`,
		Version:       version.String(),
		SilenceUsage:  true,
		SilenceErrors: true,
		Args:          refuseArguments,
		RunE: func(*cobra.Command, []string) error {
			if term.IsTerminal(int(os.Stdin.Fd())) {
				fmt.Fprintln(os.Stderr, `pin-lsp: waiting for an editor; press Ctrl-C, and see "pin-lsp --help"`)
			}
			return exitError(serve())
		},
	}
	root.SetFlagErrorFunc(func(command *cobra.Command, err error) error {
		return fmt.Errorf("%s\nRun %q for usage", inert.Text(err.Error()), command.CommandPath()+" --help")
	})
	root.Flags().Bool("stdio", false, "serve LSP on standard input and output, as with no arguments")
	root.Flags().String("clientProcessId", "", "added by some editors, and ignored")
	root.Flags().Lookup("clientProcessId").Hidden = true
	root.AddCommand(
		newCheckCommand(),
		newFmtCommand(),
		newDescribeCommand(),
		newAuditCommand(),
		newDiffCommand(),
		newSetCommand(),
		newSimulateCommand(),
		newExplainCommand(),
		newCatalogCommand(),
	)
	return root
}

func refuseArguments(root *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	if _, err := os.Stat(args[0]); err == nil || strings.HasSuffix(args[0], ".toml") {
		return fmt.Errorf("unknown command %q; to check it, run: pin-lsp check %s", args[0], inert.Text(args[0]))
	}
	var names []string
	for _, command := range root.Commands() {
		if command.IsAvailableCommand() {
			names = append(names, command.Name())
		}
	}
	advice := didYouMean(args[0], names, "the commands are "+strings.Join(names, ", "))
	return fmt.Errorf("unknown command %q; %s", args[0], advice)
}

// complain prints an error on standard error.
func complain(err error) {
	lines := strings.Split(err.Error(), "\n")
	for i, line := range lines {
		lines[i] = inert.Text(line)
	}
	fmt.Fprintln(os.Stderr, "pin-lsp:", strings.Join(lines, "\n"))
}

// collectRarely tunes the garbage collector for a short run. An ordinary check ends before the
// first collection, and the memory limit keeps a huge one under 512 MiB.
func collectRarely(*cobra.Command, []string) {
	debug.SetGCPercent(800)
	debug.SetMemoryLimit(320 << 20)
}
