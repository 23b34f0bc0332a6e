package main

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/pin-lsp/pin-lsp/internal/reference"
	"github.com/pin-lsp/pin-lsp/internal/report"
	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

func newExplainCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "explain [CODE]",
		Short: "Give a rule's reason, with a failing and a passing example",
		Long: `Give the reason for the rule whose code ends a finding, with a failing and a
passing example. With no code, list them all.`,
		Example: `  pin-lsp explain
  pin-lsp explain pin-attest-evidence`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeCodes(diag.Error),
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return report.Rules(os.Stdout, report.StyleOf(os.Stdout))
			}
			code, err := parseCode(args[0])
			if err != nil {
				return err
			}
			_, err = os.Stdout.WriteString(reference.Find(code).Text())
			return err
		},
	}
}
