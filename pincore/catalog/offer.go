package catalog

import (
	"cmp"
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

// Needs is what a pin demands of a provider.
type Needs struct {
	Tools, ZeroRetention bool
	// AttestedProvider means that the name under which the provider answers must match its slug.
	AttestedProvider bool
}

// NeedsOf gives the demands of a client's pin. Every agent calls tools.
func NeedsOf(p pin.Pin, client pin.Client) Needs {
	return Needs{
		Tools:            true,
		ZeroRetention:    p.DataPolicy == pin.ZeroRetention,
		AttestedProvider: p.Attest != pin.AttestModel && client.Evidence(p.Route) == pin.ModelAndProvider,
	}
}

// Problem is a known reason why a provider would fail a pin. A greater value is further from working.
type Problem uint8

// The problems.
const (
	NoProblem Problem = iota
	KeepsFlagged
	NameMismatch
	NoTools
	NoZeroRetention
	NotServed
)

// String is a short label, which is empty for NoProblem.
func (p Problem) String() string {
	return [...]string{
		NoProblem: "", KeepsFlagged: "may keep flagged prompts", NameMismatch: "fails attestation",
		NoTools: "no tool calling", NoZeroRetention: "no zero retention", NotServed: "does not serve it",
	}[p]
}

func (e Endpoint) problem(needs Needs) Problem {
	switch {
	case needs.ZeroRetention && e.Retention == Retains:
		return NoZeroRetention
	case needs.Tools && e.Tools == No:
		return NoTools
	case needs.ZeroRetention && e.Retention == ZeroUnlessFlagged:
		return KeepsFlagged
	}
	return NoProblem
}

// Problem is that of the best endpoint that slug may reach. For NameMismatch, see [Provider.SatisfiesSlug].
func (m *Model) Problem(slug string, needs Needs) Problem {
	if len(m.Endpoints) == 0 {
		return NoProblem
	}
	least, provider := NotServed, pin.BaseSlug(slug)
	for i := range m.Endpoints {
		e := &m.Endpoints[i]
		// The first test only saves time: most endpoints are another provider's.
		if (e.Provider == provider || e.Tag == slug) && e.ReachedBy(slug) != No {
			least = min(least, e.problem(needs))
		}
	}
	return least
}

// Offer is what a pin gets by listing one slug for a model. It sums up the endpoints that its calls would go to.
type Offer struct {
	Slug     string
	Provider Provider
	// Tags names those endpoints.
	Tags []string
	// Price is the highest among them. Tools, Context and Retention are the best.
	Price     Price
	Tools     Fact
	Context   int
	Retention Retention
	// Quantization and Tier are empty if they are unknown, or differ between the endpoints.
	Quantization, Tier string
	Problem            Problem
	// Works is Yes only if the data shows that every need is met.
	Works Fact
}

// Offer describes one slug, which need not serve the model.
func (c *Catalog) Offer(model *Model, slug string, needs Needs) Offer {
	offer := Offer{Slug: slug, Problem: model.Problem(slug, needs)}
	provider, isListed := c.Provider(pin.BaseSlug(slug))
	offer.Provider = provider
	endpoints, reach := model.usedEndpoints(slug, needs)
	for _, e := range endpoints {
		offer.add(e)
	}
	if needs.AttestedProvider && isListed && !provider.SatisfiesSlug() {
		offer.Problem = max(offer.Problem, NameMismatch)
	}
	switch {
	case offer.Problem != NoProblem:
		offer.Works = No
	case reach == Yes && (!needs.Tools || offer.Tools == Yes) && (!needs.ZeroRetention || offer.Retention.IsZero()):
		offer.Works = Yes
	}
	return offer
}

// usedEndpoints lists the best of the endpoints that a slug surely reaches or, if there are none, of those that it may.
// A tier that the slug only may reach must not lend it its figures.
func (m *Model) usedEndpoints(slug string, needs Needs) ([]Endpoint, Fact) {
	for _, reach := range [...]Fact{Yes, Unknown} {
		var reached []Endpoint
		least := NotServed
		for _, e := range m.Endpoints {
			if e.ReachedBy(slug) == reach {
				reached = append(reached, e)
				least = min(least, e.problem(needs))
			}
		}
		if len(reached) > 0 {
			return slices.DeleteFunc(reached, func(e Endpoint) bool { return e.problem(needs) != least }), reach
		}
	}
	return nil, No
}

func (o *Offer) add(e Endpoint) {
	if o.Tags == nil {
		o.Price, o.Tools, o.Quantization, o.Tier = e.Price, e.Tools, e.Quantization, e.tier()
	}
	if !slices.Contains(o.Tags, e.Tag) {
		o.Tags = append(o.Tags, e.Tag)
	}
	if e.Price.Compare(o.Price) > 0 {
		o.Price = e.Price
	}
	o.Tools = o.Tools.Or(e.Tools)
	o.Context = max(o.Context, e.Context)
	o.Retention = max(o.Retention, e.Retention)
	if e.Quantization != o.Quantization {
		o.Quantization = ""
	}
	if e.tier() != o.Tier {
		o.Tier = ""
	}
}

// AllOffers has an offer for every slug that a pin can hold and that surely reaches the model, best first:
// those that would work, then those that may, then those that would not. Within each group the standard tier comes
// first, then the lowest price.
func (c *Catalog) AllOffers(model *Model, needs Needs) []Offer {
	// A config with many mistakes asks about the same few models again and again.
	type key struct {
		model *Model
		needs Needs
	}
	offers, ok := c.offers.Load(key{model, needs})
	if !ok {
		offers, _ = c.offers.LoadOrStore(key{model, needs}, c.rankOffers(model, needs))
	}
	return offers.([]Offer)
}

func (c *Catalog) rankOffers(model *Model, needs Needs) []Offer {
	var offers []Offer
	for _, slug := range model.slugs() {
		offers = append(offers, c.Offer(model, slug, needs))
	}
	slices.SortStableFunc(offers, func(a, b Offer) int {
		return cmp.Or(
			cmp.Compare(a.Problem, b.Problem),
			falseFirst(a.Works != Yes, b.Works != Yes),
			falseFirst(a.Tier != StandardTier, b.Tier != StandardTier),
			a.Price.Compare(b.Price),
		)
	})
	return offers
}

// Offers is AllOffers without the variants that come to the same as their provider's own slug.
func (c *Catalog) Offers(model *Model, needs Needs) []Offer {
	all := slices.Clone(c.AllOffers(model, needs))
	tags := map[string][]string{}
	for _, offer := range all {
		tags[offer.Slug] = offer.Tags
	}
	return slices.DeleteFunc(all, func(offer Offer) bool {
		base := pin.BaseSlug(offer.Slug)
		return base != offer.Slug && slices.Equal(tags[base], offer.Tags)
	})
}

// slugs lists, sorted, the slugs that a pin can hold and that surely reach an endpoint.
func (m *Model) slugs() []string {
	var slugs []string
	for _, e := range m.Endpoints {
		segments := strings.Split(e.Tag, "/")
		variant := strings.Join(segments[:min(2, len(segments))], "/")
		for _, slug := range [...]string{e.Provider, variant} {
			if pin.ValidSlug(slug) && e.ReachedBy(slug) == Yes {
				slugs = append(slugs, slug)
			}
		}
	}
	slices.Sort(slugs)
	return slices.Compact(slugs)
}
