package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/pin-lsp/pin-lsp/internal/openrouter"
)

func newCatalogUpdateCommand() *cobra.Command {
	var options openrouter.Options
	command := &cobra.Command{
		Use:   "update",
		Short: "Refresh the catalog from OpenRouter's API",
		Long: `Fetch providers, models and endpoints from OpenRouter's API into the user's cache.
It needs no key, and is the only command that uses the network. If it fails,
the catalog stays as it was.`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if options.Timeout <= 0 {
				return errors.New("--timeout must be above zero")
			}
			options.BaseURL = cmp.Or(options.BaseURL, os.Getenv("PIN_LSP_OPENROUTER_URL"), openrouter.DefaultURL)
			bar := progressBar{visible: term.IsTerminal(int(os.Stderr.Fd()))}
			options.Progress = bar.show
			err := openrouter.Update(command.Context(), options)
			bar.clear()
			if err != nil {
				return fmt.Errorf("the catalog was not updated: %w", err)
			}
			return showCatalog(newCatalogSummary(openrouter.Choose()), "text")
		},
	}
	command.Flags().StringVar(&options.BaseURL, "url", "",
		"base `URL` of the API (default $PIN_LSP_OPENROUTER_URL, else "+openrouter.DefaultURL+")")
	command.Flags().DurationVar(&options.Timeout, "timeout", 30*time.Second, "time allowed for each request")
	return command
}

// progressBar redraws one line of standard error, with no escape codes.
type progressBar struct {
	visible bool
	width   int
}

func (p *progressBar) show(done, total int) {
	const cells = 24
	filled := cells * done / max(total, 1)
	bar := strings.Repeat("#", filled) + strings.Repeat("-", cells-filled)
	line := fmt.Sprintf("[%s] %d/%d models", bar, done, total)
	p.draw(line)
	p.width = len(line)
}

func (p *progressBar) clear() { p.draw(strings.Repeat(" ", p.width) + "\r") }

func (p *progressBar) draw(line string) {
	if p.visible {
		fmt.Fprint(os.Stderr, "\r"+line)
	}
}
