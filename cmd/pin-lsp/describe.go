package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/pin-lsp/pin-lsp/internal/report"
	"github.com/pin-lsp/pin-lsp/internal/report/inert"
	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

func newDescribeCommand() *cobra.Command {
	var (
		flags   inputFlags
		chosen  selectionFlags
		format  string
		gateway string
	)
	command := &cobra.Command{
		Use:   "describe [PATH|-]",
		Short: "List a config's harnesses with their triggers and pins",
		Long: `List the harnesses of a config and its drop-ins. The table is a quick look. The JSON
form has every key of each pin, the next firing, and why the policy is broken.
The litellm form is the model_list that a gateway needs for the pins.

If the config has errors, they go to standard error and the exit status is 1.`,
		Example: `  pin-lsp describe
  pin-lsp describe --harness 'review-*' --where model_pin.route=openrouter
  pin-lsp describe --format json harness.toml | jq '.[] | select(.model_pin == null) | .name'`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			if gateway != "" && format != report.LiteLLM {
				return errors.New("--gateway needs --format litellm")
			}
			selection, err := chosen.selection()
			if err != nil {
				return err
			}
			if format == report.LiteLLM && !selection.IsAll() {
				return errors.New("--format litellm covers every pin of a gateway; choose with --gateway")
			}
			config, err := flags.load(args)
			if err != nil {
				return err
			}
			if format == report.LiteLLM {
				err = printModelList(config, gateway)
			} else {
				err = printHarnesses(config, selection, format)
			}
			if err != nil {
				return err
			}
			showErrors(config)
			if !config.Passes() {
				return errFindings
			}
			return nil
		},
	}
	flags.addTo(command)
	chosen.addSelectionTo(command, &flags)
	addFormat(command, &format, report.Text, report.JSON, report.LiteLLM)
	command.Flags().StringVar(&gateway, "gateway", "", "with --format litellm, only the gateway at `URL`")
	return command
}

func printHarnesses(config report.Checked, selection pincore.Selection, format string) error {
	harnesses, err := config.Select(selection)
	if err != nil {
		return err
	}
	return report.Harnesses(os.Stdout, format, config, harnesses, report.StyleOf(os.Stdout))
}

func printModelList(config report.Checked, gatewayURL string) error {
	entries, err := config.GatewayEntries(gatewayURL)
	if err != nil {
		return err
	}
	if gatewayURL != "" && len(entries) == 0 {
		return errors.New("--gateway: no pin uses that gateway")
	}
	return report.ModelList(os.Stdout, entries)
}

// showSkipped says on standard error what could not be checked, where the output has no place for it.
func showSkipped(sentences []string) {
	for _, sentence := range sentences {
		fmt.Fprintln(os.Stderr, inert.Text(sentence))
	}
}

// showErrors prints a config's errors, and what could not be checked, on standard error.
func showErrors(config report.Checked) {
	if config.Passes() {
		showSkipped(config.Skipped())
	} else {
		errorsOnly := report.New(os.Stderr, report.Text, report.StyleOf(os.Stderr))
		errorsOnly.Add(config, diag.Error)
		_ = errorsOnly.Close() // There is nowhere left to report a failure.
	}
}
