package assist

import (
	"cmp"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/pin-lsp/pin-lsp/pincore/catalog"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

// retention is what the catalog says about zero retention, best first.
type retention uint8

const (
	retainsNothing retention = iota
	mayRetainNothing
	retains
)

func (r retention) String() string {
	return [...]string{"zero retention", "perhaps zero retention (unconfirmed)", "no zero retention"}[r]
}

func endpointRetention(endpoint catalog.Endpoint) retention {
	switch {
	case !endpoint.ZeroRetention:
		return retains
	case endpoint.Unconfirmed:
		return mayRetainNothing
	}
	return retainsNothing
}

// retentionOf is the best retention among the endpoints that a slug reaches.
func retentionOf(model *catalog.Model, slug string) retention {
	best := retains
	for _, endpoint := range model.Endpoints {
		if endpoint.CoveredBy(slug) {
			best = min(best, endpointRetention(endpoint))
		}
	}
	return best
}

// servingSlugs lists the slugs by which a pin can reach a model, each provider before its variants.
func servingSlugs(model *catalog.Model, zeroRetentionFirst bool) []string {
	slugs := model.Slugs(false)
	for _, endpoint := range model.Endpoints {
		slugs = append(slugs, endpoint.Tag)
	}
	slugs = slices.DeleteFunc(slugs, func(slug string) bool { return !pin.ValidSlug(slug) })
	slices.Sort(slugs)
	slugs = slices.Compact(slugs)
	if zeroRetentionFirst {
		slices.SortStableFunc(slugs, func(a, b string) int { return cmp.Compare(retentionOf(model, a), retentionOf(model, b)) })
	}
	return slugs
}

func isRetired(model catalog.AnthropicModel, now time.Time) bool {
	return !model.EndOfLife.IsZero() && now.After(model.EndOfLife)
}

// pinnable holds the OpenRouter ids of one catalog that name a fixed model.
type pinnable struct {
	catalog *catalog.Catalog
	ids     []string
	// mostServed has the most endpoints, and so is a safe first choice.
	mostServed string
}

// lastPinnable spares each request a pass over every model.
var lastPinnable atomic.Pointer[pinnable]

func pinnableIn(known *catalog.Catalog) *pinnable {
	if last := lastPinnable.Load(); last != nil && last.catalog == known {
		return last
	}
	found, most := &pinnable{catalog: known}, 0
	for _, id := range known.ModelIDs() {
		if _, moves := known.Moves(id); moves || strings.Contains(id, ":") {
			continue
		}
		found.ids = append(found.ids, id)
		if model, listed := known.Model(id); listed && len(model.Endpoints) > most {
			found.mostServed, most = id, len(model.Endpoints)
		}
	}
	lastPinnable.Store(found)
	return found
}

// modelIDs lists the ids worth pinning on a route. The slice may be shared.
func modelIDs(c *config.Config, route string) (ids []string) {
	switch route {
	case pin.OpenRouter:
		return pinnableIn(c.Catalog()).ids
	case pin.Anthropic:
		for _, model := range c.Catalog().AnthropicModels() {
			if !isRetired(model, c.Now) {
				ids = append(ids, model.ID)
			}
		}
	}
	return ids
}

// usualModel is the id to start from on a route, or "" if the catalog has none.
func usualModel(c *config.Config, route string) string {
	if route == pin.OpenRouter {
		return pinnableIn(c.Catalog()).mostServed
	}
	ids := modelIDs(c, route)
	if len(ids) == 0 {
		return ""
	}
	// The middle family, since the newest model of all tends to be the dearest.
	return cmp.Or(newestOfFamily(ids, "sonnet"), ids[0])
}

func newestOfFamily(anthropicIDs []string, family string) string {
	for _, id := range anthropicIDs {
		if strings.Contains(id, "-"+family+"-") {
			return id
		}
	}
	return ""
}

// usualProvider is a slug that serves the model, with zero retention if any does, or "".
func usualProvider(c *config.Config, id string) string {
	if model, listed := c.Catalog().Model(id); listed {
		if slugs := servingSlugs(model, true); len(slugs) > 0 {
			return slugs[0]
		}
	}
	return ""
}
