package gateways

import (
	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/fleet"
	"github.com/pin-lsp/pin-lsp/pincore/internal/phrase"
)

// sharedAlias warns of an alias that an earlier pin expects to serve another model. It is for an alias whose entries
// are not known, since those tell which of the pins is wrong.
func (in *inspector) sharedAlias(pinned fleet.Table) []fleet.Influence {
	url, alias, model := pinned.Text(urlKey), pinned.Text(aliasKey), pinned.Text("model")
	if url == "" || alias == "" || model == "" || pinned.Owner().IsDuplicate() {
		return nil
	}
	key := gatewayAlias{in.gatewayAt(url).name, alias}
	first, isShared := in.firstPins[key]
	if !isShared {
		in.firstPins[key] = pinned
		return nil
	}
	if first.Text("model") == model || !first.Owner().IsBeside(pinned.Owner()) {
		return nil
	}
	return []fleet.Influence{{
		Source: aliasKey, Place: pinned.Get(aliasKey).Place(),
		Finding: diag.Diagnostic{
			Code: diag.GatewayAliasShared,
			Message: phrase.Quote(alias) + " at this gateway is pinned to " + phrase.Quote(model) + " here, but to " +
				phrase.Quote(first.Text("model")) + " in " + first.Owner().Title() + ", so one of them must fail",
			Help:    "give each model an alias of its own",
			Related: []diag.Related{first.Get("model").Place().Related("the other model")},
		},
	}}
}
