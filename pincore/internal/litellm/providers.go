package litellm

import (
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

// provider is a prefix of a model in LiteLLM.
type provider struct {
	name string
	// slug is OpenRouter's name for the same company.
	slug string
	// host is where calls go if the entry has no api_base. The value of regionKey takes the place of REGION.
	host, regionKey string
	// domains end the hosts that the provider gives its customers.
	domains []string
	// hasDeployments says that a model may be asked for by the name of a deployment or a profile.
	hasDeployments bool
}

var azureDomains = []string{".openai.azure.com", ".services.ai.azure.com", ".cognitiveservices.azure.com"}

// providers are the common ones. Any other works too, once its entry has an api_base.
var providers = []provider{
	{name: pin.OpenRouter, host: pin.OpenRouterHost},
	{name: "anthropic", slug: "anthropic", host: pin.AnthropicHost},
	{name: "openai", slug: "openai", host: "api.openai.com"},
	{name: "gemini", slug: "google-ai-studio", host: "generativelanguage.googleapis.com"},
	{name: "xai", slug: "xai", host: "api.x.ai"},
	{name: "azure", slug: "azure", domains: azureDomains, hasDeployments: true},
	{name: "azure_ai", slug: "azure", domains: azureDomains, hasDeployments: true},
	{
		name: "bedrock", slug: "amazon-bedrock", hasDeployments: true,
		host: "bedrock-runtime.REGION.amazonaws.com", regionKey: "aws_region_name",
	},
	{
		name: "vertex_ai", slug: "google-vertex", hasDeployments: true,
		host: "REGION-aiplatform.googleapis.com", regionKey: "vertex_location",
	},
	{name: "cerebras", slug: "cerebras", host: "api.cerebras.ai"},
	{name: "deepinfra", slug: "deepinfra", host: "api.deepinfra.com"},
	{name: "deepseek", slug: "deepseek", host: "api.deepseek.com"},
	{name: "fireworks_ai", slug: "fireworks", host: "api.fireworks.ai"},
	{name: "groq", slug: "groq", host: "api.groq.com"},
	{name: "mistral", slug: "mistral", host: "api.mistral.ai"},
	{name: "together_ai", slug: "together", host: "api.together.xyz"},
	{name: "ollama", host: "localhost:11434"},
	{name: "ollama_chat", host: "localhost:11434"},
}

func providerNamed(name string) provider {
	if i := slices.IndexFunc(providers, func(p provider) bool { return p.name == name }); i >= 0 {
		return providers[i]
	}
	return provider{}
}

// withUsualProvider puts in front of a well-known model the provider that LiteLLM assumes for it.
// With one of the marks, the model is another provider's, as gpt-oss:20b is.
func withUsualProvider(model string) string {
	switch {
	case strings.ContainsAny(model, "/:@") || strings.HasPrefix(model, "gpt-oss"):
	case strings.HasPrefix(model, "claude-"):
		return "anthropic/" + model
	case strings.HasPrefix(model, "gpt-"):
		return "openai/" + model
	}
	return model
}

func withoutProvider(name string) string {
	_, rest, _ := strings.Cut(name, "/")
	return rest
}
