package assist

import (
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/pin-lsp/pin-lsp/pincore/catalog"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
	"github.com/pin-lsp/pin-lsp/pincore/policy"
)

// modelChoice is an id that completion offers.
type modelChoice struct {
	id string
	// detail has few words, since the list is long.
	detail     string
	lacksTools bool
	lastDay    time.Time
}

// failure says why a pin on the model would fail, or is "".
func (m modelChoice) failure(now time.Time) string {
	switch {
	case catalog.Ended(m.lastDay, now):
		return "retired"
	case m.lacksTools:
		return catalog.NoTools.String()
	}
	return ""
}

// pinnable holds the OpenRouter ids of one catalog that name a fixed model.
type pinnable struct {
	catalog *catalog.Catalog
	choices []modelChoice
	// mostServed has the most endpoints, and so is a safe first choice.
	mostServed string
	// variants holds the slugs with a slash, of all models.
	variants map[string]bool
}

// lastPinnable saves each request a pass over every model.
var lastPinnable atomic.Pointer[pinnable]

func pinnableIn(known *catalog.Catalog) *pinnable {
	if last := lastPinnable.Load(); last != nil && last.catalog == known {
		return last
	}
	found, most := &pinnable{catalog: known, variants: map[string]bool{}}, 0
	for _, id := range known.ModelIDs() {
		model, listed := known.Model(id)
		if !listed {
			continue
		}
		for _, endpoint := range model.Endpoints {
			for tag := endpoint.Tag; strings.Contains(tag, "/"); tag = tag[:strings.LastIndex(tag, "/")] {
				found.variants[tag] = true
			}
		}
		if !known.Pinnable(id) {
			continue
		}
		choice := modelChoice{id, modelDetail(model), model.Tools == catalog.No, model.Expires}
		found.choices = append(found.choices, choice)
		// A model that expires within a year is a poor start.
		isLasting := !catalog.Ended(model.Expires, known.Date().AddDate(1, 0, 0))
		if len(model.Endpoints) > most && !choice.lacksTools && isLasting {
			found.mostServed, most = id, len(model.Endpoints)
		}
	}
	lastPinnable.Store(found)
	return found
}

func modelDetail(model *catalog.Model) string {
	var facts []string
	if model.Price.Known {
		facts = append(facts, model.Price.String())
	}
	if model.Context > 0 {
		facts = append(facts, catalog.ShortContext(model.Context)+" context")
	}
	providers := map[string]bool{}
	for _, endpoint := range model.Endpoints {
		providers[endpoint.Provider] = true
	}
	switch {
	case len(providers) == 1:
		facts = append(facts, "only "+model.Endpoints[0].Provider)
	case len(providers) > 1:
		facts = append(facts, strconv.Itoa(len(providers))+" providers")
	}
	return strings.Join(facts, separator)
}

const separator = " · "

// modelChoices lists the ids worth pinning on a route. The slice may be shared.
func modelChoices(c *config.Config, route string) []modelChoice {
	var choices []modelChoice
	switch route {
	case pin.OpenRouter:
		return pinnableIn(c.Catalog()).choices
	case pin.Anthropic:
		for _, model := range c.Catalog().AnthropicModels() {
			choice := modelChoice{id: model.ID, lastDay: model.EndOfLife}
			if !model.EndOfLife.IsZero() {
				choice.detail = "until " + model.EndOfLife.Format(time.DateOnly)
			}
			// Where no clock is given, the catalog's date shows what has ended.
			if choice.failure(c.Now) == "" && choice.failure(c.Catalog().Date()) == "" {
				choices = append(choices, choice)
			}
		}
	}
	return choices
}

// isModelChoice reports whether an id is worth pinning on a route.
func isModelChoice(c *config.Config, route, id string) bool {
	return slices.ContainsFunc(modelChoices(c, route), func(choice modelChoice) bool {
		return choice.id == id && choice.failure(c.Now) == ""
	})
}

// usualModel is the id to start from on a route, or "" if the catalog has none.
func usualModel(c *config.Config, route string) string {
	if route == pin.OpenRouter {
		return pinnableIn(c.Catalog()).mostServed
	}
	choices := modelChoices(c, route)
	if len(choices) == 0 {
		return ""
	}
	// The middle family, since the newest model of all tends to be the most expensive.
	if id, ok := c.Catalog().NewestOfFamily("sonnet"); ok {
		return id
	}
	return choices[0].id
}

// usualProvider is the best allowed slug with no known problem, with zero retention if any has it. It may be "".
func usualProvider(c *config.Config, id string, needs catalog.Needs, limits *policy.Policy) string {
	model, listed := c.Catalog().Resolve(id)
	if !listed {
		return ""
	}
	offers := c.Catalog().Offers(model, needs)
	if limits.Limits("providers") {
		// A policy may allow only a variant that the shorter list leaves out.
		offers = slices.Clone(c.Catalog().AllOffers(model, needs))
	}
	offers = slices.DeleteFunc(offers, func(offer catalog.Offer) bool {
		return offer.Problem != catalog.NoProblem || !limits.Allows("providers", offer.Slug)
	})
	if len(offers) == 0 {
		return ""
	}
	firstZero := slices.IndexFunc(offers, func(offer catalog.Offer) bool {
		return offer.Retention.IsZero() && offer.Tier == catalog.StandardTier
	})
	return offers[max(firstZero, 0)].Slug
}
