package main

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/pin-lsp/pin-lsp/internal/openrouter"
)

func newCatalogCommand() *cobra.Command {
	var format string
	command := &cobra.Command{
		Use:   "catalog [MODEL]",
		Short: "Show the catalog's date, or who serves a model",
		Long: `Show the catalog of providers and models that advice and completion draw on.
With a model id, show who serves it, and who with zero retention.`,
		Example: "  pin-lsp catalog\n  pin-lsp catalog deepseek/deepseek-v3.2\n  pin-lsp catalog update",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			if format != "text" && format != "json" {
				return fmt.Errorf("unknown format %q: use text or json", format)
			}
			choice := openrouter.Choose()
			var view catalogView = newCatalogSummary(choice)
			if len(args) == 1 {
				var err error
				if view, err = newCatalogModel(choice, args[0]); err != nil {
					return err
				}
			}
			return showCatalog(command.OutOrStdout(), view, format)
		},
		ValidArgsFunction: func(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
			if len(args) > 0 {
				return nil, cobra.ShellCompDirectiveNoFileComp
			}
			return openrouter.Current().ModelIDs(), cobra.ShellCompDirectiveNoFileComp
		},
	}
	command.Flags().StringVar(&format, "format", "text", "output format: text or json")
	command.AddCommand(newCatalogUpdateCommand())
	return command
}

// catalogView is an answer that is printed as its text or marshalled as JSON.
type catalogView interface{ text() string }

func showCatalog(out io.Writer, view catalogView, format string) error {
	if format == "json" {
		encoder := json.NewEncoder(out)
		encoder.SetIndent("", "  ")
		return encoder.Encode(view)
	}
	_, err := io.WriteString(out, view.text())
	return err
}

// catalogOrigin is part of every answer, since the facts age fast.
type catalogOrigin struct {
	Date   string `json:"date"`
	Stale  bool   `json:"stale"`
	Source string `json:"source"`
}

func newCatalogOrigin(choice openrouter.Choice) catalogOrigin {
	origin := catalogOrigin{choice.Catalog.Date().Format(time.DateOnly), choice.Catalog.Stale(time.Now()), "built-in"}
	if choice.Cached {
		origin.Source = "cache"
	}
	return origin
}

func (o catalogOrigin) text() string {
	text := fmt.Sprintf("Catalog of %s (%s).\n", o.Date, o.Source)
	if o.Stale {
		text += "It is 90 days old or more; \"pin-lsp catalog update\" refreshes it.\n"
	}
	return text
}

type catalogSummary struct {
	catalogOrigin
	Providers       int    `json:"providers"`
	Models          int    `json:"models"`
	AnthropicModels int    `json:"anthropic_models"`
	Cache           string `json:"cache,omitempty"`
	CacheSkipped    string `json:"cache_skipped,omitempty"`
}

func newCatalogSummary(choice openrouter.Choice) catalogSummary {
	summary := catalogSummary{
		catalogOrigin:   newCatalogOrigin(choice),
		Providers:       len(choice.Catalog.Providers()),
		Models:          len(choice.Catalog.ModelIDs()),
		AnthropicModels: len(choice.Catalog.AnthropicModels()),
		Cache:           choice.Path,
	}
	if choice.Skipped != nil {
		summary.CacheSkipped = choice.Skipped.Error()
	}
	return summary
}

func (s catalogSummary) text() string {
	var b strings.Builder
	b.WriteString(s.catalogOrigin.text())
	fmt.Fprintf(&b, "OpenRouter: %d providers, %d models. Anthropic: %d models.\n", s.Providers, s.Models, s.AnthropicModels)
	switch {
	case s.CacheSkipped != "":
		fmt.Fprintf(&b, "The cache at %s is not used: %s.\n", s.Cache, s.CacheSkipped)
	case s.Cache != "":
		fmt.Fprintf(&b, "The cache is %s\n", s.Cache)
	}
	return b.String()
}
