package gateways

import (
	"fmt"
	"slices"

	"github.com/pin-lsp/pin-lsp/pincore/internal/fleet"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

// demand is what a pin asks of the entries of its alias. Where a key may have several values, it asks for all of them.
type demand struct {
	models, accepted []string
	providerLists    [][]string
	dataPolicy       string
	// mayUseMessages says that the client may call Anthropic's /v1/messages, and not /v1/chat/completions.
	mayUseMessages bool

	// isUnsure says that it may be more than the pin asks, so an entry that falls short is not known to be wrong.
	isUnsure bool
	// hidden are the keys that may ask for still more.
	hidden []fleet.Value
}

func demandOf(pinned fleet.Table) demand {
	d := demand{models: pinned.Get("model").Texts()}
	if accepted := pinned.Get("accept_served"); accepted.IsSettled() {
		d.accepted = accepted.Texts()
	} else {
		d.isUnsure = true
	}
	for list := range pinned.Get("providers").Known() {
		var slugs []string
		for entry := range list.Entries() {
			slugs = append(slugs, entry.Text)
		}
		// A slug with an error is not also a difference from the gateway.
		if slugs != nil && !slices.ContainsFunc(slugs, func(slug string) bool { return !pin.ValidSlug(slug) }) {
			d.providerLists = append(d.providerLists, slugs)
		}
	}
	for _, policy := range pinned.Get("data_policy").Texts() {
		if pin.Strictness("data_policy", policy) > pin.Strictness("data_policy", d.dataPolicy) {
			d.dataPolicy = policy
		}
	}

	for _, key := range entryKeys {
		d.isUnsure = d.isUnsure || !pinned.Get(key).IsSettled()
	}
	for _, key := range [...]string{"model", "providers", "data_policy"} {
		if value := pinned.Get(key); value.Unknown {
			d.hidden = append(d.hidden, value)
		}
	}

	harness := pinned.Owner()
	client := harness.Client()
	d.mayUseMessages = client.Kind == "" || client.Kind == pin.ClaudeCode || client.Kind == pin.Command
	return d
}

// key is the same for demands that give the same verdicts.
func (d demand) key() string {
	return fmt.Sprintf("%q %q %q %s %t %t",
		d.models, d.accepted, d.providerLists, d.dataPolicy, d.mayUseMessages, d.isUnsure)
}

// limitsRouting reports whether the pin asks for more than a model.
func (d demand) limitsRouting() bool { return d.providerLists != nil || d.dataPolicy != "" }

// allows reports whether a provider may serve the pin.
func (d demand) allows(slug string) bool {
	return !slices.ContainsFunc(d.providerLists, func(slugs []string) bool { return !pin.Covers(slugs, slug) })
}
