package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/pin-lsp/pin-lsp/pincore/catalog"
)

// catalogTerms are the facts by which models and providers are compared.
type catalogTerms struct {
	Price         catalog.Price     `json:"price,omitzero"`
	Context       int               `json:"context_length,omitempty"`
	Tools         catalog.Fact      `json:"tools,omitempty"`
	ZeroRetention bool              `json:"zero_retention"`
	Retention     catalog.Retention `json:"retention"`
}

func newCatalogTerms(offer catalog.Offer) catalogTerms {
	return catalogTerms{
		Price: offer.Price, Context: offer.Context, Tools: offer.Tools,
		ZeroRetention: offer.Retention.IsZero(), Retention: offer.Retention,
	}
}

// termsTable has rows that start with the caller's own cells, and end with the terms.
type termsTable struct {
	rows       [][]string
	retentions []catalog.Retention
}

func (t *termsTable) add(terms catalogTerms, first ...string) {
	t.rows = append(t.rows, append(first,
		terms.Price.String(), catalog.ShortContext(terms.Context), terms.Tools.String(), terms.Retention.String()))
	t.retentions = append(t.retentions, terms.Retention)
}

// text gives the table, and notes on how to read it.
func (t *termsTable) text(heading ...string) string {
	var b strings.Builder
	aligned := tabwriter.NewWriter(&b, 0, 0, 2, ' ', 0)
	heading = append(heading, "INPUT / OUTPUT", "CONTEXT", "TOOLS", "ZERO RETENTION")
	for _, row := range slices.Concat([][]string{heading}, t.rows) {
		for i := range row {
			row[i] = cmp.Or(row[i], "-")
		}
		fmt.Fprintln(aligned, strings.Join(row, "\t"))
	}
	_ = aligned.Flush() // A strings.Builder cannot fail.
	b.WriteString("\nPrices are in US dollars per million tokens.\n")
	slices.Sort(t.retentions)
	for _, retention := range slices.Compact(t.retentions) {
		if caveat := retention.Caveat(); caveat != "" {
			fmt.Fprintf(&b, "Zero retention %q: %s.\n", retention, caveat)
		}
	}
	return b.String()
}

func undecidedNote(count int) string {
	if count == 0 {
		return ""
	}
	const note = `%d more may match, but the catalog lacks the facts; "pin-lsp catalog update" gets them.`
	return fmt.Sprintf(note+"\n", count)
}
