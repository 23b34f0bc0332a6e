package gateways

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/catalog"
	"github.com/pin-lsp/pin-lsp/pincore/internal/fleet"
	"github.com/pin-lsp/pin-lsp/pincore/internal/phrase"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

// Entry is an entry that a gateway needs in its model_list.
type Entry struct {
	// Gateway is the URL in the spelling of [pin.Gateway].
	Gateway string
	// Alias is the model_name. Model is litellm_params.model, with a provider in front
	// if the pin or the catalog names one.
	Alias, Model string
	// Routing is extra_body.provider, or nil. Where pins share the alias, it is strict enough for all of them.
	Routing   *pin.Routing
	Harnesses []string
	// Unknown says that a template decides a part of the entry. Then only Harnesses is set.
	Unknown bool
}

// entryKeys are the keys of a pin that its entry is made of.
var entryKeys = []string{"route", urlKey, aliasKey, "model", "providers", "data_policy"}

// Entries lists the entries that the pins on litellm need, leaving out harnesses with errors. A URL other than ""
// chooses one gateway. It fails if no one entry can serve all the pins that share an alias.
func Entries(f *fleet.Fleet, gatewayURL string) ([]Entry, error) {
	var entries []Entry
	indexOf := map[gatewayAlias]int{}
	for i := range f.Harnesses {
		harness := &f.Harnesses[i]
		needed, isNeeded := entryOf(harness)
		key := gatewayAlias{needed.Gateway, needed.Alias}
		earlier, isShared := indexOf[key]
		switch {
		case !isNeeded:
		case needed.Unknown:
			entries = append(entries, needed)
		case gatewayURL != "" && pin.Gateway(gatewayURL) != needed.Gateway:
		case !isShared:
			indexOf[key] = len(entries)
			entries = append(entries, needed)
		default:
			if err := entries[earlier].merge(needed); err != nil {
				return nil, err
			}
		}
	}
	for i, entry := range entries {
		entries[i].Model = entry.modelWithProvider(f.Catalog())
	}
	return entries, nil
}

func entryOf(harness *fleet.Harness) (entry Entry, isNeeded bool) {
	entry.Harnesses = []string{harness.Name()}
	usesGateway := func(form fleet.Form) bool { return form.Pin().Exists() && mayUseGateway(form.Pin()) }
	if harness.IsFaulty() || !slices.ContainsFunc(harness.Forms, usesGateway) {
		return entry, false
	}
	pinned := harness.Pin()
	varies := func(key string) bool { return !pinned.Get(key).IsSettled() }
	if !pinned.Exists() || slices.ContainsFunc(entryKeys, varies) {
		entry.Unknown = true
		return entry, true
	}
	value := pinned.WrittenPin()
	entry.Gateway, entry.Alias = pin.Gateway(value.GatewayURL), value.GatewayModel
	entry.Model, entry.Routing = value.Model, value.Routing(pin.Client{})
	return entry, entry.Alias != "" && entry.Model != ""
}

func (e *Entry) merge(other Entry) error {
	e.Routing = stricter(e.Routing, other.Routing)
	difference := ""
	if e.Model != other.Model {
		difference = "pin different models"
	} else if e.Routing != nil && len(e.Routing.Only) == 0 {
		difference = "have no provider in common"
	}
	if difference != "" {
		return fmt.Errorf("the harnesses %s and %s share the alias %s, but %s; give each an alias of its own",
			phrase.Quote(e.Harnesses[0]), phrase.Quote(other.Harnesses[0]), phrase.Quote(e.Alias), difference)
	}
	e.Harnesses = append(e.Harnesses, other.Harnesses...)
	return nil
}

// stricter returns a routing object that is no weaker than either. Nil asks for nothing.
func stricter(a, b *pin.Routing) *pin.Routing {
	switch {
	case a == nil:
		return b
	case b == nil:
		return a
	}
	var common []string
	for _, slug := range slices.Concat(a.Only, b.Only) {
		if pin.Covers(a.Only, slug) && pin.Covers(b.Only, slug) && !slices.Contains(common, slug) {
			common = append(common, slug)
		}
	}
	return &pin.Routing{
		Only: common, Order: common, DataCollection: max(a.DataCollection, b.DataCollection), ZDR: a.ZDR || b.ZDR,
	}
}

// modelWithProvider adds a provider only where the pin or the catalog names one. A guess could send the prompts of a
// local model to a company.
func (e *Entry) modelWithProvider(c *catalog.Catalog) string {
	_, isOpenRouters := c.Resolve(e.Model)
	_, isAnthropics := c.AnthropicModel(e.Model)
	switch {
	case strings.HasPrefix(e.Model, openRouterPrefix) && strings.Count(e.Model, "/") > 1:
		return e.Model
	case e.Routing != nil || isOpenRouters:
		return openRouterPrefix + e.Model
	case isAnthropics:
		return pin.Anthropic + "/" + e.Model
	}
	return e.Model
}
