// Package openrouter fetches the catalog from OpenRouter's API and keeps it in
// the user's cache. It is the only code that uses the network.
package openrouter

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/pin-lsp/pin-lsp/pincore/catalog"
)

// Replies holds the parts of the API's replies that a catalog is built from.
type Replies struct {
	Providers Reply[[]ProviderRow]
	Models    Reply[[]ModelRow]
	// Endpoints has a reply for each model id.
	Endpoints     map[string]Reply[ModelRow]
	ZeroRetention Reply[[]EndpointRow]
}

// Reply is the envelope around every reply.
type Reply[T any] struct {
	Data T `json:"data"`
	// TotalCount, where it is given, is the length of the whole list.
	TotalCount int `json:"total_count"`
}

// ProviderRow is a row of /providers.
type ProviderRow struct {
	Slug         string `json:"slug"`
	Name         string `json:"name"`
	Headquarters string `json:"headquarters"`
}

// ModelRow is a row of /models or, with its endpoints, the reply about one model.
type ModelRow struct {
	ID        string        `json:"id"`
	Name      string        `json:"name"`
	Context   int           `json:"context_length"`
	Endpoints []EndpointRow `json:"endpoints"`
}

// EndpointRow is one of a model's endpoints, or a row of /endpoints/zdr.
type EndpointRow struct {
	ModelID      string `json:"model_id"`
	ProviderName string `json:"provider_name"`
	Tag          string `json:"tag"`
}

// Build turns replies into a catalog's text. It refuses replies that lack a
// whole kind of fact, which would make every pin look wrong.
func Build(replies Replies, anthropic []catalog.AnthropicModel, date time.Time) (string, error) {
	contents := catalog.Contents{Date: date, Anthropic: anthropic}
	slugs := providerSlugs{}
	for _, row := range replies.Providers.Data {
		slugs[row.Name] = row.Slug
		contents.Providers = append(contents.Providers, catalog.Provider{Slug: row.Slug, Name: row.Name, Headquarters: row.Headquarters})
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
		endpoints := slugs.endpoints(replies.Endpoints[id].Data.Endpoints)
		contents.Models = append(contents.Models, catalog.Model{
			ID: id, Name: models[id].Name, Context: models[id].Context,
			Endpoints: slugs.markZeroRetention(endpoints, zeroRetention[id]),
		})
	}
	text := catalog.Format(contents)
	return text, checkComplete(text, replies)
}

// checkComplete looks at what survived formatting.
func checkComplete(text string, replies Replies) error {
	built, err := catalog.Parse(text)
	if err != nil {
		return err
	}
	var served, zeroRetention bool
	for _, id := range built.ModelIDs() {
		model, _ := built.Model(id)
		served = served || len(model.Endpoints) > 0 && len(replies.Endpoints[id].Data.Endpoints) > 0
		zeroRetention = zeroRetention || len(model.Slugs(true)) > 0
	}
	switch {
	case len(built.Providers()) == 0:
		return errors.New("the replies list no providers")
	case len(built.ModelIDs()) == 0:
		return errors.New("the replies list no models")
	case !served:
		return errors.New("the replies list no endpoints")
	case !zeroRetention:
		return errors.New("the replies list no zero-retention endpoints")
	}
	return nil
}

// providerSlugs maps display names, which endpoints carry, to slugs.
type providerSlugs map[string]string

func (s providerSlugs) endpoint(row EndpointRow) catalog.Endpoint {
	base, _, _ := strings.Cut(row.Tag, "/")
	provider := cmp.Or(s[row.ProviderName], base)
	return catalog.Endpoint{Tag: cmp.Or(row.Tag, provider), Provider: provider}
}

func (s providerSlugs) endpoints(rows []EndpointRow) []catalog.Endpoint {
	var endpoints []catalog.Endpoint
	seen := map[catalog.Endpoint]bool{}
	for _, row := range rows {
		if endpoint := s.endpoint(row); !seen[endpoint] {
			seen[endpoint] = true
			endpoints = append(endpoints, endpoint)
		}
	}
	return endpoints
}

// markZeroRetention applies a model's zero-retention rows. A row with no tag
// could mean any of its provider's endpoints. A row that matches none still
// shows that its provider serves the model.
func (s providerSlugs) markZeroRetention(endpoints []catalog.Endpoint, rows []EndpointRow) []catalog.Endpoint {
	for _, row := range rows {
		listed := s.endpoint(row)
		var matches []*catalog.Endpoint
		for i, e := range endpoints {
			if e.Provider == listed.Provider && (row.Tag == "" || row.Tag == e.Tag) {
				matches = append(matches, &endpoints[i])
			}
		}
		for _, e := range matches {
			e.ZeroRetention = true
			e.Unconfirmed = len(matches) > 1 && !slices.Contains(strings.Split(e.Tag, "/"), "zdr")
		}
		if len(matches) == 0 {
			listed.ZeroRetention = true
			endpoints = append(endpoints, listed)
		}
	}
	return endpoints
}
