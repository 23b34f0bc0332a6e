package litellm

import (
	"cmp"
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

// Deployment is one entry of model_list, with the router's default parameters in place.
type Deployment struct {
	// Params is litellm_params.
	Params Key
	// Model is litellm_params.model, with any wildcard filled in.
	Model string
	// Address is the api_base or base_url. Routing is the provider object for OpenRouter. Either may be empty.
	Address, Routing Key
	// ResponsesMode is set if the entry may use the Responses API, to which LiteLLM does not pass the routing object.
	ResponsesMode Key
	Concerns      []Concern

	name, customProvider string
	// mayBeOff says that the gateway's environment decides whether it uses the entry.
	mayBeOff bool
}

func (c *Config) readDeployment(entry Key) Deployment {
	params := entry.Child("litellm_params")
	d := Deployment{
		Params: params, Model: params.Get("model").Scalar(),
		Concerns:       slices.Concat(entryKeys.check(entry), entryParams.check(params)),
		name:           entry.Get("model_name").Scalar(),
		customProvider: params.Child("custom_llm_provider").Word(),
		mayBeOff:       !entry.Child("model_info", "supported_environments").IsEmpty(),
	}
	d.ResponsesMode = c.responsesModes[d.Model]
	d.Address = d.oneOf(params.Child("api_base"), params.Child("base_url"))

	// A default of the router replaces the entry's own parameter, as a whole.
	param := func(name string) Key {
		if key := c.sections["router_settings"].Child("default_litellm_params", name); key.Node != nil {
			return key
		}
		return params.Child(name)
	}
	d.Routing = d.oneOf(param("extra_body").Child("provider"), param("provider"))

	if credential := params.Child("litellm_credential_name"); !credential.IsEmpty() {
		d.Concerns = append(d.Concerns, c.checkCredential(credential)...)
	}
	return d
}

// oneOf returns the key that is set, of two that mean the same.
func (d *Deployment) oneOf(usual, other Key) Key {
	switch {
	case other.IsEmpty():
		return usual
	case usual.IsEmpty():
		return other
	}
	d.Concerns = append(d.Concerns, concern(other, Unknown, "is set beside "+usual.Name+", and either may win"))
	return usual
}

// checkCredential looks at a named credential, which may hold any parameter of an entry.
func (c *Config) checkCredential(name Key) []Concern {
	found := concern(name, Unknown, "is not the name of a credential that only holds keys")
	credential := c.credentials[name.Scalar()]
	if credential.isHarmless {
		return nil
	}
	found.Content = cmp.Or(credential.content, found.Content)
	return []Concern{found}
}

// Provider returns LiteLLM's name for the provider that the entry calls, and the model that it asks for there.
// The provider is "" if the config does not show it.
func (d Deployment) Provider() (provider, model string) {
	if isFromEnvironment(d.Model) || isFromEnvironment(d.customProvider) || strings.Contains(d.Model, "*") {
		return "", d.Model
	}
	if d.customProvider != "" {
		return d.customProvider, strings.TrimPrefix(d.Model, d.customProvider+"/")
	}
	if provider, model, hasPrefix := strings.Cut(withUsualProvider(d.Model), "/"); hasPrefix {
		return provider, model
	}
	return "", d.Model
}

// Host returns where the entry's calls go, or "" if the config does not show it.
func (d Deployment) Host() string {
	if !d.Address.IsEmpty() {
		if !strings.HasPrefix(strings.ToLower(d.Address.Word()), "http") {
			return ""
		}
		return pin.Host(d.Address.Word())
	}
	name, _ := d.Provider()
	provider := providers[name]
	if provider.regionKey == "" {
		return provider.host
	}
	region := d.Params.Child(provider.regionKey)
	if region.Word() == "" || region.IsFromEnvironment() {
		return ""
	}
	// Google's global region has no prefix.
	return strings.TrimPrefix(strings.Replace(provider.host, "REGION", region.Word(), 1), "global-")
}

// Slug returns OpenRouter's slug for the provider that the entry calls itself, or "".
func (d Deployment) Slug() string {
	name, _ := d.Provider()
	provider := providers[name]
	host := d.Host()
	isOwn := func(domain string) bool { return strings.HasSuffix(host, domain) }
	if d.Address.IsEmpty() || host == provider.host || slices.ContainsFunc(provider.domains, isOwn) {
		return provider.slug
	}
	return ""
}

// HasOwnModelNames reports whether the model may be a name that the provider or the operator chose, and not its id.
func (d Deployment) HasOwnModelNames() bool {
	name, _ := d.Provider()
	provider := providers[name]
	host := d.Host()
	return host != pin.OpenRouterHost && (provider.hasDeployments || host == "" || host != provider.host)
}
