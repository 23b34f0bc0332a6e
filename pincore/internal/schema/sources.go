package schema

import (
	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/grammar"
)

// Channel is a trigger source that the daemon connects to.
var Channel = &Table{
	Name: "channel", Header: "[channel.NAME]", In: globalAndDropIn, Named: true, Parent: true, CheckName: sourceName,
	Doc: "An MCP endpoint whose events can fire harnesses.",
	Keys: []Key{
		{
			Name: "url", Space: TrimOrUnset, Required: true, Check: channelURL,
			Example: `"https://example.com/mcp"`,
			Doc:     "The endpoint: https, or http on loopback, with no user name or password.",
		},
		{
			Name: "headers", Type: StringMap,
			Doc: "Request headers, inline or with dotted keys. `${NAME}` in a value is read from env_file.",
		},
		{
			Name: "env_file", Space: TrimStrict, Role: FilePath, Example: `"secrets.env"`,
			Doc: "The file that defines the `${NAME}` references in headers.",
		},
		{Name: "enabled", Type: Bool, Default: "true", Doc: "Connect to it."},
		{Name: "description", Doc: "Free text."},
	},
}

// The verification schemes that rules name.
const (
	Bearer           = "bearer"
	HMAC             = "hmac-sha256"
	StandardWebhooks = "standard-webhooks"
)

// Webhook is a trigger source that calls the daemon.
var Webhook = &Table{
	Name: "webhook", Header: "[webhook.NAME]", In: globalAndDropIn, Named: true, Parent: true, CheckName: sourceName,
	Doc: "The route `POST /hooks/NAME`, whose deliveries can fire harnesses. It is served on webhook_listen of [server].",
	Keys: []Key{
		{Name: "verify", Space: TrimOrUnset, Required: true, Doc: "How a delivery proves its sender.", Values: []Value{
			{"github", "GitHub's signature and headers."},
			{"gitea", "Gitea's signature and headers."},
			{"gitlab", "GitLab's token and headers."},
			{Bearer, "The secret as a bearer token."},
			{HMAC, "An HMAC of the body, in signature_header."},
			{StandardWebhooks, "The Standard Webhooks scheme, with a whsec_ secret."},
		}},
		{
			Name: "env_file", Space: TrimOrUnset, Role: FilePath, Required: true, Example: `"secrets.env"`,
			Doc: "The file that defines the secret.",
		},
		{
			Name: "secret", Space: TrimOrUnset, Role: Secret, Required: true, Check: secretReference,
			Code: diag.InvalidSecret, Example: `"${WEBHOOK_SECRET}"`,
			Doc: "One `${NAME}` reference into env_file, never the secret itself.",
		},
		{
			Name: "events", Type: Strings, Space: Trim, Check: notBlank, DefaultInWords: "every event",
			Doc: "The names of the events to let through.",
		},
		{
			Name: "signature_header", Space: TrimOrUnset, Example: `"X-Signature"`,
			Doc: "The header with the signature. Only for hmac-sha256, which needs it.",
		},
		{Name: "signature_prefix", Doc: "Text before the signature, such as `sha256=`. Only for hmac-sha256."},
		{
			Name: "event_header", Space: TrimOrUnset, Example: `"X-Event"`,
			Doc: "The header that names the event. Only for bearer and hmac-sha256.",
		},
		{
			Name: "delivery_header", Space: TrimOrUnset,
			Doc: "The header with a delivery's id, by which repeats are dropped. Only for bearer and hmac-sha256.",
		},
		{
			Name: "max_body", Space: Trim, Check: parsesWith(grammar.ParseBodySize), Default: "1MiB",
			Doc: "The largest body, in B, KiB or MiB, up to 25MiB.",
		},
		{
			Name: "rate_limit", Space: Trim, Check: grammar.CheckRate, Default: "60/m",
			Doc: "The most deliveries per s, m or h; \"0\" sets no limit.",
		},
		{Name: "enabled", Type: Bool, Default: "true", Doc: "Answer on the route."},
		{Name: "description", Doc: "Free text."},
	},
}
