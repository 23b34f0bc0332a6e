package config

import (
	"github.com/pin-lsp/pin-lsp/pincore/internal/secret"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

// Client is a harness's kind and transcripts, as written.
func (t *Table) Client() pin.Client {
	return pin.Client{Kind: t.Field("harness").Shown(), Transcripts: t.Field("transcripts").Shown()}
}

// PinValue is a pin table as written, without defaults, and with its secrets masked.
func (t *Table) PinValue() pin.Pin {
	var value pin.Pin
	for _, field := range t.Fields {
		// Of two spellings of one key, the first counts.
		if field == t.Field(field.Key.Name) {
			value.Set(field.Key.Name, field.Value())
		}
	}
	value.GatewayURL = secret.MaskURL(value.GatewayURL)
	return value
}
