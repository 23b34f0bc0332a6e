package pincore

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/litellm"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

// GatewayEntry is an entry that a LiteLLM gateway needs in its model_list.
type GatewayEntry struct {
	// Gateway is the URL in the spelling of [pin.Gateway].
	Gateway string
	// Alias is the model_name. Model is litellm_params.model, with a provider in front where that can be told.
	Alias, Model string
	// Routing is extra_body.provider, or nil. Where pins share the alias, it is strict enough for all of them.
	Routing   *pin.Routing
	Harnesses []string
	// Unknown says that a template decides a part of the entry. Then only Harnesses is set.
	Unknown bool
}

// entryKeys are the keys of a harness that its entry is made of.
var entryKeys = []string{
	"model_pin.route", "model_pin.model", "model_pin.providers", "model_pin.data_policy",
	"model_pin.gateway_model", "model_pin.gateway_url",
}

func hasUnknownEntry(h Harness) bool {
	mayUseGateway := h.Pin != nil && (h.Pin.Route == pin.LiteLLM || h.Pin.Route == UnknownText)
	return mayUseGateway && slices.ContainsFunc(h.Unknown, func(key string) bool {
		return slices.Contains(entryKeys, key)
	})
}

// GatewayEntries lists the entries that the pins on litellm need, leaving out harnesses with errors.
// A gatewayURL other than "" chooses one gateway. It fails if no one entry can serve all
// the pins that share an alias.
func (c *Config) GatewayEntries(gatewayURL string) ([]GatewayEntry, error) {
	var entries []GatewayEntry
	indexOf := map[[2]string]int{}
	for _, h := range c.Harnesses() {
		if hasUnknownEntry(h) {
			entries = append(entries, GatewayEntry{Harnesses: []string{h.Name}, Unknown: true})
			continue
		}
		if h.Pin == nil || h.Faulty || h.Pin.Route != pin.LiteLLM || h.Pin.GatewayModel == "" || h.Pin.Model == "" {
			continue
		}
		needed := GatewayEntry{
			Gateway: pin.Gateway(h.Pin.GatewayURL), Alias: h.Pin.GatewayModel, Model: h.Pin.Model,
			Routing: h.Pin.Routing(pin.Client{}), Harnesses: []string{h.Name},
		}
		if gatewayURL != "" && pin.Gateway(gatewayURL) != needed.Gateway {
			continue
		}
		key := [2]string{needed.Gateway, needed.Alias}
		i, isShared := indexOf[key]
		if !isShared {
			indexOf[key] = len(entries)
			entries = append(entries, needed)
		} else if err := entries[i].merge(needed); err != nil {
			return nil, err
		}
	}
	for i, entry := range entries {
		entries[i].Model = entry.modelWithProvider()
	}
	return entries, nil
}

func (e *GatewayEntry) merge(other GatewayEntry) error {
	e.Routing = stricter(e.Routing, other.Routing)
	difference := ""
	if e.Model != other.Model {
		difference = "pin different models"
	} else if e.Routing != nil && len(e.Routing.Only) == 0 {
		difference = "have no provider in common"
	}
	if difference != "" {
		return fmt.Errorf("the harnesses %s and %s share the alias %s, but %s; give each an alias of its own",
			config.Show(e.Harnesses[0]), config.Show(other.Harnesses[0]), config.Show(e.Alias), difference)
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

// modelWithProvider takes an id of the form AUTHOR/NAME, or one with providers, for OpenRouter's.
func (e *GatewayEntry) modelWithProvider() string {
	slashes := strings.Count(e.Model, "/")
	switch {
	case strings.HasPrefix(e.Model, litellm.OpenRouterPrefix) && slashes > 1:
		return e.Model
	case e.Routing != nil || slashes == 1 && !litellm.HasOwnProvider(e.Model):
		return litellm.OpenRouterPrefix + e.Model
	}
	return litellm.WithUsualProvider(e.Model)
}

// LinkedText returns the text of a file outside the config that a diagnostic's related place lies in, such as a
// gateway's config. Use it only to turn offsets into lines: it is not masked.
func (c *Config) LinkedText(path string) string { return c.loaded.TextOf(path) }
