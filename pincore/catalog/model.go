package catalog

import (
	"slices"
	"strings"
)

// Model is a model on OpenRouter.
type Model struct {
	ID, Name string
	// Context is the context length in tokens, or 0 if it is unknown.
	Context int
	// Endpoints is empty where the catalog does not know who serves the model.
	Endpoints []Endpoint
}

// Endpoint is one place where a provider serves a model.
type Endpoint struct {
	// Tag names it: "deepinfra", "deepinfra/fp4" or "xai/zdr/priority".
	// Provider is its provider's slug.
	Tag, Provider string
	// ZeroRetention is false only if the endpoint is known not to have it.
	ZeroRetention bool
	// Unconfirmed means that the data promises zero retention on one of the
	// provider's endpoints for this model, without saying which.
	Unconfirmed bool
}

// ModelIDs lists every model id, sorted: variants, aliases and routers too.
func (c *Catalog) ModelIDs() []string {
	return c.modelIDs.get(func() []string {
		return parseRows(c.modelText, func(fields [4]string) string { return fields[0] })
	})
}

// Model looks up an exact id.
func (c *Catalog) Model(id string) (*Model, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if model, ok := c.models[id]; ok {
		return model, true
	}
	row, ok := findRow(c.modelText, id)
	if !ok {
		return nil, false
	}
	if c.models == nil {
		c.models = map[string]*Model{}
	}
	model := parseModel(columns(row))
	c.models[model.ID] = model
	return model, true
}

// Serves reports whether a provider slug of a pin reaches the model.
func (m *Model) Serves(slug string) bool {
	return slices.ContainsFunc(m.Endpoints, func(e Endpoint) bool { return e.CoveredBy(slug) })
}

// ServesZeroRetention reports whether slug reaches an endpoint that has, or
// may have, zero retention.
func (m *Model) ServesZeroRetention(slug string) bool {
	return slices.ContainsFunc(m.Endpoints, func(e Endpoint) bool { return e.ZeroRetention && e.CoveredBy(slug) })
}

// Slugs lists, sorted, the shortest slugs by which a pin can reach the model:
// a provider's own, or that of a service tier where nothing else serves it.
func (m *Model) Slugs(zeroRetention bool) []string {
	serves := m.Serves
	if zeroRetention {
		serves = m.ServesZeroRetention
	}
	var slugs []string
	for _, e := range m.Endpoints {
		switch {
		case zeroRetention && !e.ZeroRetention:
		case serves(e.Provider):
			slugs = append(slugs, e.Provider)
		default:
			slugs = append(slugs, e.Provider+"/"+lastSegment(e.Tag))
		}
	}
	slices.Sort(slugs)
	return slices.Compact(slugs)
}

// CoveredBy reports whether a slug routes to the endpoint. A provider's slug
// covers its variants and regions but not its service tiers; PROVIDER/TIER
// covers that tier; any other slug covers only the endpoint with that tag.
func (e Endpoint) CoveredBy(slug string) bool {
	provider, suffix, hasSuffix := strings.Cut(slug, "/")
	switch tier := serviceTier(e.Tag); {
	case slug == e.Tag:
		return true
	case provider != e.Provider:
		return false
	case hasSuffix:
		return tier != "" && tier == serviceTier(slug) && !strings.Contains(suffix, "/")
	default:
		return tier == ""
	}
}

// serviceTier gives the tier that a tag or slug ends in, or "".
func serviceTier(tag string) string {
	switch {
	case strings.HasSuffix(tag, "/flex"):
		return "flex"
	case strings.HasSuffix(tag, "/priority"), strings.HasSuffix(tag, "/fast"):
		return "priority"
	}
	return ""
}

func baseSlug(tag string) string {
	base, _, _ := strings.Cut(tag, "/")
	return base
}

func lastSegment(path string) string { return path[strings.LastIndexByte(path, '/')+1:] }
