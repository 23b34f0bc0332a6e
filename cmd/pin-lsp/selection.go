package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/pin-lsp/pin-lsp/pincore"
)

// selectionFlags choose among a config's harnesses.
type selectionFlags struct{ names, conditions []string }

// addSelectionTo adds the flags to a command whose first argument is a config.
func (f *selectionFlags) addSelectionTo(command *cobra.Command, input *inputFlags) {
	flags := command.Flags()
	flags.StringArrayVar(&f.names, "harness", nil, "only harnesses whose name matches `GLOB` (repeatable)")
	flags.StringArrayVar(&f.conditions, "where", nil, "only where `KEY=VALUE`, or KEY!=VALUE, holds (repeatable)")
	completeNames := func(_ *cobra.Command, args []string, _ string) ([]cobra.Completion, cobra.ShellCompDirective) {
		all := func(pincore.Harness) bool { return true }
		return input.harnessNames(args[:min(len(args), 1)], all), cobra.ShellCompDirectiveNoFileComp
	}
	completeFlag(command, "harness", completeNames)
	completeFlag(command, "where", completeKeys)
}

func (f *selectionFlags) selection() (pincore.Selection, error) {
	selection := pincore.Selection{Names: f.names}
	for _, text := range f.conditions {
		condition, err := pincore.ParseCondition(text)
		if err != nil {
			return selection, fmt.Errorf("--where: %w", err)
		}
		selection.Where = append(selection.Where, condition)
	}
	return selection, nil
}
