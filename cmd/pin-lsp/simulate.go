package main

import (
	"errors"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/pin-lsp/pin-lsp/internal/report"
	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

func newSimulateCommand() *cobra.Command {
	var (
		flags        inputFlags
		format, name string
		call         pin.Call
	)
	command := &cobra.Command{
		Use:   "simulate [PATH|-] --harness NAME",
		Short: "Judge one served call against a harness's pin",
		Long: `Judge one served call against a harness's pin, and say what would follow. Leave out
--served-model or --served-provider for a call whose transcript does not record it.

Exit status: 0 for any verdict, a mismatch included, and 2 if there can be none.`,
		Example: `  pin-lsp simulate --harness nightly --served-model acme/big-1 --served-provider DeepInfra
  pin-lsp simulate harness.toml --harness nightly --served-model acme/small-1 --format json`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			if !command.Flags().Changed("harness") {
				return errors.New(`say whose pin to use with --harness NAME; "pin-lsp describe" lists the names`)
			}
			config, err := flags.load(args)
			if err != nil {
				return err
			}
			showErrors(config)
			harness, err := config.Harness(name)
			if err != nil {
				return err
			}
			call.At = time.Now()
			verdict, err := harness.Judge(call)
			if err != nil {
				return err
			}
			return report.Verdict(os.Stdout, format, harness, call, verdict, report.StyleOf(os.Stdout))
		},
	}
	flags.addTo(command)
	addFormat(command, &format, report.Text, report.JSON)
	command.Flags().StringVar(&name, "harness", "", "the `NAME` of the pinned harness")
	command.Flags().StringVar(&call.Model, "served-model", "", "the `MODEL` that the call records")
	command.Flags().StringVar(&call.Provider, "served-provider", "", "the `PROVIDER` that the call records")
	completeFlag(command, "harness", flags.completeHarnesses(func(h pincore.Harness) bool { return h.Pin != nil }))
	completeFlag(command, "served-model", cobra.NoFileCompletions)
	completeFlag(command, "served-provider", cobra.NoFileCompletions)
	return command
}
