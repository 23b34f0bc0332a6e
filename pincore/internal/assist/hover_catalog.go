package assist

import (
	"strconv"
	"strings"
	"time"

	"github.com/pin-lsp/pin-lsp/pincore/catalog"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

// model says what the catalog knows of an id. It reports false on a route that the catalog does not cover.
func (h *hover) model(id string) bool {
	known := h.file.Config.Catalog()
	switch h.table.Field("route").Text() {
	case pin.OpenRouter:
		h.openRouterModel(known, id)
	case pin.Anthropic:
		h.anthropicModel(known, id)
	default:
		return false
	}
	h.catalogDate(known)
	return true
}

func (h *hover) openRouterModel(known *catalog.Catalog, id string) {
	model, listed := known.Model(id)
	if listed {
		h.paragraph("**{}** · {}", id, name(model.Name))
	} else {
		h.paragraph("**{}** is not among OpenRouter's models in the catalog.", id)
	}
	if reason, moves := known.Moves(id); moves {
		h.paragraph("It {}, so it pins nothing.", prose(reason))
		return
	}
	if !listed {
		return
	}
	if model.Context > 0 {
		h.item("Context: {} tokens", prose(grouped(model.Context)))
	}
	if len(model.Endpoints) == 0 {
		h.item("Who serves it is not known.")
		return
	}
	h.item("Served by: {}", model.Slugs(false))
	var sure, unsure []string
	for _, slug := range model.Slugs(true) {
		if retentionOf(model, slug) == retainsNothing {
			sure = append(sure, slug)
		} else {
			unsure = append(unsure, slug)
		}
	}
	if sure != nil {
		h.item("With zero retention: {}", sure)
	}
	if unsure != nil {
		h.item("With zero retention on some endpoint, not known which: {}", unsure)
	}
	if sure == nil && unsure == nil {
		h.item("Nobody is known to serve it with zero retention.")
	}
}

func grouped(number int) string {
	digits := strconv.Itoa(number)
	for at := len(digits) - 3; at > 0; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	return digits
}

func (h *hover) anthropicModel(known *catalog.Catalog, id string) {
	model, listed := known.AnthropicModel(id)
	if !listed {
		h.paragraph("**{}** is not among Anthropic's models in the catalog.", id)
		return
	}
	h.paragraph("**{}** · a model of Anthropic's own API", id)
	if model.AliasOf != "" {
		h.item("An alias of {}.", model.AliasOf)
	}
	switch date := prose(model.EndOfLife.Format(time.DateOnly)); {
	case model.EndOfLife.IsZero():
		h.item("No end of life is announced.")
	case isRetired(model, h.file.Config.Now):
		h.item("It reached its end of life on {}.", date)
	default:
		h.item("Its end of life is on {}.", date)
	}
	if other, ok := known.OpenRouterID(id); ok {
		h.item("On openrouter it is {}.", other)
	}
}

// provider says what the catalog knows of a slug. Only on openrouter are slugs sure to be the catalog's.
func (h *hover) provider(slug string) bool {
	if h.table.Field("route").Text() != pin.OpenRouter {
		return false
	}
	known := h.file.Config.Catalog()
	base, _, _ := strings.Cut(slug, "/")
	switch provider, listed := known.Provider(base); {
	case !listed:
		h.paragraph("**{}** is not among OpenRouter's providers in the catalog.", slug)
	case provider.Headquarters == "":
		h.paragraph("**{}** · {}", slug, name(provider.Name))
	default:
		h.paragraph("**{}** · {} · headquarters: {}", slug, name(provider.Name), name(provider.Headquarters))
	}
	if model, listed := known.Model(h.table.Field("model").Text()); listed && len(model.Endpoints) > 0 {
		h.endpoints(model, slug)
	}
	h.catalogDate(known)
	return true
}

func (h *hover) endpoints(model *catalog.Model, slug string) {
	if !model.Serves(slug) {
		h.paragraph("It does not serve {}. These do: {}.", model.ID, model.Slugs(false))
		return
	}
	h.paragraph("It serves {} at:", model.ID)
	for _, endpoint := range model.Endpoints {
		if endpoint.CoveredBy(slug) {
			h.item("{}: {}", endpoint.Tag, prose(endpointRetention(endpoint).String()))
		}
	}
}

func (h *hover) catalogDate(known *catalog.Catalog) {
	date := prose(known.Date().Format(time.DateOnly))
	if known.Stale(h.file.Config.Now) {
		h.paragraph("From the catalog of {}, which is old; `pin-lsp catalog update` refreshes it.", date)
	} else {
		h.paragraph("From the catalog of {}.", date)
	}
}
