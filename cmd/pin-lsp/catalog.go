package main

import (
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/pin-lsp/pin-lsp/internal/openrouter"
	"github.com/pin-lsp/pin-lsp/internal/report"
	"github.com/pin-lsp/pin-lsp/pincore/catalog"
)

func newCatalogCommand() *cobra.Command {
	var flags catalogFlags
	command := &cobra.Command{
		Use:   "catalog [MODEL]",
		Short: "Compare a model's providers, or search for models",
		Long: `Show the catalog of providers and models that advice and completion draw on.
With a model id, compare its providers by price, context, tool calling and zero retention.
With filters and no id, list the models that match, as "catalog search" does.`,
		Example: `  pin-lsp catalog
  pin-lsp catalog z-ai/glm-5.3 --zdr --tools --sort price --limit 1
  pin-lsp catalog search kimi
  pin-lsp catalog --provider deepinfra
  pin-lsp catalog update`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			switch choice := openrouter.Choose(); {
			case len(args) == 1:
				model, err := newCatalogModel(choice, args[0], flags)
				if err != nil {
					return err
				}
				return showCatalog(model, flags.format)
			case flags.selectsRows():
				return showCatalog(newCatalogSearch(choice, nil, flags), flags.format)
			default:
				return showCatalog(newCatalogSummary(choice), flags.format)
			}
		},
		ValidArgsFunction: func(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
			if len(args) > 0 {
				return nil, cobra.ShellCompDirectiveNoFileComp
			}
			return openrouter.Current().ModelIDs(), cobra.ShellCompDirectiveNoFileComp
		},
	}
	flags.addTo(command)
	command.AddCommand(newCatalogSearchCommand(), newCatalogUpdateCommand())
	return command
}

// showCatalog prints an answer as its text, or as JSON.
func showCatalog(view interface{ text() string }, format string) error {
	return report.Print(os.Stdout, format, view, view.text)
}

// catalogOrigin is part of every answer, since the facts age fast.
type catalogOrigin struct {
	Date   string `json:"date"`
	Stale  bool   `json:"stale"`
	Source string `json:"source"`

	isOldFormat bool
}

func newCatalogOrigin(choice openrouter.Choice) catalogOrigin {
	origin := catalogOrigin{
		Date: formatDay(choice.Catalog.Date()), Stale: choice.Catalog.Stale(time.Now()), Source: "built-in",
		isOldFormat: choice.Catalog.Version() < catalog.Version,
	}
	if choice.Path != "" && choice.Skipped == nil {
		origin.Source = "cache"
	}
	return origin
}

func (o catalogOrigin) text() string {
	text := fmt.Sprintf("Catalog of %s (%s).\n", o.Date, o.Source)
	if o.Stale {
		text += "It is 90 days old or more; \"pin-lsp catalog update\" refreshes it.\n"
	}
	if o.isOldFormat {
		text += "An earlier release stored it, with no prices or tool calling; \"pin-lsp catalog update\" adds them.\n"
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
	fmt.Fprintf(&b, "OpenRouter: %d providers, %d models. Anthropic: %d models.\n",
		s.Providers, s.Models, s.AnthropicModels)
	switch {
	case s.CacheSkipped != "":
		fmt.Fprintf(&b, "The cache at %s is not used: %s.\n", s.Cache, s.CacheSkipped)
	case s.Cache != "":
		fmt.Fprintf(&b, "The cache is %s\n", s.Cache)
	}
	return b.String()
}
