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
	var baseURL string
	var timeout time.Duration
	command := &cobra.Command{
		Use:   "update",
		Short: "Refresh the catalog from OpenRouter's API",
		Long: `Fetch providers, models and endpoints from OpenRouter's API into the user's cache.
It needs no key, and is the only command that uses the network. If it fails,
the catalog stays as it was.`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if timeout <= 0 {
				return errors.New("--timeout must be above zero")
			}
			baseURL = cmp.Or(baseURL, os.Getenv("PIN_LSP_OPENROUTER_URL"), openrouter.DefaultURL)
			var bar progressBar
			err := openrouter.Update(command.Context(), baseURL, timeout, bar.show)
			bar.draw(strings.Repeat(" ", bar.width) + "\r")
			if err != nil {
				return fmt.Errorf("the catalog was not updated: %w", err)
			}
			return showCatalog(newCatalogSummary(openrouter.Choose()), "text")
		},
	}
	command.Flags().StringVar(&baseURL, "url", "",
		"base `URL` of the API (default $PIN_LSP_OPENROUTER_URL, else "+openrouter.DefaultURL+")")
	command.Flags().DurationVar(&timeout, "timeout", 30*time.Second, "time allowed for each request")
	return command
}

// progressBar redraws one line of a terminal, with no escape codes.
type progressBar struct{ width int }

func (p *progressBar) show(done, total int) {
	const cells = 24
	filled := cells * done / max(total, 1)
	bar := strings.Repeat("#", filled) + strings.Repeat("-", cells-filled)
	p.draw(fmt.Sprintf("[%s] %d/%d models", bar, done, total))
}

func (p *progressBar) draw(line string) {
	p.width = len(line)
	if term.IsTerminal(int(os.Stderr.Fd())) {
		fmt.Fprint(os.Stderr, "\r"+line)
	}
}
