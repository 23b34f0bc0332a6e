package schema

import (
	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

// PinPrefix starts the name of a pin's key, as seen from its harness.
const PinPrefix = "model_pin."

// Pin is a harness's model pin.
var Pin = &Table{
	Name: "model_pin", Header: "[harness.NAME.model_pin]",
	Doc: "Fixes the model, route, providers and data policy that a harness may use. " +
		"It may also be written inline or with dotted keys.",
	Keys: []Key{
		{
			Name: "route", Space: TrimOrUnset, Required: true,
			Doc: "The service that the model's calls go through.",
			Values: []Value{
				{pin.OpenRouter, "OpenRouter, limited to the listed providers."},
				{pin.Anthropic, "Anthropic's own API."},
				{pin.LiteLLM, "A LiteLLM gateway that you run."},
			},
		},
		{
			Name: "model", Space: TrimOrUnset, Required: true, Check: oneToken, Code: diag.PinModel,
			Example: `"MODEL-ID"`,
			Doc: "The one upstream model id that the pin approves. " +
				"On openrouter it has no `:` variant and is not `openrouter/auto`.",
		},
		{
			Name: "providers", Type: Strings, Code: diag.PinProviders, Example: `["provider-slug"]`,
			Doc: "Slugs of the providers that may serve the model, best first. Required on openrouter, " +
				"refused on anthropic, optional on litellm.",
		},
		{
			Name: "allow_fallbacks", Type: Bool, Default: "false",
			Doc: "Must be false: a pin that allows fallbacks is not a pin.",
		},
		{
			Name: "data_policy", Space: ExactOrUnset, Default: pin.DefaultDataPolicy,
			Weakest: Value{pin.ProviderDefault, "no data policy is requested"},
			Doc:     "What providers may do with the requests. On anthropic only the default loads.",
			Values: []Value{
				{pin.ZeroRetention, "Only endpoints that retain nothing."},
				{pin.DenyCollection, "Only providers that do not collect user data."},
				{pin.ProviderDefault, "No demand: each provider's own terms apply."},
			},
		},
		{
			Name: "attest", Space: ExactOrUnset, Default: pin.DefaultAttest,
			Weakest: Value{pin.AttestModel, "the provider goes unverified"},
			Doc:     "What a transcript must prove about each served call.",
			Values: []Value{
				{pin.AttestFull, "The model and the provider. The client must evidence both on this route."},
				{pin.AttestModel, "Only the model; the provider goes unverified."},
			},
		},
		{
			Name: "on_mismatch", Space: ExactOrUnset, Default: pin.DefaultOnMismatch,
			Doc: "What follows a rejected call in a scheduled or triggered harness.",
			Values: []Value{
				{pin.Hold, "Later firings are skipped until the harness is started or triggered by hand."},
				{pin.FailRun, "Only that run fails."},
			},
		},
		{
			Name: "accept_served", Type: Strings, Check: servedID, Code: diag.PinModel,
			Doc: "Further served-model ids to accept, matched exactly.",
		},
		{
			Name: "gateway_model", Space: TrimOrUnset, Check: noGaps, Code: diag.PinGateway, Example: `"gateway-alias"`,
			Doc: "The alias that the client asks the gateway for. Required on litellm, refused elsewhere.",
		},
		{
			Name: "gateway_url", Space: TrimOrUnset, Check: gatewayURL, Code: diag.PinGateway,
			Example: `"http://localhost:4000"`,
			Doc:     "The gateway's base URL: https, or http on loopback. Required on litellm, refused elsewhere.",
		},
	},
}
