// Package openrouter fetches the catalog from OpenRouter's API and keeps it in
// the user's cache. It is the only code that uses the network.
package openrouter

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/pin-lsp/pin-lsp/pincore/catalog"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

// Build turns replies into a catalog's text. It refuses replies that are incomplete or contradict each other,
// since they would make correct pins look wrong.
func Build(replies Replies, anthropic []catalog.AnthropicModel, date time.Time) (string, error) {
	contents := catalog.Contents{Date: date, Anthropic: anthropic}
	slugs := providerSlugs{}
	for _, row := range replies.Providers.Data {
		slugs[row.Name] = row.Slug
		contents.Providers = append(contents.Providers, catalog.Provider(row))
	}
	zeroRetention := map[string][]EndpointRow{}
	for _, row := range replies.ZeroRetention.Data {
		zeroRetention[row.ModelID] = append(zeroRetention[row.ModelID], row)
	}
	models := map[string]ModelRow{}
	for id, reply := range replies.Endpoints {
		models[id] = reply.Data
	}
	for _, row := range replies.Models.Data {
		models[row.ID] = row
	}
	for _, id := range slices.Sorted(maps.Keys(models)) {
		var endpoints []catalog.Endpoint
		for _, row := range replies.Endpoints[id].Data.Endpoints {
			endpoints = append(endpoints, slugs.endpoint(row))
		}
		for _, row := range zeroRetention[id] {
			endpoints = slugs.applyZeroRetention(endpoints, row)
		}
		contents.Models = append(contents.Models, newModel(id, models[id], endpoints))
	}
	text := catalog.Format(contents)
	built, err := catalog.Parse(text)
	if err != nil {
		return "", err
	}
	return text, checkConsistent(built, replies)
}

func newModel(id string, row ModelRow, endpoints []catalog.Endpoint) catalog.Model {
	model := catalog.Model{ID: id, Name: row.Name, Context: row.Context, Price: row.price(), Endpoints: endpoints}
	if row.Canonical != id {
		model.Canonical = row.Canonical
	}
	// An absent or malformed date stays unknown.
	day, _, _ := strings.Cut(row.Expires, "T")
	model.Expires, _ = time.Parse(time.DateOnly, day)

	// A model calls tools if one of its endpoints does, so either can answer for the other.
	anyEndpoint := catalog.Unknown
	if len(endpoints) > 0 {
		anyEndpoint = catalog.No
	}
	for _, e := range endpoints {
		anyEndpoint = anyEndpoint.Or(e.Tools)
	}
	model.Tools = cmp.Or(anyEndpoint, row.tools())
	if model.Tools == catalog.No {
		for i := range endpoints {
			endpoints[i].Tools = catalog.No
		}
	}
	return model
}

// providerSlugs maps display names, which endpoints carry, to slugs.
type providerSlugs map[string]string

func (s providerSlugs) endpoint(row EndpointRow) catalog.Endpoint {
	base := pin.BaseSlug(row.Tag)
	provider := cmp.Or(s[row.ProviderName], base)
	endpoint := catalog.Endpoint{
		Tag: cmp.Or(row.Tag, provider), Provider: provider,
		Tools: row.tools(), Price: row.price(), Context: row.Context, Tier: row.tier(),
	}
	if row.Quantization != "unknown" {
		endpoint.Quantization = row.Quantization
	}
	return endpoint
}

// applyZeroRetention applies a row of /endpoints/zdr to its model's endpoints. A row with no tag could mean any of
// its provider's endpoints. A row that matches none still shows that its provider serves the model.
func (s providerSlugs) applyZeroRetention(endpoints []catalog.Endpoint, row EndpointRow) []catalog.Endpoint {
	listed := s.endpoint(row)
	listed.Retention = row.retention()
	var matches []*catalog.Endpoint
	for i, e := range endpoints {
		if e.Provider == listed.Provider && (row.Tag == "" || row.Tag == e.Tag) {
			matches = append(matches, &endpoints[i])
		}
	}
	if matches == nil {
		return append(endpoints, listed)
	}
	isAmbiguous := slices.ContainsFunc(matches, func(e *catalog.Endpoint) bool { return e.Tag != matches[0].Tag })
	for _, e := range matches {
		if isAmbiguous {
			e.Retention = max(e.Retention, min(listed.Retention, catalog.ZeroUnconfirmed))
			continue
		}
		e.Retention = listed.Retention
		e.Tools = cmp.Or(e.Tools, listed.Tools)
		e.Price = cmp.Or(e.Price, listed.Price)
		e.Context = cmp.Or(e.Context, listed.Context)
		e.Quantization = cmp.Or(e.Quantization, listed.Quantization)
		e.Tier = cmp.Or(e.Tier, listed.Tier)
	}
	return endpoints
}
