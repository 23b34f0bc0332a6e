package catalog

import (
	"cmp"
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

// Order is a way to sort offers. Unknown values come last.
type Order string

// The orders. Prices go up, and context goes down.
const (
	ByName        Order = "name"
	ByPrice       Order = "price"
	ByInputPrice  Order = "input-price"
	ByOutputPrice Order = "output-price"
	ByContext     Order = "context"
)

// Query selects and sorts offers. Its zero value selects all.
type Query struct {
	// Provider is a slug. A provider's own slug also selects its variants and tiers.
	Provider             string
	Tools, ZeroRetention bool
	MinContext           int
	// MaxInputPrice and MaxOutputPrice are in US dollars per million tokens, or nil for no limit.
	MaxInputPrice, MaxOutputPrice *float64
	Order                         Order
}

// selects is Unknown if the catalog lacks a fact that the query asks about.
func (q Query) selects(o Offer) Fact {
	result := Yes
	require := func(isAsked, isKnown, holds bool) {
		switch {
		case !isAsked || result == No:
		case !isKnown:
			result = Unknown
		case !holds:
			result = No
		}
	}
	requireAtMost := func(limit *float64, price float64) {
		require(limit != nil, o.Price.Known, limit != nil && price <= *limit)
	}
	require(q.Provider != "", true, o.Slug == q.Provider || pin.BaseSlug(o.Slug) == q.Provider)
	require(q.Tools, o.Tools != Unknown, o.Tools == Yes)
	require(q.ZeroRetention, o.Retention != ZeroUnconfirmed, o.Retention.IsZero())
	require(q.MinContext > 0, o.Context > 0, o.Context >= q.MinContext)
	requireAtMost(q.MaxInputPrice, o.Price.Input)
	requireAtMost(q.MaxOutputPrice, o.Price.Output)
	return result
}

// compare finds all offers equal by name, which its callers know how to compare.
func (q Query) compare(a, b Offer) int {
	unknownLast := falseFirst(!a.Price.Known, !b.Price.Known)
	switch q.Order {
	case ByPrice:
		return a.Price.Compare(b.Price)
	case ByInputPrice:
		return cmp.Or(unknownLast, cmp.Compare(a.Price.Input, b.Price.Input))
	case ByOutputPrice:
		return cmp.Or(unknownLast, cmp.Compare(a.Price.Output, b.Price.Output))
	case ByContext:
		return cmp.Compare(b.Context, a.Context)
	}
	return 0
}

// SelectOffers lists the offers of a model that the query selects. It counts those that it cannot decide.
func (c *Catalog) SelectOffers(model *Model, q Query) (selected []Offer, undecided int) {
	selected, undecided = q.filter(c.candidates(model, q))
	slices.SortStableFunc(selected, func(a, b Offer) int { return cmp.Or(q.compare(a, b), cmp.Compare(a.Slug, b.Slug)) })
	return selected, undecided
}

func (c *Catalog) candidates(model *Model, q Query) []Offer {
	needs := Needs{Tools: q.Tools, ZeroRetention: q.ZeroRetention}
	if strings.Contains(q.Provider, "/") {
		return c.AllOffers(model, needs)
	}
	return c.Offers(model, needs)
}

func (q Query) filter(offers []Offer) (selected []Offer, undecided int) {
	for _, offer := range offers {
		switch q.selects(offer) {
		case Yes:
			selected = append(selected, offer)
		case Unknown:
			undecided++
		}
	}
	return selected, undecided
}

// Match is a model that a search found.
type Match struct {
	Model *Model
	// Offer is the best one that the query selects, if the query is about providers. Otherwise it has no slug, and
	// holds the model's listed price and context, and the best retention of its endpoints.
	Offer Offer
}

// Search lists the pinnable models that the query selects, and whose id or name has each of the words, in any letter
// case. It counts those that it cannot decide.
func (c *Catalog) Search(words []string, q Query) (matches []Match, undecided int) {
	for _, id := range c.ModelIDs() {
		model, _ := c.Model(id)
		if !c.Pinnable(id) || !model.hasWords(words) {
			continue
		}
		offers := []Offer{model.listedOffer()}
		if q.Provider != "" || q.ZeroRetention {
			offers = c.candidates(model, q)
		}
		selected, unknown := q.filter(offers)
		if selected != nil {
			matches = append(matches, Match{model, slices.MinFunc(selected, q.compare)})
		} else if unknown > 0 {
			undecided++
		}
	}
	slices.SortStableFunc(matches, func(a, b Match) int { return q.compare(a.Offer, b.Offer) })
	return matches, undecided
}

func (m *Model) hasWords(words []string) bool {
	text := strings.ToLower(m.ID + " " + m.Name + " " + m.Canonical)
	return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, strings.ToLower(word)) })
}

func (m *Model) listedOffer() Offer {
	offer := Offer{Price: m.Price, Tools: m.Tools, Context: m.Context}
	for _, e := range m.Endpoints {
		offer.Retention = max(offer.Retention, e.Retention)
	}
	return offer
}
