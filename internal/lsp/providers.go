package lsp

import (
	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/catalog"
)

type providerRow struct {
	Slug  string `json:"slug"`
	Name  string `json:"name"`
	Order int    `json:"order,omitempty"`
	// Price is in dollars for a million tokens.
	Price         catalog.Price `json:"price,omitzero"`
	Context       int           `json:"context,omitempty"`
	PriceText     string        `json:"priceText"`
	ContextText   string        `json:"contextText"`
	Tools         catalog.Fact  `json:"tools"`
	ZeroRetention string        `json:"zeroRetention"`
	// RetentionRank is higher where less is kept.
	RetentionRank int    `json:"retentionRank"`
	Caveat        string `json:"caveat,omitempty"`
	Problem       string `json:"problem,omitempty"`
	Forbidden     bool   `json:"forbidden,omitempty"`
}

func (s *Server) providers(params *harnessParams) (any, error) {
	v, harness, err := s.harnessOf(*params)
	if err != nil {
		return nil, err
	}
	offers, err := v.ProvidersAt(harness.Header.Start)
	if err != nil {
		return nil, err
	}
	return object{"providers": convert(offers, providerRowOf)}, nil
}

func providerRowOf(offer pincore.ProviderOffer) providerRow {
	row := providerRow{
		Slug: offer.Slug, Name: offer.Provider.Name, Order: offer.Order,
		Price: offer.Price, Context: offer.Context, Tools: offer.Tools,
		ZeroRetention: offer.Retention.String(), RetentionRank: int(offer.Retention), Caveat: offer.Retention.Caveat(),
		PriceText: offer.Price.String(), ContextText: catalog.ShortContext(offer.Context),
		Problem: offer.Problem.String(), Forbidden: offer.Forbidden,
	}
	if offer.Problem == catalog.NotServed {
		row.ZeroRetention = catalog.Unknown.String()
	}
	return row
}
