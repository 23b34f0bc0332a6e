package assist

import (
	"github.com/pin-lsp/pin-lsp/pincore/editor"
	"github.com/pin-lsp/pin-lsp/pincore/internal/fleet"
	"github.com/pin-lsp/pin-lsp/pincore/internal/gateways"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

// gatewayAliases proposes the names in the gateway's config, first those that serve the pin's model.
func (c *completion) gatewayAliases(offer offer) {
	gateway := c.file.Config.Gateway(pin.Gateway(c.table.Text("gateway_url")))
	if gateway == nil || gateway.Config == nil {
		c.examples(offer)
		return
	}
	pinned := fleet.View(c.table).WrittenPin()
	var others []editor.Completion
	for _, alias := range gateway.Config.Offers() {
		item := editor.Completion{Label: alias.Name, Kind: editor.CompleteName, Detail: syntax.Clip(alias.Model)}
		if pinned.Model == "" || gateways.MayServe(alias, pinned, c.catalog()) {
			offer(item)
		} else {
			item.Detail += " (not the pinned model)"
			others = append(others, item)
		}
	}
	for _, item := range others {
		offer(item)
	}
}
