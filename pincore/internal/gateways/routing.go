package gateways

import (
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/fleet"
	"github.com/pin-lsp/pin-lsp/pincore/internal/litellm"
	"github.com/pin-lsp/pin-lsp/pincore/internal/phrase"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

const (
	openRouterPrefix = pin.OpenRouter + "/"
	routingName      = "litellm_params.extra_body.provider"
)

// weakness is one way in which an entry asks for less than a pin does.
type weakness struct {
	at diag.Location
	// reason has the entry as its subject, as in "does not set zdr: true".
	reason string
	isSure bool
}

func (j judge) judgeRouting(d litellm.Deployment) []fleet.Influence {
	weaknesses := j.weaknesses(d)
	if weaknesses == nil {
		return nil
	}
	finding := diag.Diagnostic{Code: diag.GatewayWeakerRouting, Help: describeHelp}
	var reasons []string
	for _, w := range weaknesses {
		reasons = append(reasons, w.reason)
		if !slices.ContainsFunc(finding.Related, func(r diag.Related) bool { return r.Location == w.at }) {
			finding.Related = append(finding.Related, diag.Related{Location: w.at, Message: "it " + w.reason})
		}
	}
	// A data policy with no providers has a warning of its own.
	isSure := j.providerLists != nil && slices.ContainsFunc(weaknesses, func(w weakness) bool { return w.isSure })
	verb := " may be"
	if isSure && !j.isUnsure {
		verb = " is"
	}
	finding.Message = "the gateway's entry for " + j.alias + verb + " weaker than the pin: it " + phrase.And(reasons)
	return []fleet.Influence{j.fault(isSure, routingName, strings.Join(reasons, ", "), finding)}
}

// passesRouting reports whether the entry may hand its routing object to OpenRouter.
func passesRouting(d litellm.Deployment) bool {
	provider, _ := d.Provider()
	return provider == pin.OpenRouter || provider == "" || provider == "openai" && d.Host() == pin.OpenRouterHost
}

func (j judge) weaknesses(d litellm.Deployment) []weakness {
	provider, _ := d.Provider()
	model := d.Params.Child("model").At
	switch {
	case !passesRouting(d) && d.Host() == pin.OpenRouterHost:
		reason := "calls OpenRouter as " + phrase.Quote(provider) + ", which drops the routing object"
		return []weakness{{model, reason, provider == pin.Anthropic}}
	case !passesRouting(d):
		return j.directWeaknesses(d)
	case d.ResponsesMode.Node != nil:
		return []weakness{{d.ResponsesMode.At, "uses the Responses API, where LiteLLM may drop the routing object", false}}
	}
	found := j.routingWeaknesses(d.Routing)
	if provider == "openai" && (j.mayUseMessages || !strings.HasSuffix(d.Routing.Name, "extra_body.provider")) {
		found = append(found, weakness{model, `calls OpenRouter as "openai", which may drop the routing object`, false})
	}
	for i := range found {
		found[i].isSure = found[i].isSure && provider != ""
	}
	return found
}

// directWeaknesses judges an entry that does not call OpenRouter.
func (j judge) directWeaknesses(d litellm.Deployment) []weakness {
	model := d.Params.Child("model").At
	slug := d.Slug()
	_, isOpenRouters := j.config.Catalog().Resolve(d.Model)
	switch {
	case (slug == "" || !j.allows(slug)) && isOpenRouters && d.Address.IsEmpty():
		return []weakness{{model, "has no " + openRouterPrefix + " before its model, so no routing object is read", true}}
	case slug == "":
		return []weakness{{model, "calls a provider that is not known", false}}
	case !j.allows(slug):
		return []weakness{{model, "calls the provider " + phrase.Quote(slug), true}}
	case j.dataPolicy != "":
		return []weakness{{model, "calls its provider directly, so only your contract sets the data policy", false}}
	}
	return nil
}

func (j judge) routingWeaknesses(routing litellm.Key) []weakness {
	if routing.Mapping() == nil {
		return []weakness{{routing.At, "has no extra_body.provider", !routing.IsFromEnvironment()}}
	}
	var found []weakness
	add := func(key litellm.Key, reason string) {
		found = append(found, weakness{key.At, reason, !key.IsFromEnvironment()})
	}
	if j.providerLists != nil {
		list, slugs := j.allowedProviders(routing)
		if slugs == nil {
			add(routing.Child("only"), "does not limit the providers with only")
		}
		if i := slices.IndexFunc(slugs, func(slug string) bool { return !j.allows(slug) }); i >= 0 {
			reason := "also allows the provider " + phrase.Quote(slugs[i])
			found = append(found, weakness{list.At, reason, !j.misspells(slugs[i])})
		}
		if fallbacks := routing.Child("allow_fallbacks"); !fallbacks.IsFalse() {
			add(fallbacks, "does not set allow_fallbacks: false")
		}
	}
	collection, zdr := routing.Child("data_collection"), routing.Child("zdr")
	needsZDR := j.dataPolicy == pin.ZeroRetention
	// Zero retention is stricter than denying collection.
	if j.dataPolicy != "" && collection.Scalar() != "deny" && (needsZDR || !zdr.IsTrue()) {
		add(collection, "does not set data_collection: deny")
	}
	if needsZDR && !zdr.IsTrue() {
		add(zdr, "does not set zdr: true")
	}
	return found
}

// allowedProviders returns the list that limits a routing object, and its slugs in order. With none, any may serve.
func (j judge) allowedProviders(routing litellm.Key) (list litellm.Key, slugs []string) {
	list = routing.Child("only")
	// With fallbacks off, OpenRouter tries no provider outside order.
	if list.IsEmpty() && routing.Child("allow_fallbacks").IsFalse() {
		list = routing.Child("order")
	}
	if len(list.Sequence()) > maxChoices {
		return list, nil
	}
	for _, written := range list.Texts() {
		// OpenRouter also takes a provider's name, such as "Amazon Bedrock".
		slug := strings.ToLower(written)
		if provider, isNamed := j.config.Catalog().ProviderNamed(written); isNamed && !pin.ValidSlug(written) {
			slug = provider.Slug
		}
		slugs = append(slugs, slug)
	}
	slices.Sort(slugs)
	return list, slices.Compact(slugs)
}

func dataPolicyOf(routing litellm.Key) string {
	switch {
	case routing.Child("zdr").IsTrue():
		return pin.ZeroRetention
	case routing.Get("data_collection").Scalar() == "deny":
		return pin.DenyCollection
	}
	return pin.ProviderDefault
}

// misspells reports whether one of the pin's slugs gets a warning of its own, as a misspelling of the gateway's.
func (j judge) misspells(gatewaySlug string) bool {
	return slices.ContainsFunc(slices.Concat(j.providerLists...), func(slug string) bool {
		_, exists := j.config.Catalog().Provider(pin.BaseSlug(slug))
		meant, _ := j.config.Catalog().ProvidersMeant(pin.BaseSlug(slug))
		return !exists && slices.Contains(meant, pin.BaseSlug(gatewaySlug))
	})
}
