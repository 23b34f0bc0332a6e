package gateways

import (
	"github.com/pin-lsp/pin-lsp/pincore/catalog"
	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/fleet"
	"github.com/pin-lsp/pin-lsp/pincore/internal/litellm"
	"github.com/pin-lsp/pin-lsp/pincore/internal/phrase"
	"github.com/pin-lsp/pin-lsp/pincore/internal/spell"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

const (
	maxProposals = 3
	// maxIndexes is for how many models of one check the gateways' names are searched.
	maxIndexes = 20
)

type gatewayModel struct {
	gateway *litellm.Config
	model   string
}

// MayServe is false for a name whose entry is known to have a model that the pin does not admit.
func MayServe(offer litellm.Offer, p pin.Pin, c *catalog.Catalog) bool {
	return offer.IsFromEnvironment() || serves(offer.Model, p, c)
}

// proposeAliases adds fixes that choose one of the gateway's names for the pin's model.
func (in *inspector) proposeAliases(d *diag.Diagnostic, pinned fleet.Table, gateway *litellm.Config) {
	serving := in.aliasesServing(gateway, pinned.Text("model"))
	if serving == nil {
		return
	}
	alias := pinned.Text(aliasKey)
	if meant, isNear := serving.Nearest(alias, nil); isNear && d.Code == diag.GatewayAliasMissing {
		d.Help = phrase.DidYouMean(phrase.Quote(meant))
		edits := pinned.Set(aliasKey, syntax.Quote(meant))
		d.Fixes = []diag.Fix{{Title: "Change to " + phrase.Quote(meant), Confidence: diag.Preferred, Edits: edits}}
		return
	}
	for _, name := range serving.Candidates() {
		if len(d.Fixes) == maxProposals {
			break
		}
		if name != alias {
			d.Fixes = append(d.Fixes, pinned.Choice(aliasKey, name, " (serves the pinned model)"))
		}
	}
}

func (in *inspector) aliasesServing(gateway *litellm.Config, model string) *spell.Index {
	key := gatewayModel{gateway, model}
	if in.serving[key] == nil && model != "" && len(in.serving) < maxIndexes {
		var names []string
		for _, offer := range gateway.Offers() {
			if serves(offer.Model, pin.Pin{Model: model}, in.config.Catalog()) {
				names = append(names, offer.Name)
			}
		}
		in.serving[key] = spell.NewIndex(names)
	}
	return in.serving[key]
}
