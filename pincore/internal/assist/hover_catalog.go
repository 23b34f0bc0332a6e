package assist

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/pin-lsp/pin-lsp/pincore/catalog"
	"github.com/pin-lsp/pin-lsp/pincore/internal/rules"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

// maxProviderRows keeps the table within the height of an editor's hover.
const maxProviderRows = 6

// model says what the catalog knows of an id. It reports false where the catalog does not apply.
func (h *hover) model(route, id string) bool {
	switch model, listed := h.catalog().ResolveOn(route, id); {
	case route == pin.Anthropic:
		h.anthropicModel(id)
	case listed:
		h.paragraph("**{}** · {}", id, name(model.Name))
		if !h.movingModel(id) {
			h.openRouterModel(id, model)
		}
	case route == pin.OpenRouter:
		h.paragraph("**{}** is not among OpenRouter's models in the catalog.", id)
		h.movingModel(id)
	default:
		return false
	}
	h.catalogDate()
	return true
}

// plainModel is model for a harness's own key. It reports false for an alias, and for another service's id.
func (h *hover) plainModel(text string) bool {
	plain, isKnown := pin.ParsePlainModel(h.table.Field("harness").Text(), text)
	_, isAnthropics := h.catalog().AnthropicModel(plain.ID)
	return isKnown && (plain.Route == pin.OpenRouter || isAnthropics) && h.model(plain.Route, plain.ID)
}

func (h *hover) movingModel(id string) bool {
	reason, moves := h.catalog().Moves(id)
	if moves {
		h.paragraph("It {}, so it pins nothing.", prose(reason))
	}
	return moves
}

func (h *hover) openRouterModel(id string, model *catalog.Model) {
	if h.table.Field("route").Text() == pin.LiteLLM {
		h.item("These facts apply if the gateway calls OpenRouter.")
	}
	if id == model.Canonical {
		h.item("The canonical slug of {}.", model.ID)
	}
	if model.Tools == catalog.No {
		h.item("It cannot call tools, so no agent can work with it.")
	}
	if !model.Expires.IsZero() {
		h.lastDay(model.ID, model.Expires)
	}
	var facts []string
	if model.Context > 0 {
		facts = append(facts, "Context: "+grouped(model.Context)+" tokens")
	}
	if model.Price.Known {
		facts = append(facts, "Listed price: "+model.Price.String())
	}
	if facts != nil {
		h.paragraph("{}", prose(strings.Join(facts, separator)))
	}
	if len(model.Endpoints) == 0 {
		h.paragraph("Who serves it is not known.")
		return
	}
	h.providerTable(model, h.table.Field("providers").List())
}

func grouped(number int) string {
	digits := strconv.Itoa(number)
	for at := len(digits) - 3; at > 0; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	return digits
}

func (h *hover) anthropicModel(id string) {
	model, listed := h.catalog().AnthropicModel(id)
	if !listed {
		h.paragraph("**{}** is not among Anthropic's models in the catalog.", id)
		return
	}
	h.paragraph("**{}** · a model of Anthropic's own API", id)
	if model.AliasOf != "" {
		h.item("An alias of {}.", model.AliasOf)
	}
	h.lastDay(id, model.EndOfLife)
	if other, ok := h.catalog().OpenRouterID(id); ok {
		h.item("On openrouter it is {}.", other)
	}
}

func (h *hover) lastDay(id string, day time.Time) {
	switch date := prose(day.Format(time.DateOnly)); {
	case day.IsZero():
		h.item("No end of life is announced.")
	case catalog.Ended(day, h.file.Config.Now):
		h.item("It reached its end of life on {}.", date)
	default:
		h.item("Its end of life is on {}.", date)
	}
	if successor, ok := h.catalog().Successor(id, h.file.Config.Now); ok {
		h.item("Its successor is {}.", successor)
	}
}

