package pincore

import (
	"errors"
	"slices"

	"github.com/pin-lsp/pin-lsp/pincore/catalog"
	"github.com/pin-lsp/pin-lsp/pincore/internal/fleet"
	"github.com/pin-lsp/pin-lsp/pincore/internal/mask"
	"github.com/pin-lsp/pin-lsp/pincore/internal/rules"
)

// ProviderOffer is a provider that a pin lists, or could list.
type ProviderOffer struct {
	catalog.Offer
	// Order is its place in the pin's providers, from 1. It is 0 if the pin does not list it.
	Order int
	// Forbidden says that the policy does not let the pin list it.
	Forbidden bool
}

// ProvidersAt lists the providers for the pin of the harness at offset: those that serve its
// model, best first, and then any others that it lists. The error says why there is no such list.
func (f *File) ProvidersAt(offset int) ([]ProviderOffer, error) {
	harness := f.loaded.HarnessAt(offset)
	if harness == nil || harness.Pin == nil {
		return nil, errors.New("there is no pin at this place")
	}
	table := harness.Pin
	if !rules.Admits(table, "providers", "") {
		return nil, errors.New("a pin on this route takes no providers")
	}
	model, isListed := rules.CatalogModel(table)
	if !isListed || len(model.Endpoints) == 0 {
		return nil, errors.New("the catalog does not know who serves this pin's model")
	}

	known, needs := f.loaded.Config.Catalog(), rules.Needs(table)
	listed := fleet.View(table).Get("providers").WrittenList()
	allows := func(slug string) bool { return rules.Complies(table, "providers", slug) }
	var offers []ProviderOffer
	shown := map[string]bool{}
	show := func(offer catalog.Offer) {
		if !shown[offer.Slug] {
			shown[offer.Slug] = true
			offers = append(offers, ProviderOffer{offer, slices.Index(listed, offer.Slug) + 1, !allows(offer.Slug)})
		}
	}
	for _, offer := range known.Offers(model, needs) {
		show(offer)
	}
	// A policy may allow only a variant that the shorter list leaves out.
	for _, offer := range known.AllOffers(model, needs) {
		if allows(offer.Slug) && !allows(offer.Provider.Slug) {
			show(offer)
		}
	}
	for _, slug := range listed {
		show(known.Offer(model, slug, needs))
	}
	return mask.Value(f.config.masker, offers), nil
}
