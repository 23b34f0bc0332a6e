package litellm

import (
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/gateway"
)

const anyName = "*"

// Fallback is a setting that sends a failed call to another model.
type Fallback struct {
	diag.Location
	// Setting is the key that holds it, such as "context_window_fallbacks".
	Setting string
}

type fallbackRule struct {
	Fallback
	targets *gateway.Node
}

// fallbackList maps a name, or anyName, to its rule. A name's own rule replaces the one for any name.
type fallbackList map[string]fallbackRule

func readFallbacks(settings section) []fallbackList {
	var lists []fallbackList
	for _, key := range []string{"fallbacks", "context_window_fallbacks", "content_policy_fallbacks"} {
		list := fallbackList{}
		add := func(name, setting string, at diag.Range, targets *gateway.Node) {
			if _, isSet := list[name]; !isSet {
				list[name] = fallbackRule{Fallback{diag.Location{Path: settings.path, Range: at}, setting}, targets}
			}
		}
		value := settings.Value.Get(key)
		for _, item := range append([]*gateway.Node{value}, value.Sequence()...) {
			for _, entry := range item.Mapping() {
				add(entry.Key, key, entry.Range, entry.Value)
			}
			if item.Scalar() != "" {
				add(anyName, key, item.Range, value)
			}
		}
		if defaults := settings.Value.Entry("default_fallbacks"); key == "fallbacks" && defaults.Value != nil {
			add(anyName, defaults.Key, defaults.Range, defaults.Value)
		}
		lists = append(lists, list)
	}
	return lists
}

// Fallbacks returns the settings that could send a call for the group to a model outside it.
func (c *Config) Fallbacks(g Group) []Fallback {
	var found []Fallback
	isOutside := func(target *gateway.Node) bool { return target != nil && !slices.Contains(g.Names, target.Text) }
	leadsOutside := func(targets *gateway.Node) bool {
		return slices.ContainsFunc(targets.Sequence(), isOutside) || targets.Scalar() != "" && isOutside(targets)
	}
	for _, list := range c.fallbacks {
		rules := list.rulesFor(g.Names)
		if i := slices.IndexFunc(rules, func(rule fallbackRule) bool { return leadsOutside(rule.targets) }); i >= 0 {
			found = append(found, rules[i].Fallback)
		}
	}
	// An entry may have fallbacks of its own, or ask OpenRouter for some.
	for _, d := range g.Deployments {
		if leadsOutside(d.params().Get("fallbacks")) {
			found = append(found, Fallback{d.At("fallbacks"), "litellm_params.fallbacks"})
		}
		isOther := func(id string) bool { return OpenRouterPrefix+id != d.Model }
		if slices.ContainsFunc(texts(d.params().Get("extra_body", "models")), isOther) {
			found = append(found, Fallback{d.At("extra_body", "models"), "extra_body.models"})
		}
	}
	return found
}

func (l fallbackList) rulesFor(names []string) []fallbackRule {
	var rules []fallbackRule
	for _, name := range names {
		// LiteLLM also looks a name up without its provider.
		_, withoutProvider, _ := strings.Cut(name, "/")
		for _, key := range []string{name, withoutProvider} {
			if rule, isSet := l[key]; isSet && key != "" {
				rules = append(rules, rule)
			}
		}
	}
	if rule, isSet := l[anyName]; isSet && rules == nil {
		return []fallbackRule{rule}
	}
	return rules
}
