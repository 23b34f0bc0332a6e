package catalog

import (
	"slices"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/phrase"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

// Alternatives lists the slugs that serve a model with no known problem, and that suit, best first: every one of the
// written slug's own provider, and then the best of each other provider, as many as a message can name.
// The model may be nil.
func (c *Catalog) Alternatives(model *Model, needs Needs, written string, suits func(Offer) bool) []string {
	if model == nil {
		return nil
	}
	var own, others []string
	for _, offer := range c.AllOffers(model, needs) {
		isSameProvider := func(slug string) bool { return pin.BaseSlug(slug) == pin.BaseSlug(offer.Slug) }
		switch {
		case offer.Problem != NoProblem || !suits(offer):
		case isSameProvider(written):
			own = append(own, offer.Slug)
		case len(others) <= phrase.MaxListed && !slices.ContainsFunc(others, isSameProvider):
			others = append(others, offer.Slug)
		}
	}
	return append(own, others...)
}

// SuggestProviders is [Catalog.ProvidersMeant] for a pin on a model, which may be nil. Where the name could be several
// providers, as "Google" could, or one that does not serve the model, a fix is only a choice.
func (c *Catalog) SuggestProviders(name string, model *Model) ([]string, diag.Confidence) {
	candidates, isExact := c.ProvidersMeant(name)
	serving := slices.DeleteFunc(slices.Clone(candidates), func(slug string) bool {
		return model != nil && model.Problem(slug, Needs{}) == NotServed
	})
	switch {
	case len(candidates) == 1 && isExact:
		return candidates, diag.Certain
	case len(candidates) == 1 && len(serving) == 1:
		return candidates, diag.Preferred
	case len(serving) > 0:
		return serving, diag.Optional
	}
	return candidates, diag.Optional
}
