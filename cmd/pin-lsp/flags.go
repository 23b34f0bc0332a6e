package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pin-lsp/pin-lsp/internal/reference"
	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

// choice is a flag that takes one of a few words.
type choice[T ~string] struct {
	value   *T
	allowed []string
}

func (c choice[T]) String() string { return string(*c.value) }
func (c choice[T]) Type() string   { return strings.Join(c.allowed, "|") }

func (c choice[T]) Set(word string) error {
	if !slices.Contains(c.allowed, word) {
		return errors.New("choose one of " + strings.Join(c.allowed, ", "))
	}
	*c.value = T(word)
	return nil
}

func addChoice[T ~string](command *cobra.Command, value *T, name, usage string, allowed ...T) {
	words := make([]string, len(allowed))
	for i, word := range allowed {
		words[i] = string(word)
	}
	command.Flags().Var(choice[T]{value, words}, name, usage)
	completeFlag(command, name, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp))
}

// addFormat adds --format, whose default is the first of formats.
func addFormat(command *cobra.Command, value *string, formats ...string) {
	*value = formats[0]
	addChoice(command, value, "format", "how to print the result", formats...)
}

func completeFlag(command *cobra.Command, name string, complete cobra.CompletionFunc) {
	cobra.CheckErr(command.RegisterFlagCompletionFunc(name, complete))
}

// completeCodes offers the codes that are at most as severe as highest.
func completeCodes(highest diag.Severity) cobra.CompletionFunc {
	return func(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
		var offers []cobra.Completion
		for _, code := range diag.Codes() {
			if code.Severity() >= highest {
				offers = append(offers, cobra.CompletionWithDesc(string(code), reference.Find(code).Summary))
			}
		}
		return offers, cobra.ShellCompDirectiveNoFileComp
	}
}

// parseCode also takes a code in the brackets that a report puts around it.
func parseCode(word string) (diag.Code, error) {
	name := strings.Trim(word, "[] ")
	if code := diag.Code(name); code.Severity() != 0 {
		return code, nil
	}
	var names []string
	for _, code := range diag.Codes() {
		names = append(names, string(code))
	}
	return "", fmt.Errorf("unknown code %q; %s", word, didYouMean(name, names, `"pin-lsp explain" lists the codes`))
}

func parseIgnored(words []string) ([]diag.Code, error) {
	var codes []diag.Code
	for _, word := range words {
		code, err := parseCode(word)
		if err != nil {
			return nil, fmt.Errorf("--ignore: %w", err)
		}
		if err := code.Ignorable(); err != nil {
			return nil, fmt.Errorf("--ignore: %s %w", code, err)
		}
		codes = append(codes, code)
	}
	return codes, nil
}

// didYouMean suggests the names that are close to word. If there are none or too many, it returns otherwise.
func didYouMean(word string, names []string, otherwise string) string {
	const most = 3
	near := pincore.SimilarNames(word, names)
	if len(near) == 0 || len(near) > most {
		return otherwise
	}
	return "did you mean " + strings.Join(near, " or ") + "?"
}
