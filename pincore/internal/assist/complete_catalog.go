package assist

import (
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/catalog"
	"github.com/pin-lsp/pin-lsp/pincore/editor"
	"github.com/pin-lsp/pin-lsp/pincore/internal/rules"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

// failureMark starts the detail of a proposal that would not work.
const failureMark = "✗ "

// models offers the ids for a pin.
func (c *completion) models(offer offer) {
	routes := []string{c.table.Field("route").Text()}
	if routes[0] == "" {
		routes = clientOf(c.table.Owner).Routes()
	}
	approved := ""
	if c.key.Name != "model" {
		approved = c.table.Field("model").Text()
	}
	c.modelsOn(routes, approved, offer)
}

// plainModels offers the ids for a harness's own model. They appear only while the typed text may start one,
// so that they never take the place of an alias or of another service's id.
func (c *completion) plainModels(write offer) {
	kind, typed := c.table.Field("harness").Text(), c.typed()
	if kind != pin.ClaudeCode && isStartOf(typed, pin.OpenRouter) {
		typed = pin.OpenRouter + "/"
	}
	plain, isKnown := pin.ParsePlainModel(kind, typed)
	mayBeClaude := strings.HasPrefix(plain.ID, "claude") || isStartOf(plain.ID, "claude")
	if !isKnown || plain.Route == pin.Anthropic && !mayBeClaude {
		return
	}
	c.modelsOn([]string{plain.Route}, "", func(item editor.Completion) {
		item.Label = plain.Prefix + item.Label
		write(item)
	})
}

func isStartOf(typed, word string) bool { return strings.HasPrefix(word, typed) }

// modelsOn offers the ids of some routes but for one, with those that would fail at the end.
func (c *completion) modelsOn(routes []string, approved string, offer offer) {
	var failing []editor.Completion
	for _, route := range routes {
		choices := modelChoices(c.file.Config, route)
		c.items = slices.Grow(c.items, len(choices))
		for _, choice := range choices {
			item := editor.Completion{Label: choice.id, Kind: editor.CompleteValue, Detail: choice.detail}
			switch failure := choice.failure(c.file.Config.Now); {
			case choice.id == approved:
			case failure == "":
				offer(item)
			default:
				item.Detail = strings.TrimSuffix(failureMark+failure+separator+item.Detail, separator)
				failing = append(failing, item)
			}
		}
	}
	for _, item := range failing {
		offer(item)
	}
}

// providers offers the slugs that serve the pin's model, best first, and then all other providers.
func (c *completion) providers(offer offer) {
	if !rules.Admits(c.table, c.key.Name, "") {
		return
	}
	offered, mark := map[string]bool{}, ""
	if model, ok := rules.CatalogModel(c.table); ok && len(model.Endpoints) > 0 {
		mark = failureMark + catalog.NotServed.String() + separator
		for _, serving := range c.catalog().AllOffers(model, rules.Needs(c.table)) {
			offered[serving.Slug] = true
			if !c.isCovered(model, serving) {
				offer(editor.Completion{Label: serving.Slug, Kind: editor.CompleteValue, Detail: offerDetail(serving)})
			}
		}
		// A provider that may serve it, through a tier, is offered only by the slug that surely does.
		for _, endpoint := range model.Endpoints {
			offered[endpoint.Provider] = offered[endpoint.Provider] || endpoint.ReachedBy(endpoint.Provider) != catalog.No
		}
	}
	for _, provider := range c.catalog().Providers() {
		if pin.ValidSlug(provider.Slug) && !offered[provider.Slug] {
			offer(editor.Completion{Label: provider.Slug, Kind: editor.CompleteValue, Detail: mark + provider.Name})
		}
	}
}

// isCovered reports whether the list at the cursor reaches all of an offer's endpoints already.
func (c *completion) isCovered(model *catalog.Model, serving catalog.Offer) bool {
	if !strings.HasSuffix(c.Brackets, "[") {
		return false
	}
	for _, endpoint := range model.Endpoints {
		isReached := false
		for _, sibling := range c.Siblings {
			isReached = isReached || endpoint.ReachedBy(sibling.Text) == catalog.Yes
		}
		if !isReached && endpoint.ReachedBy(serving.Slug) == catalog.Yes {
			return false
		}
	}
	return true
}

// offerDetail is short enough for the width of VS Code's list.
func offerDetail(serving catalog.Offer) string {
	var facts []string
	if serving.Problem != catalog.NoProblem {
		facts = append(facts, failureMark+serving.Problem.String())
	}
	if serving.Price.Known {
		facts = append(facts, serving.Price.String())
	} else {
		facts = append(facts, "price unknown")
	}
	if serving.Context > 0 {
		facts = append(facts, catalog.ShortContext(serving.Context))
	}
	switch {
	case serving.Problem == catalog.NoZeroRetention || serving.Problem == catalog.KeepsFlagged:
	case serving.Retention == catalog.Retains:
		facts = append(facts, catalog.NoZeroRetention.String())
	case serving.Retention == catalog.Zero:
		facts = append(facts, "zero retention")
	default:
		facts = append(facts, "zero retention: "+serving.Retention.String())
	}
	if serving.Tools == catalog.Unknown {
		facts = append(facts, "tool calling unknown")
	}
	return strings.Join(facts, separator)
}
