package assist

import (
	"cmp"
	"slices"
	"strconv"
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
		if rank := endpointRetention(endpoint); rank < best && endpoint.CoveredBy(slug) {
			best = rank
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
	if !zeroRetentionFirst {
		return slugs
	}
	var ranks [retains + 1][]string
	for _, slug := range slugs {
		rank := retentionOf(model, slug)
		ranks[rank] = append(ranks[rank], slug)
	}
	return slices.Concat(ranks[:]...)
}

func isRetired(model catalog.AnthropicModel, now time.Time) bool {
	return !model.EndOfLife.IsZero() && now.After(model.EndOfLife)
}

// pinnable holds the OpenRouter ids of one catalog that name a fixed model.
type pinnable struct {
	catalog *catalog.Catalog
	ids     []string
	// details tell the ids apart in a list, and are few words since the list is long.
	details []string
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
		model, listed := known.Model(id)
		if _, moves := known.Moves(id); moves || !listed || strings.Contains(id, ":") {
			continue
		}
		found.ids, found.details = append(found.ids, id), append(found.details, modelDetail(model))
		if len(model.Endpoints) > most {
			found.mostServed, most = id, len(model.Endpoints)
		}
	}
	lastPinnable.Store(found)
	return found
}

func modelDetail(model *catalog.Model) string {
	var facts, providers []string
	if model.Context > 0 {
		facts = append(facts, strconv.Itoa(model.Context/1000)+"k context")
	}
	for _, endpoint := range model.Endpoints {
		if !slices.Contains(providers, endpoint.Provider) {
			providers = append(providers, endpoint.Provider)
		}
	}
	switch {
	case len(providers) == 1:
		facts = append(facts, "only "+providers[0])
	case len(providers) > 1:
		facts = append(facts, strconv.Itoa(len(providers))+" providers")
	}
	return strings.Join(facts, ", ")
}

// modelIDs lists the ids worth pinning on a route, each with a detail. The slices may be shared.
func modelIDs(c *config.Config, route string) (ids, details []string) {
	switch route {
	case pin.OpenRouter:
		found := pinnableIn(c.Catalog())
		return found.ids, found.details
	case pin.Anthropic:
		for _, model := range c.Catalog().AnthropicModels() {
			detail := ""
			if !model.EndOfLife.IsZero() {
				detail = "until " + model.EndOfLife.Format(time.DateOnly)
			}
			if !isRetired(model, c.Now) {
				ids, details = append(ids, model.ID), append(details, detail)
			}
		}
	}
	return ids, details
}

// usualModel is the id to start from on a route, or "" if the catalog has none.
func usualModel(c *config.Config, route string) string {
	if route == pin.OpenRouter {
		return pinnableIn(c.Catalog()).mostServed
	}
	ids, _ := modelIDs(c, route)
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
func usualProvider(c *config.Config, id string) (best string) {
	model, listed := c.Catalog().Model(id)
	if !listed {
		return ""
	}
	least := retains
	for _, endpoint := range model.Endpoints {
		slug := endpoint.Provider
		if !endpoint.CoveredBy(slug) {
			slug = endpoint.Tag
		}
		if rank := endpointRetention(endpoint); pin.ValidSlug(slug) && (best == "" || rank < least) {
			best, least = slug, rank
		}
	}
	return best
}
