// Package pin treats a model pin as a value: its defaults, which client offers which
// route with what evidence, its JSON form, and the verdict on a served call.
package pin

import (
	"cmp"
	"strings"
)

// The routes that may serve a model.
const (
	OpenRouter = "openrouter"
	Anthropic  = "anthropic"
	LiteLLM    = "litellm"
)

// The values of data_policy.
const (
	ZeroRetention   = "zdr"
	DenyCollection  = "deny-collection"
	ProviderDefault = "provider-default"
)

// The values of attest.
const (
	AttestFull  = "full"
	AttestModel = "model"
)

// The values of on_mismatch.
const (
	Hold    = "hold"
	FailRun = "fail-run"
)

// The values that apply where a key is not written.
const (
	DefaultDataPolicy = ProviderDefault
	DefaultAttest     = AttestFull
	DefaultOnMismatch = Hold
)

// NotAppliedYet is the cost of a pin in the place of a plain model. Each edit that makes that change says it.
const NotAppliedYet = "the daemon does not apply pins yet, so the agent may run its default model"

// Pin mirrors a [harness.NAME.model_pin] table. Its JSON form uses the table's key
// names, and tells an empty list from an absent one.
type Pin struct {
	Route          string   `json:"route"`
	Model          string   `json:"model"`
	Providers      []string `json:"providers,omitzero"`
	AllowFallbacks bool     `json:"allow_fallbacks"`
	DataPolicy     string   `json:"data_policy"`
	Attest         string   `json:"attest"`
	OnMismatch     string   `json:"on_mismatch"`
	AcceptServed   []string `json:"accept_served,omitzero"`
	GatewayModel   string   `json:"gateway_model,omitempty"`
	GatewayURL     string   `json:"gateway_url,omitempty"`
}

// WithDefaults returns the pin with its unset keys filled in.
func (p Pin) WithDefaults() Pin {
	p.DataPolicy = cmp.Or(p.DataPolicy, DefaultDataPolicy)
	p.Attest = cmp.Or(p.Attest, DefaultAttest)
	p.OnMismatch = cmp.Or(p.OnMismatch, DefaultOnMismatch)
	return p
}

// Summary is the line that the daemon's form shows in place of a pinned harness's model.
func (p Pin) Summary() string {
	return "pinned by model_pin: route=" + p.Route + " model=" + p.Model
}

// SlugPattern is what [ValidSlug] accepts, as a regular expression.
const SlugPattern = `^[a-z0-9][a-z0-9-]*(/[a-z0-9-]+)?$`

// ValidSlug reports whether the daemon takes slug as an entry of providers.
func ValidSlug(slug string) bool {
	isWord := func(s string) bool {
		return s != "" && !strings.ContainsFunc(s, func(r rune) bool { return r != '-' && !isLowerAlphanumeric(r) })
	}
	base, variant, hasVariant := strings.Cut(slug, "/")
	return isWord(base) && base[0] != '-' && (!hasVariant || isWord(variant))
}

func isLowerAlphanumeric(r rune) bool { return 'a' <= r && r <= 'z' || '0' <= r && r <= '9' }

// Routing is the provider-selection object that a request to OpenRouter carries.
type Routing struct {
	Only           []string `json:"only"`
	Order          []string `json:"order"`
	AllowFallbacks bool     `json:"allow_fallbacks"`
	DataCollection string   `json:"data_collection,omitempty"`
	ZDR            bool     `json:"zdr,omitempty"`
}

// Routing returns the object that the pin puts on client's requests, or nil if it puts
// none. On litellm the gateway's own entry holds it, as extra_body.provider.
func (p Pin) Routing(client Client) *Routing {
	if client.Kind == Command || p.Route == Anthropic || len(p.Providers) == 0 {
		return nil
	}
	routing := &Routing{Only: p.Providers, Order: p.Providers, ZDR: p.DataPolicy == ZeroRetention}
	if p.DataPolicy == ZeroRetention || p.DataPolicy == DenyCollection {
		routing.DataCollection = "deny"
	}
	return routing
}