// provider says what the catalog knows of a slug. It reports false where the slug may not be OpenRouter's.
func (h *hover) provider(slug string) bool {
	model, hasModel := rules.CatalogModel(h.table)
	if !hasModel && h.table.Field("route").Text() != pin.OpenRouter {
		return false
	}
	base := pin.BaseSlug(slug)
	switch provider, listed := h.catalog().Provider(base); {
	case !listed:
		h.paragraph("**{}** is not among OpenRouter's providers in the catalog.", slug)
	case provider.Headquarters == "":
		h.paragraph("**{}** · {}", slug, name(provider.Name))
	default:
		h.paragraph("**{}** · {} · headquarters: {}", slug, name(provider.Name), name(provider.Headquarters))
	}
	if hasModel && len(model.Endpoints) > 0 {
		h.servedAt(model, h.catalog().Offer(model, slug, rules.Needs(h.table)))
		h.providerTable(model, []string{slug})
	}
	h.catalogDate()
	return true
}

func (h *hover) servedAt(model *catalog.Model, offer catalog.Offer) {
	switch offer.Problem {
	case catalog.NotServed:
		h.paragraph("It does not serve {}. These do:", model.ID)
	case catalog.NameMismatch:
		h.paragraph("It serves {}, but answers as {}, which fails `attest = \"full\"`.", model.ID, offer.Provider.Name)
	default:
		h.paragraph("It serves {} at {}.", model.ID, offer.Tags)
	}
}

// providerTable compares a model's providers for the pin at the cursor: the marked slugs, and then the best slug of
// each provider.
func (h *hover) providerTable(model *catalog.Model, marked []string) {
	needs := catalog.Needs{Tools: true}
	if h.table.Schema == schema.Pin {
		needs = rules.Needs(h.table)
	}
	var offers []catalog.Offer
	shownSlugs, shownProviders := map[string]bool{}, map[string]bool{}
	for _, slug := range marked {
		// A valid slug that reaches an endpoint is safe as Markdown, and is no secret.
		if pin.ValidSlug(slug) && model.Problem(slug, needs) != catalog.NotServed && !shownSlugs[slug] {
			offers = append(offers, h.catalog().Offer(model, slug, needs))
			shownSlugs[slug] = true
		}
	}
	markedCount := len(offers)
	for _, offer := range h.catalog().Offers(model, needs) {
		base := pin.BaseSlug(offer.Slug)
		if !shownProviders[base] && !shownSlugs[offer.Slug] {
			offers = append(offers, offer)
		}
		shownProviders[base] = true
	}
	visible := offers[:min(len(offers), max(maxProviderRows, markedCount))]

	rows := [][]string{{"provider", "input / output", "context", "tools", "zero retention"}}
	for i, offer := range visible {
		slug := offer.Slug
		if offer.Problem != catalog.NoProblem {
			slug = failureMark + slug
		}
		if i < markedCount {
			slug = h.markRow(slug)
		}
		rows = append(rows, []string{
			slug, offer.Price.String(), catalog.ShortContext(offer.Context), offer.Tools.String(),
			offer.Retention.String(),
		})
	}
	h.tabulate(rows)
	h.tableNotes(visible)
	if more := len(offers) - len(visible); more > 0 {
		h.item("{} more: {}", prose(strconv.Itoa(more)), "pin-lsp catalog "+model.ID)
	}
}

func (h *hover) tableNotes(offers []catalog.Offer) {
	h.item("Prices are in US dollars per million tokens.")
	var problems, caveats []string
	for _, offer := range offers {
		if problem := offer.Problem.String(); problem != "" && !slices.Contains(problems, problem) {
			problems = append(problems, problem)
		}
		if caveat := offer.Retention.Caveat(); caveat != "" && !slices.Contains(caveats, caveat) {
			caveats = append(caveats, caveat)
			h.item("Zero retention \"{}\": {}.", prose(offer.Retention.String()), prose(caveat))
		}
	}
	if problems != nil {
		h.item(failureMark+"does not suit this pin: {}.", prose(strings.Join(problems, "; ")))
	}
}

func (h *hover) catalogDate() {
	date := prose(h.catalog().Date().Format(time.DateOnly))
	if h.catalog().Stale(h.file.Config.Now) {
		h.paragraph("From the catalog of {}, which is old; `pin-lsp catalog update` refreshes it.", date)
	} else {
		h.paragraph("From the catalog of {}.", date)
	}
}
