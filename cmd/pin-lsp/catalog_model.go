package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/pin-lsp/pin-lsp/internal/openrouter"
	"github.com/pin-lsp/pin-lsp/pincore/catalog"
)

// catalogModel is what the catalog knows about one id, on either route.
type catalogModel struct {
	catalogOrigin
	ID        string          `json:"id"`
	Route     string          `json:"route"`
	Name      string          `json:"name,omitempty"`
	Context   int             `json:"context_length,omitempty"`
	Moves     string          `json:"moves,omitempty"`
	AliasOf   string          `json:"alias_of,omitempty"`
	EndOfLife string          `json:"end_of_life,omitempty"`
	OtherID   string          `json:"other_route_id,omitempty"`
	Providers []catalogServer `json:"providers"`
}

// catalogServer is a slug by which a pin can reach the model.
type catalogServer struct {
	Slug          string   `json:"slug"`
	Name          string   `json:"name,omitempty"`
	Headquarters  string   `json:"headquarters,omitempty"`
	ZeroRetention bool     `json:"zero_retention"`
	Endpoints     []string `json:"endpoints"`
}

func newCatalogModel(choice openrouter.Choice, id string) (catalogModel, error) {
	c := choice.Catalog
	view := catalogModel{catalogOrigin: newCatalogOrigin(choice), ID: id, Route: "openrouter", Providers: []catalogServer{}}
	view.Moves, _ = c.Moves(id)
	if model, ok := c.Model(id); ok {
		view.Name, view.Context = model.Name, model.Context
		view.OtherID, _ = c.AnthropicID(id)
		// A service tier may be a provider's only way to zero retention.
		slugs := append(model.Slugs(false), model.Slugs(true)...)
		slices.Sort(slugs)
		for _, slug := range slices.Compact(slugs) {
			view.Providers = append(view.Providers, newCatalogServer(c, model, slug))
		}
		return view, nil
	}
	if model, ok := c.AnthropicModel(id); ok {
		view.Route, view.AliasOf = "anthropic", model.AliasOf
		view.OtherID, _ = c.OpenRouterID(id)
		if !model.EndOfLife.IsZero() {
			view.EndOfLife = model.EndOfLife.Format(time.DateOnly)
		}
		return view, nil
	}
	return view, fmt.Errorf("the catalog of %s has no model %.140q; %s", view.Date, id, unknownModelAdvice(c, id))
}

func newCatalogServer(c *catalog.Catalog, model *catalog.Model, slug string) catalogServer {
	base, _, _ := strings.Cut(slug, "/")
	provider, _ := c.Provider(base)
	server := catalogServer{Slug: slug, Name: provider.Name, Headquarters: provider.Headquarters, ZeroRetention: model.ServesZeroRetention(slug)}
	for _, endpoint := range model.Endpoints {
		if endpoint.CoveredBy(slug) {
			server.Endpoints = append(server.Endpoints, endpoint.Tag)
		}
	}
	return server
}

func unknownModelAdvice(c *catalog.Catalog, id string) string {
	if reason, ok := c.Moves(id); ok {
		return "it " + reason
	}
	base, _, _ := strings.Cut(id, ":")
	if _, ok := c.Model(base); ok {
		return fmt.Sprintf("did you mean %q?", base)
	}
	for _, find := range []func(string) (string, bool){c.NearestModel, c.OpenRouterID, c.NearestAnthropicModel} {
		if meant, ok := find(base); ok {
			return fmt.Sprintf("did you mean %q?", meant)
		}
	}
	var containing []string
	for _, known := range c.ModelIDs() {
		if strings.Contains(known, strings.ToLower(id)) && !strings.ContainsAny(known, ":~") {
			containing = append(containing, known)
		}
	}
	const shown = 10
	if len(containing) > shown {
		containing = append(containing[:shown], fmt.Sprintf("and %d more", len(containing)-shown))
	}
	if len(containing) > 0 {
		return "these ids contain it: " + strings.Join(containing, ", ")
	}
	return `if it is new, run "pin-lsp catalog update"`
}

func (m catalogModel) text() string {
	var b strings.Builder
	line := func(format, value string) {
		if value != "" {
			fmt.Fprintf(&b, format+"\n", value)
		}
	}
	otherRoute := map[string]string{"openrouter": "anthropic", "anthropic": "openrouter"}[m.Route]
	line("%s, on the "+m.Route+" route", m.ID)
	line("Name: %s", m.Name)
	if m.Context > 0 {
		fmt.Fprintf(&b, "Context: %d tokens\n", m.Context)
	}
	line("Alias of: %s", m.AliasOf)
	line("End of life: %s", m.EndOfLife)
	line("On the "+otherRoute+" route: %s", m.OtherID)
	line("It %s, so it pins nothing.", m.Moves)
	switch {
	case len(m.Providers) > 0:
		b.WriteString("\n" + m.providerTable())
	case m.Route == "openrouter" && m.Moves == "":
		b.WriteString("No provider is known to serve it.\n")
	}
	return b.String() + "\n" + m.catalogOrigin.text()
}

func (m catalogModel) providerTable() string {
	var b strings.Builder
	table := tabwriter.NewWriter(&b, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "SLUG\tPROVIDER\tHQ\tZERO RETENTION\tENDPOINTS")
	for _, p := range m.Providers {
		zeroRetention := "no"
		if p.ZeroRetention {
			zeroRetention = "yes"
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\n", p.Slug, cmp.Or(p.Name, "-"), cmp.Or(p.Headquarters, "-"), zeroRetention, strings.Join(p.Endpoints, ", "))
	}
	_ = table.Flush() // a strings.Builder cannot fail
	return b.String()
}
