package main

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/pin-lsp/pin-lsp/internal/report/inert"
	"github.com/pin-lsp/pin-lsp/pincore"
)

// selectionFlags choose among a config's harnesses.
type selectionFlags struct{ names, conditions []string }

// addSelectionTo adds the flags to a command whose first argument is a config.
func (f *selectionFlags) addSelectionTo(command *cobra.Command, input *inputFlags) {
	flags := command.Flags()
	flags.StringArrayVar(&f.names, "harness", nil, "only harnesses whose name matches `GLOB` (repeatable)")
	flags.StringArrayVar(&f.conditions, "where", nil, "only where `KEY=VALUE`, or KEY!=VALUE, holds (repeatable)")
	completeFlag(command, "harness", input.completeHarnesses(func(pincore.Harness) bool { return true }))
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

// completeHarnesses offers the harnesses, in the config of the first argument, that a command can be about.
func (f *inputFlags) completeHarnesses(accept func(pincore.Harness) bool) cobra.CompletionFunc {
	return func(_ *cobra.Command, args []string, _ string) (names []cobra.Completion, _ cobra.ShellCompDirective) {
		if f.stdinPath != "" || slices.Contains(args, stdinArgument) {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		config, err := f.load(args)
		if err != nil {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		for _, harness := range config.Harnesses() {
			if accept(harness) && inert.Text(harness.Name) == harness.Name {
				names = append(names, harness.Name)
			}
		}
		return names, cobra.ShellCompDirectiveNoFileComp
	}
}
