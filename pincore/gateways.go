package pincore

import (
	"github.com/pin-lsp/pin-lsp/pincore/internal/gateways"
	"github.com/pin-lsp/pin-lsp/pincore/internal/mask"
)

// GatewayEntry is an entry that a LiteLLM gateway needs in its model_list.
type GatewayEntry = gateways.Entry

// GatewayEntries lists the entries that the pins on litellm need, leaving out harnesses with errors.
// A gatewayURL other than "" chooses one gateway. It fails if no one entry can serve all
// the pins that share an alias.
func (c *Config) GatewayEntries(gatewayURL string) ([]GatewayEntry, error) {
	entries, err := gateways.Entries(c.fleet, gatewayURL)
	return mask.Value(c.masker, entries), c.masker.Error(err)
}

// LinkedText returns the text of a file outside the config that a diagnostic's related place lies in, such as a
// gateway's config. Use it only to turn offsets into lines: it is not masked.
func (c *Config) LinkedText(path string) string { return c.loaded.TextOf(path) }
