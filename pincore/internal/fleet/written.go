package fleet

import (
	"slices"

	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

// The functions here give values as the file has them, also those that are refused. They are for showing a config
// as it stands, never for a verdict on it.

// UnknownText is shown in place of a value that varies.
const UnknownText = "(unknown)"

// Varies reports whether the file itself leaves the value open, as a template does.
func (v Value) Varies() bool { return v.field.IsTemplated() }

// Written returns the one value that the file gives the key, also if it is refused or Unknown.
func (v Value) Written() (Item, bool) {
	if v.field == nil || v.field.Node == nil {
		return Item{}, false
	}
	return v.item(v.field.Node), true
}

// WrittenText is the key's string, or UnknownText, or "".
func (v Value) WrittenText() string {
	if v.Varies() {
		return UnknownText
	}
	return v.field.Text()
}

// WrittenList is the key's strings. UnknownText at its end stands for any further entries.
func (v Value) WrittenList() []string {
	if v.Varies() {
		return append(v.field.List(), UnknownText)
	}
	return v.field.List()
}

// WrittenClient is a harness's kind and transcripts.
func (t Table) WrittenClient() pin.Client {
	return pin.Client{Kind: t.Get("harness").WrittenText(), Transcripts: t.Get("transcripts").WrittenText()}
}

// WrittenPin is a pin's table, without defaults.
func (t Table) WrittenPin() pin.Pin {
	fallbacks, _ := t.Get("allow_fallbacks").Written()
	return pin.Pin{
		Route:          t.Get("route").WrittenText(),
		Model:          t.Get("model").WrittenText(),
		Providers:      t.Get("providers").WrittenList(),
		AllowFallbacks: fallbacks.IsTrue(),
		DataPolicy:     t.Get("data_policy").WrittenText(),
		Attest:         t.Get("attest").WrittenText(),
		OnMismatch:     t.Get("on_mismatch").WrittenText(),
		AcceptServed:   t.Get("accept_served").WrittenList(),
		GatewayModel:   t.Get("gateway_model").WrittenText(),
		GatewayURL:     t.Get("gateway_url").WrittenText(),
	}
}

// Defaulted lists the keys that take their default, being absent or blank.
func (t Table) Defaulted() []string { return t.bound.Defaulted() }

// VaryingKeys lists the keys whose value varies, each after a prefix.
func (t Table) VaryingKeys(prefix string) []string {
	if !t.Exists() {
		return nil
	}
	var names []string
	for _, field := range t.bound.Fields {
		if field.IsTemplated() && field.Key.Status == schema.Current && !slices.Contains(names, prefix+field.Key.Name) {
			names = append(names, prefix+field.Key.Name)
		}
	}
	return names
}
