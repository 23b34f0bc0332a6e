package pincore

import (
	"github.com/pin-lsp/pin-lsp/pincore/internal/gateways"
	"github.com/pin-lsp/pin-lsp/pincore/internal/mask"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

// GatewayEntry is an entry that a LiteLLM gateway needs in its model_list.
type GatewayEntry struct {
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

// GatewayEntries lists the entries that the pins on litellm need, leaving out harnesses with errors.
// A gatewayURL other than "" chooses one gateway. It fails if no one entry can serve all
// the pins that share an alias.
func (c *Config) GatewayEntries(gatewayURL string) ([]GatewayEntry, error) {
	needed, err := gateways.Entries(c.fleet, gatewayURL)
	var entries []GatewayEntry
	for _, entry := range needed {
		entries = append(entries, GatewayEntry(entry))
	}
	return mask.Value(c.masker, entries), c.masker.Error(err)
}

// LinkedText returns the text of a file outside the config that a diagnostic's related place lies in, such as a
// gateway's config. Use it only to turn offsets into lines: it is not masked.
func (c *Config) LinkedText(path string) string { return c.loaded.TextOf(path) }
