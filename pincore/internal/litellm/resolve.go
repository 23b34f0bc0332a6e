package litellm

import (
	"slices"
	"strings"
)

// Group is what the gateway does with one name.
type Group struct {
	// Names holds the name that was asked for, then what it was renamed to, then the wildcard that matched.
	Names []string
	// Deployments are the entries among which the gateway chooses. It is empty for an unknown name.
	Deployments []Deployment
}

// Resolve finds the entries that serve a name.
func (c *Config) Resolve(name string) Group {
	group := Group{Names: []string{name}}
	for _, renames := range c.renames {
		if renames[name] != "" {
			name = renames[name]
			group.Names = append(group.Names, name)
		}
	}
	if !strings.Contains(name, "*") && c.byName[name] != nil {
		group.Deployments = c.byName[name]
		return group
	}
	for _, asked := range slices.Compact([]string{name, WithUsualProvider(name)}) {
		for _, pattern := range c.patterns {
			parts, matches := match(pattern, asked)
			if !matches {
				continue
			}
			group.Names = append(group.Names, pattern)
			for _, d := range c.byName[pattern] {
				d.Model = fill(d.Model, parts, asked)
				group.Deployments = append(group.Deployments, d)
			}
			return group
		}
	}
	return group
}

// ownProviders are common prefixes of LiteLLM that are no author at OpenRouter.
var ownProviders = []string{
	"azure", "azure_ai", "bedrock", "cerebras", "fireworks_ai", "gemini", "groq", "hosted_vllm", "lm_studio",
	"mistral", "ollama", "ollama_chat", "together_ai", "vertex_ai", "xai",
}

// HasOwnProvider reports whether a model already starts with one of LiteLLM's providers, as ollama/llama3 does.
func HasOwnProvider(model string) bool {
	provider, _, _ := strings.Cut(model, "/")
	return slices.Contains(ownProviders, provider)
}

// WithUsualProvider puts in front of a well-known model the provider that LiteLLM assumes for it.
func WithUsualProvider(model string) string {
	switch {
	case strings.HasPrefix(model, "claude-"):
		return "anthropic/" + model
	case strings.HasPrefix(model, "gpt-"):
		return "openai/" + model
	}
	return model
}

// match returns the text that each "*" of a pattern stands for. As in LiteLLM, an earlier star takes as
// much as it can, and the name may go on after the pattern ends.
func match(pattern, name string) (parts []string, matches bool) {
	prefix, _, _ := strings.Cut(pattern, "*")
	rest, matches := strings.CutPrefix(name, prefix)
	if !matches {
		return nil, false
	}
	literals := strings.Split(pattern, "*")[1:]
	parts = make([]string, len(literals))
	for i, literal := range slices.Backward(literals) {
		at := strings.LastIndex(rest, literal)
		if at < 0 {
			return nil, false
		}
		if i+1 < len(parts) {
			parts[i+1] = rest[at+len(literal):]
		}
		rest = rest[:at]
	}
	parts[0] = rest
	return parts, true
}

// fill puts the matched parts in place of the stars of an entry's model.
func fill(model string, parts []string, asked string) string {
	if stars := strings.Count(model, "*"); stars > 0 && stars < len(parts) {
		return asked
	}
	for _, part := range parts {
		model = strings.Replace(model, "*", part, 1)
	}
	return model
}

// Differing returns the first entry that would not serve a call as the group's first does, and how it differs.
func (g Group) Differing() (other Deployment, how string) {
	first := g.Deployments[0]
	for _, d := range g.Deployments[1:] {
		if how := first.differenceFrom(d); how != "" {
			return d, how
		}
	}
	return Deployment{}, ""
}

// Offer is a name that a client may ask for, with the first entry that serves it.
type Offer struct {
	Name string
	Deployment
}

func (c *Config) listOffers() []Offer {
	var offers []Offer
	for _, name := range c.names() {
		if group := c.Resolve(name); group.Deployments != nil {
			offers = append(offers, Offer{name, group.Deployments[0]})
		}
	}
	return offers
}
