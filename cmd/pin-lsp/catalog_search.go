package main

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pin-lsp/pin-lsp/internal/openrouter"
	"github.com/pin-lsp/pin-lsp/pincore/catalog"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

// catalogFlags are shared by "catalog" and "catalog search".
type catalogFlags struct {
	format string
	query  catalog.Query
	limit  uint
}

func (f *catalogFlags) addTo(command *cobra.Command) {
	flags, query := command.Flags(), &f.query
	flags.StringVar(&query.Provider, "provider", "", "only what the provider with this `SLUG` serves")
	flags.BoolVar(&query.Tools, "tools", false, "only what is known to call tools")
	flags.BoolVar(&query.ZeroRetention, "zdr", false, "only what is known to have zero retention")
	flags.Func("min-context", "only with a context of at least this many `TOKENS`, such as 200k", f.setMinContext)
	flags.Func("max-input-price", "only at this many `DOLLARS` per million input tokens, or less",
		priceSetter(&query.MaxInputPrice))
	flags.Func("max-output-price", "only at this many `DOLLARS` per million output tokens, or less",
		priceSetter(&query.MaxOutputPrice))
	flags.UintVar(&f.limit, "limit", 0, "show only the first `N` rows")
	query.Order = catalog.ByName
	addChoice(command, &query.Order, "sort", "the order of the rows; price is input plus output",
		catalog.ByName, catalog.ByPrice, catalog.ByInputPrice, catalog.ByOutputPrice, catalog.ByContext)
	addFormat(command, &f.format, "text", "json")
	command.PreRunE = f.checkProvider
	completeFlag(command, "provider", func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
		var slugs []string
		for _, provider := range openrouter.Current().Providers() {
			slugs = append(slugs, provider.Slug)
		}
		return slugs, cobra.ShellCompDirectiveNoFileComp
	})
}

func (f *catalogFlags) setMinContext(text string) error {
	tokens, err := strconv.ParseFloat(strings.NewReplacer("k", "e3", "m", "e6").Replace(strings.ToLower(text)), 64)
	if err != nil || !(tokens >= 0 && tokens <= math.MaxInt32) {
		return errors.New("give a number of tokens, such as 128000, 200k or 1M")
	}
	f.query.MinContext = int(tokens)
	return nil
}

func priceSetter(limit **float64) func(string) error {
	return func(text string) error {
		dollars, err := strconv.ParseFloat(strings.TrimPrefix(text, "$"), 64)
		if err != nil || !(dollars >= 0) {
			return errors.New("give US dollars per million tokens, such as 0.50")
		}
		*limit = &dollars
		return nil
	}
}

// selectsRows reports whether any flag filters, sorts or limits.
func (f *catalogFlags) selectsRows() bool {
	return f.query != catalog.Query{Order: catalog.ByName} || f.limit > 0
}

func (f *catalogFlags) checkProvider(*cobra.Command, []string) error {
	c, base := openrouter.Current(), pin.BaseSlug(f.query.Provider)
	if _, known := c.Provider(base); known || f.query.Provider == "" {
		return nil
	}
	if meant, ok := c.NearestProvider(base); ok {
		return fmt.Errorf("the catalog has no provider %.140q; did you mean %q?", base, meant.Slug)
	}
	return fmt.Errorf(`the catalog has no provider %.140q; if it is new, run "pin-lsp catalog update"`, base)
}

// firstRows applies --limit.
func firstRows[T any](rows []T, limit uint) []T {
	if limit == 0 || limit > uint(len(rows)) {
		return rows
	}
	return rows[:limit]
}

func newCatalogSearchCommand() *cobra.Command {
	var flags catalogFlags
	command := &cobra.Command{
		Use:   "search [TEXT...]",
		Short: "List the models that match some text and filters",
		Long: `List the OpenRouter models whose id or name has every word. Variants, aliases and routers are
left out, since they cannot be pinned. With --provider or --zdr, each row shows the model's
best matching provider; otherwise it shows the model's listed price and context.`,
		Example: `  pin-lsp catalog search kimi
  pin-lsp catalog search --provider deepinfra --tools
  pin-lsp catalog search --zdr --tools --min-context 1M --sort price --limit 5`,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(_ *cobra.Command, args []string) error {
			words := strings.Fields(strings.Join(args, " "))
			return showCatalog(newCatalogSearch(openrouter.Choose(), words, flags), flags.format)
		},
	}
	flags.addTo(command)
	return command
}

type catalogSearch struct {
	catalogOrigin
	Models []catalogMatch `json:"models"`
	// Undecided counts the models that a filter left out only because the catalog lacks a fact.
	Undecided int `json:"undecided,omitempty"`
}

type catalogMatch struct {
	ID       string `json:"id"`
	Name     string `json:"name,omitempty"`
	Provider string `json:"provider,omitempty"`
	catalogTerms
	Expires string `json:"end_of_life,omitempty"`
}

func newCatalogSearch(choice openrouter.Choice, words []string, flags catalogFlags) catalogSearch {
	matches, undecided := choice.Catalog.Search(words, flags.query)
	view := catalogSearch{catalogOrigin: newCatalogOrigin(choice), Models: []catalogMatch{}, Undecided: undecided}
	for _, match := range firstRows(matches, flags.limit) {
		view.Models = append(view.Models, catalogMatch{
			ID: match.Model.ID, Name: match.Model.Name, Provider: match.Offer.Slug,
			catalogTerms: newCatalogTerms(match.Offer), Expires: formatDay(match.Model.Expires),
		})
	}
	return view
}

func (s catalogSearch) text() string {
	if len(s.Models) == 0 {
		return "No model matches.\n" + undecidedNote(s.Undecided) + s.catalogOrigin.text()
	}
	heading := []string{"MODEL"}
	if s.Models[0].Provider != "" {
		heading = append(heading, "SLUG")
	}
	var table termsTable
	for _, m := range s.Models {
		table.add(m.catalogTerms, []string{m.ID, m.Provider}[:len(heading)]...)
	}
	return table.text(heading...) + undecidedNote(s.Undecided) + s.catalogOrigin.text()
}
