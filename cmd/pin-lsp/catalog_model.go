package main

import (
	"fmt"
	"strings"
	"time"

	"github.com/pin-lsp/pin-lsp/internal/openrouter"
	"github.com/pin-lsp/pin-lsp/pincore/catalog"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

// catalogModel is what the catalog knows about one id, on either route.
type catalogModel struct {
	catalogOrigin
	ID        string            `json:"id"`
	Route     string            `json:"route"`
	Name      string            `json:"name,omitempty"`
	Canonical string            `json:"canonical_slug,omitempty"`
	Context   int               `json:"context_length,omitempty"`
	Price     catalog.Price     `json:"price,omitzero"`
	Tools     catalog.Fact      `json:"tools,omitempty"`
	Moves     string            `json:"moves,omitempty"`
	AliasOf   string            `json:"alias_of,omitempty"`
	EndOfLife string            `json:"end_of_life,omitempty"`
	Successor string            `json:"successor,omitempty"`
	OtherID   string            `json:"other_route_id,omitempty"`
	Providers []catalogProvider `json:"providers"`
	// Undecided counts the providers that a filter left out only because the catalog lacks a fact.
	Undecided int `json:"undecided,omitempty"`

	isServed bool
}

// catalogProvider is a slug by which a pin can reach the model.
type catalogProvider struct {
	Slug         string `json:"slug"`
	Name         string `json:"name,omitempty"`
	Headquarters string `json:"headquarters,omitempty"`
	catalogTerms
	Quantization     string   `json:"quantization,omitempty"`
	Tier             string   `json:"service_tier,omitempty"`
	FailsAttestation bool     `json:"fails_attestation,omitempty"`
	Endpoints        []string `json:"endpoints"`
}

func newCatalogModel(choice openrouter.Choice, id string, flags catalogFlags) (catalogModel, error) {
	c := choice.Catalog
	view := catalogModel{catalogOrigin: newCatalogOrigin(choice), ID: id, Providers: []catalogProvider{}}
	if model, ok := c.Resolve(id); ok {
		view.describe(c, model, flags)
	} else if model, ok := c.AnthropicModel(id); ok {
		view.Route, view.AliasOf, view.EndOfLife = pin.Anthropic, model.AliasOf, formatDay(model.EndOfLife)
		view.OtherID, _ = c.OpenRouterID(id)
		if flags.selectsRows() {
			return view, fmt.Errorf("%s is an id of Anthropic's own API, which has no providers to filter or sort", id)
		}
	} else {
		return view, fmt.Errorf("the catalog of %s has no model %.140q; %s", view.Date, id, unknownModelAdvice(c, id))
	}
	if view.EndOfLife != "" {
		view.Successor, _ = c.Successor(view.ID, time.Now())
	}
	return view, nil
}

func (m *catalogModel) describe(c *catalog.Catalog, model *catalog.Model, flags catalogFlags) {
	m.Route, m.ID, m.Name, m.Canonical = pin.OpenRouter, model.ID, model.Name, model.Canonical
	m.Context, m.Price, m.Tools = model.Context, model.Price, model.Tools
	m.EndOfLife, m.isServed = formatDay(model.Expires), len(model.Endpoints) > 0
	m.Moves, _ = c.Moves(model.ID)
	m.OtherID, _ = c.AnthropicID(model.ID)
	offers, undecided := c.SelectOffers(model, flags.query)
	m.Undecided = undecided
	for _, offer := range firstRows(offers, flags.limit) {
		m.Providers = append(m.Providers, catalogProvider{
			Slug: offer.Slug, Name: offer.Provider.Name, Headquarters: offer.Provider.Headquarters,
			catalogTerms: newCatalogTerms(offer), Quantization: offer.Quantization, Tier: offer.Tier,
			FailsAttestation: !offer.Provider.SatisfiesSlug(), Endpoints: offer.Tags,
		})
	}
}

func formatDay(day time.Time) string {
	if day.IsZero() {
		return ""
	}
	return day.Format(time.DateOnly)
}

func unknownModelAdvice(c *catalog.Catalog, id string) string {
	if meant, ok := c.AnthropicID(id); ok && !strings.Contains(id, "/") {
		return fmt.Sprintf("did you mean %q?", meant)
	}
	if reason, ok := c.Moves(id); ok {
		return "it " + reason
	}
	base, _, _ := strings.Cut(id, ":")
	if _, ok := c.Model(base); ok {
		return fmt.Sprintf("did you mean %q?", base)
	}
	if provider, ok := c.Provider(id); ok {
		return fmt.Sprintf(`it is a provider, whose models "pin-lsp catalog search --provider %s" lists`, provider.Slug)
	}
	for _, find := range []func(string) (string, bool){c.NearestModel, c.OpenRouterID, c.NearestAnthropicModel} {
		if meant, ok := find(base); ok {
			return fmt.Sprintf("did you mean %q?", meant)
		}
	}
	matches, _ := c.Search([]string{id}, catalog.Query{})
	if len(matches) == 0 {
		return `if it is new, run "pin-lsp catalog update"`
	}
	var ids []string
	for _, match := range firstRows(matches, 10) {
		ids = append(ids, match.Model.ID)
	}
	if more := len(matches) - len(ids); more > 0 {
		ids = append(ids, fmt.Sprintf("and %d more", more))
	}
	return "these ids contain it: " + strings.Join(ids, ", ") + `; "pin-lsp catalog search TEXT" compares them`
}

func (m catalogModel) text() string {
	var b strings.Builder
	line := func(format, value string) {
		if value != "" {
			fmt.Fprintf(&b, format+"\n", value)
		}
	}
	otherRoute := map[string]string{pin.OpenRouter: pin.Anthropic, pin.Anthropic: pin.OpenRouter}[m.Route]
	line("%s, on the "+m.Route+" route", m.ID)
	line("Name: %s", m.Name)
	line("Canonical slug: %s", m.Canonical)
	if m.Context > 0 {
		fmt.Fprintf(&b, "Context: %d tokens\n", m.Context)
	}
	if m.Route == pin.OpenRouter && m.Moves == "" {
		line("Tool calling: %s", m.Tools.String())
	}
	if m.Price.Known {
		line("Listed price: %s per million input / output tokens", m.Price.String())
	}
	line("Alias of: %s", m.AliasOf)
	line("End of life: %s", m.EndOfLife)
	line("Successor: %s", m.Successor)
	line("On the "+otherRoute+" route: %s", m.OtherID)
	line("It %s, so it pins nothing.", m.Moves)
	b.WriteString("\n")
	switch {
	case len(m.Providers) > 0:
		b.WriteString(m.providerTable())
	case m.isServed:
		b.WriteString("No provider matches.\n")
	case m.Route == pin.OpenRouter && m.Moves == "":
		b.WriteString("No provider is known to serve it.\n")
	}
	return b.String() + undecidedNote(m.Undecided) + m.catalogOrigin.text()
}

func (m catalogModel) providerTable() string {
	var table termsTable
	notes := ""
	for _, p := range m.Providers {
		table.add(p.catalogTerms, p.Slug, p.Name, p.Headquarters, p.Quantization, p.Tier)
		base := pin.BaseSlug(p.Slug)
		note := fmt.Sprintf("%s answers as %q, so its calls fail attest = \"full\".\n", base, p.Name)
		if p.FailsAttestation && !strings.Contains(notes, note) {
			notes += note
		}
	}
	return table.text("SLUG", "PROVIDER", "HQ", "QUANT", "TIER") + notes
}
