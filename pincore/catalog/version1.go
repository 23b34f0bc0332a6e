package catalog

import (
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

// Version 1 has the sections of version 2, with fewer columns:
//
//	[anthropic]  id, alias of, end of life
//	[models]     id, name, context, endpoints
//
// An endpoint is a tag, preceded by "PROVIDER=" if it does not start with its provider's slug. It is followed by "*"
// if it is on the zero-retention list, or by "?" if that is unconfirmed. Nothing is said about flagged prompts.
func parseEndpointVersion1(word string) Endpoint {
	tag := strings.TrimRight(word, "*?")
	endpoint := Endpoint{Tag: tag, Provider: pin.BaseSlug(tag)}
	if provider, tag, ok := strings.Cut(tag, "="); ok {
		endpoint.Provider, endpoint.Tag = provider, tag
	}
	switch word[len(tag):] {
	case "*":
		endpoint.Retention = ZeroCaveatUnknown
	case "?":
		endpoint.Retention = ZeroUnconfirmed
	}
	return endpoint
}
