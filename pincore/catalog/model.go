package catalog

import (
	"strings"
	"time"

	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

// Model is a model on OpenRouter.
type Model struct {
	ID, Name string
	// Canonical is the model's permanent slug, which OpenRouter takes in place of ID. It may be empty.
	Canonical string
	// Context is the context length in tokens, or 0 if it is unknown.
	Context int
	// Tools says whether any endpoint can call tools.
	Tools Fact
	// Price is the one that OpenRouter lists for the model. Each endpoint has its own.
	Price Price
	// Expires is zero if no last day is known.
	Expires time.Time
	// Endpoints is empty where the catalog does not know who serves the model.
	Endpoints []Endpoint
}

// Endpoint is one place where a provider serves a model.
type Endpoint struct {
	// Tag names it: "deepinfra", "deepinfra/fp4" or "xai/zdr/priority".
	// Provider is its provider's slug.
	Tag, Provider string
	Retention     Retention
	Tools         Fact
	Price         Price
	// Context is 0 if it is unknown, and Quantization is empty.
	Context      int
	Quantization string
	// Tier is the service tier, such as [StandardTier] or "flex". It is empty if the data does not give it.
	Tier string
}

// ModelIDs lists every model id, sorted: variants, aliases and routers too.
func (c *Catalog) ModelIDs() []string {
	return c.modelIDs.get(func() []string {
		return parseRows(c.modelText, func(fields row) string { return fields[0] })
	})
}

// Model looks up an exact id.
func (c *Catalog) Model(id string) (*Model, bool) {
	model, isParsed := c.models.Load(id)
	if !isParsed {
		line, isListed := findRow(c.modelText, id)
		if !isListed {
			return nil, false
		}
		parsed := parseModel(columns(line), c.parseEndpoint)
		model, _ = c.models.LoadOrStore(parsed.ID, parsed)
	}
	return model.(*Model), true
}

// Resolve looks up an id or a canonical slug, as OpenRouter does for a request.
func (c *Catalog) Resolve(name string) (*Model, bool) {
	if model, ok := c.Model(name); ok {
		return model, true
	}
	if id, ok := c.idsByCanonical.get(c.indexCanonicalSlugs)[name]; ok {
		return c.Model(id)
	}
	return nil, false
}

// ResolveOn is Resolve for a pin's model on a route, which may be unset. A gateway's model is taken for OpenRouter's
// if it has one of OpenRouter's ids, with or without LiteLLM's "openrouter/" before it.
func (c *Catalog) ResolveOn(route, name string) (*Model, bool) {
	switch route {
	case pin.Anthropic:
		return nil, false
	case pin.LiteLLM:
		name = withoutRoute(name)
	}
	return c.Resolve(name)
}

// Identity is the same for all the ids by which a route knows one model. It is no id itself.
func (c *Catalog) Identity(route, id string) string {
	if model, ok := c.ResolveOn(route, id); ok {
		return model.ID
	}
	if _, ok := c.AnthropicModel(id); ok {
		name := parseClaudeName(id)
		return "claude " + name.family + " " + name.version
	}
	return id
}

func (c *Catalog) indexCanonicalSlugs() map[string]string {
	ids := map[string]string{}
	for line := range strings.Lines(c.modelText) {
		fields := columns(line)
		id, canonical := fields[0], fields[canonicalColumn]
		// A variant such as ":free" has the slug of its plain model.
		if canonical != "" && !strings.Contains(id, ":") {
			ids[canonical] = id
		}
	}
	return ids
}

// Pinnable reports whether an id names one fixed model: it is no variant, alias or router.
func (c *Catalog) Pinnable(id string) bool {
	_, moves := c.Moves(id)
	return !moves && !strings.Contains(id, ":")
}

func lastSegment(path string) string { return path[strings.LastIndexByte(path, '/')+1:] }

// LastDay is the end of life of a pin's model on a route. It is zero if none is known.
func (c *Catalog) LastDay(route, id string) time.Time {
	if route == pin.Anthropic {
		model, _ := c.AnthropicModel(id)
		return model.EndOfLife
	}
	if model, isListed := c.ResolveOn(route, id); isListed {
		return model.Expires
	}
	return time.Time{}
}
