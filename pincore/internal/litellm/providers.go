package litellm

import (
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

// provider is a prefix of a model in LiteLLM.
type provider struct {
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

// providers holds the common ones by their prefixes. Any other works too, once its entry has an api_base.
var providers = map[string]provider{
	pin.OpenRouter: {host: pin.OpenRouterHost},
	"anthropic":    {slug: "anthropic", host: pin.AnthropicHost},
	"openai":       {slug: "openai", host: "api.openai.com"},
	"gemini":       {slug: "google-ai-studio", host: "generativelanguage.googleapis.com"},
	"xai":          {slug: "xai", host: "api.x.ai"},
	"azure":        {slug: "azure", domains: azureDomains, hasDeployments: true},
	"azure_ai":     {slug: "azure", domains: azureDomains, hasDeployments: true},
	"bedrock": {
		slug: "amazon-bedrock", hasDeployments: true,
		host: "bedrock-runtime.REGION.amazonaws.com", regionKey: "aws_region_name",
	},
	"vertex_ai": {
		slug: "google-vertex", hasDeployments: true,
		host: "REGION-aiplatform.googleapis.com", regionKey: "vertex_location",
	},
	"cerebras":     {slug: "cerebras", host: "api.cerebras.ai"},
	"deepinfra":    {slug: "deepinfra", host: "api.deepinfra.com"},
	"deepseek":     {slug: "deepseek", host: "api.deepseek.com"},
	"fireworks_ai": {slug: "fireworks", host: "api.fireworks.ai"},
	"groq":         {slug: "groq", host: "api.groq.com"},
	"mistral":      {slug: "mistral", host: "api.mistral.ai"},
	"together_ai":  {slug: "together", host: "api.together.xyz"},
	"ollama":       {host: "localhost:11434"},
	"ollama_chat":  {host: "localhost:11434"},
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
