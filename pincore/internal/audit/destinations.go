package audit

import (
	"slices"

	"github.com/pin-lsp/pin-lsp/pincore/catalog"
	"github.com/pin-lsp/pin-lsp/pincore/internal/fleet"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

// call is one model that a form may ask for on one route.
type call struct {
	route, model, dataPolicy string
	// providers holds the slugs that may serve it.
	providers []string
	// known is nil if the catalog lacks the model.
	known *catalog.Model
	needs catalog.Needs
}

// addCalls adds every way that a form's data may take.
func (b *builder) addCalls(entry *Harness, form *fleet.Form) {
	for i := range form.Influences {
		if influence := &form.Influences[i]; influence.Host != "" && influence.Gateway == "" {
			b.addWay(entry, call{}, influence.Host)
		}
	}
	pinned := form.Pin()
	if form.Get(schema.Pin.Name).Unknown {
		b.omit(entry.Name, "its pin is not known")
	}
	if !pinned.Exists() {
		return
	}
	for _, key := range [...]string{"route", "model", "providers", "data_policy", "gateway_url"} {
		if value := pinned.Get(key); value.Unknown || value.Reported {
			b.omit(entry.Name, "the "+key+" of its pin is not known")
		}
	}
	for _, c := range b.callsOf(pinned) {
		b.addRoute(entry, form, c)
		b.addRisks(entry.Name, c)
	}
}

func (b *builder) callsOf(pinned fleet.Table) []call {
	models := pinned.Get("model").Texts()
	if models == nil {
		models = []string{fleet.UnknownText}
	}
	dataPolicy := pinned.WrittenPin().WithDefaults().DataPolicy
	var calls []call
	for _, route := range pinned.Get("route").Texts() {
		for _, model := range models {
			c := call{route, model, dataPolicy, pinned.Get("providers").Texts(), nil, pinned.Needs()}
			c.known, _ = b.catalog.ResolveOn(route, model)
			if route == pin.Anthropic {
				id, _ := b.catalog.OpenRouterID(model)
				c.known, _ = b.catalog.Resolve(id)
				c.providers = []string{pin.Anthropic}
			}
			calls = append(calls, c)
		}
	}
	return calls
}

func (b *builder) addRoute(entry *Harness, form *fleet.Form, c call) {
	switch c.route {
	case pin.Anthropic:
		b.addWay(entry, c, pin.Anthropic)
	case pin.OpenRouter:
		for _, slug := range c.providers {
			b.addWay(entry, c, pin.OpenRouterHost, slug)
		}
	case pin.LiteLLM:
		for _, url := range form.Pin().Get("gateway_url").Texts() {
			b.addGateway(entry, form, c, url)
		}
	}
}

// addGateway follows the gateway's own config. Where that was not read, the pin's providers are all that is known.
func (b *builder) addGateway(entry *Harness, form *fleet.Form, c call, url string) {
	gateway, isFollowed := pin.Host(url), false
	for i := range form.Influences {
		influence := &form.Influences[i]
		if influence.Host == "" || influence.Gateway != pin.Gateway(url) {
			continue
		}
		isFollowed = true
		if influence.Providers == nil {
			b.addWay(entry, c, gateway, influence.Host)
		}
		for _, slug := range influence.Providers {
			b.addWay(entry, c, gateway, influence.Host, slug)
		}
	}
	if isFollowed {
		return
	}
	b.addWay(entry, c, gateway)
	for _, slug := range c.providers {
		b.addWay(entry, c, gateway, slug)
	}
}

type offerKey struct{ slug, model, dataPolicy string }

// addWay records that a call passes some stops, of which the last is a host or a provider's slug.
func (b *builder) addWay(entry *Harness, c call, stops ...string) {
	slug := stops[len(stops)-1]
	stops[len(stops)-1] = pin.BaseSlug(slug)
	if !slices.ContainsFunc(entry.Ways, func(way []string) bool { return slices.Equal(way, stops) }) {
		entry.Ways = append(entry.Ways, stops)
	}
	destination := b.destination(pin.BaseSlug(slug))
	addName(&destination.Harnesses, entry.Name)
	if c.model == "" {
		return
	}
	key := offerKey{slug, c.model, c.dataPolicy}
	if b.offers[key] == nil {
		b.offers[key] = b.offerOf(c, slug)
		destination.add(b.offers[key])
	}
	addName(&b.offers[key].Harnesses, entry.Name)
}

func (b *builder) destination(name string) *Destination {
	if b.destinations[name] == nil {
		provider, _ := b.catalog.Provider(name)
		b.destinations[name] = &Destination{
			Name: name, Country: provider.Headquarters, Retention: unknown, Models: []string{}, Prices: []*Offer{},
		}
		b.Destinations = append(b.Destinations, b.destinations[name])
	}
	return b.destinations[name]
}

func (b *builder) offerOf(c call, slug string) *Offer {
	offer := &Offer{Model: c.model, Slug: slug, DataPolicy: c.dataPolicy}
	if c.known == nil {
		return offer
	}
	listed := b.catalog.Offer(c.known, slug, c.needs)
	if c.route == pin.Anthropic {
		listed.Price = c.known.Price
	}
	if listed.Price.Known {
		offer.Price = &listed.Price
	}
	// The catalog has the terms that OpenRouter has agreed, which say nothing of an account with Anthropic.
	if listed.Tags != nil && c.route != pin.Anthropic {
		offer.Retention = &listed.Retention
	}
	return offer
}

const unknown = "unknown"

// add keeps the destination's retention at the weakest of its offers. An unknown one is only better than "retains".
func (d *Destination) add(offer *Offer) {
	addNew(&d.Models, offer.Model)
	d.Prices = append(d.Prices, offer)
	weakest, isAllKnown := catalog.Zero, true
	for _, other := range d.Prices {
		if other.Retention == nil {
			isAllKnown = false
		} else {
			weakest = min(weakest, *other.Retention)
		}
	}
	d.Retention = unknown
	if isAllKnown || weakest == catalog.Retains {
		name, _ := weakest.MarshalText()
		d.Retention = string(name)
	}
}
