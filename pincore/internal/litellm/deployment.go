package litellm

import (
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/gateway"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

// OpenRouterPrefix starts the model of an entry whose calls go to OpenRouter.
const OpenRouterPrefix = pin.OpenRouter + "/"

// Deployment is one entry of model_list.
type Deployment struct {
	Path string
	// Model is litellm_params.model, with any wildcard filled in.
	Model string

	entry *gateway.Node
}

func (d Deployment) params() *gateway.Node { return d.entry.Get("litellm_params") }

func (d Deployment) routing() *gateway.Node { return d.params().Get("extra_body", "provider") }

// At locates the deepest of the keys below litellm_params that the entry has.
func (d Deployment) At(keys ...string) diag.Location {
	at, node := d.entry.Entry("model_name").Range, d.entry
	for _, key := range slices.Concat([]string{"litellm_params"}, keys) {
		entry := node.Entry(key)
		if entry.Key == "" {
			break
		}
		at, node = entry.Range, entry.Value
	}
	return diag.Location{Path: d.Path, Range: at}
}

// IsFromEnvironment reports whether the model is only known to the running gateway.
func (d Deployment) IsFromEnvironment() bool { return strings.HasPrefix(d.Model, environmentPrefix) }

// Serves reports whether the entry's model is one that the pin admits, behind any provider's prefix.
func (d Deployment) Serves(p pin.Pin) bool {
	if id, viaOpenRouter := strings.CutPrefix(d.Model, OpenRouterPrefix); viaOpenRouter {
		return p.AdmitsModel(id) || p.AdmitsModel(d.Model)
	}
	for id, more := d.Model, true; more; _, id, more = strings.Cut(id, "/") {
		if p.AdmitsModel(id) {
			return true
		}
	}
	return false
}

func (d Deployment) differenceFrom(other Deployment) string {
	switch {
	case d.Model != other.Model:
		return "model"
	case d.params().Get("api_base").Scalar() != other.params().Get("api_base").Scalar():
		return "api_base"
	case !sameRouting(d.routing(), other.routing()):
		return "extra_body.provider"
	}
	return ""
}

// sameRouting compares the keys that decide who may serve a call.
func sameRouting(a, b *gateway.Node) bool {
	for _, key := range [...]string{"only", "order", "ignore", "allow_fallbacks", "data_collection", "zdr"} {
		if !slices.EqualFunc(texts(a.Get(key)), texts(b.Get(key)), strings.EqualFold) {
			return false
		}
	}
	return true
}

// Weakness is one way in which an entry asks less of OpenRouter than a pin does.
type Weakness struct {
	diag.Location
	// Reason has the entry as its subject, as in "does not set zdr: true".
	Reason string
	// Provider, if set, is the slug that the reason is about.
	Provider string
}

// Weaknesses holds the entry against the routing object that a pin needs.
func (d Deployment) Weaknesses(wanted *pin.Routing) []Weakness {
	var found []Weakness
	routing := d.routing()
	add := func(key, reason, provider string) {
		found = append(found, Weakness{d.At("extra_body", "provider", key), reason, provider})
	}
	hasOwnAddress := d.params().Get("api_base") != nil || d.params().Get("custom_llm_provider") != nil
	switch {
	case routing.Mapping() == nil:
		add("", "has no extra_body.provider", "")
		return found
	case !strings.HasPrefix(d.Model, OpenRouterPrefix) && !hasOwnAddress && !d.IsFromEnvironment():
		const reason = "has no " + OpenRouterPrefix + " before its model, so nothing reads its extra_body.provider"
		return []Weakness{{Location: d.At("model"), Reason: reason}}
	}
	listKey, hasFallbacks := "only", !isFalse(routing.Get("allow_fallbacks"))
	// With fallbacks off, OpenRouter tries no provider outside order.
	if len(texts(routing.Get("only"))) == 0 && !hasFallbacks {
		listKey = "order"
	}
	only := texts(routing.Get(listKey))
	if len(only) == 0 {
		add("only", "does not limit the providers with only", "")
	}
	// OpenRouter also takes a provider's name, such as "Amazon Bedrock".
	isExtra := func(name string) bool {
		return !pin.Covers(wanted.Only, strings.ToLower(strings.ReplaceAll(name, " ", "-")))
	}
	if i := slices.IndexFunc(only, isExtra); i >= 0 {
		add(listKey, "also allows the provider", only[i])
	}
	if hasFallbacks {
		add("allow_fallbacks", "does not set allow_fallbacks: false", "")
	}
	// Zero retention is stricter than denying collection.
	hasZDR := isTrue(routing.Get("zdr"))
	if wanted.DataCollection != "" && routing.Get("data_collection").Scalar() != "deny" && (wanted.ZDR || !hasZDR) {
		add("data_collection", "does not set data_collection: deny", "")
	}
	if wanted.ZDR && !hasZDR {
		add("zdr", "does not set zdr: true", "")
	}
	return found
}
