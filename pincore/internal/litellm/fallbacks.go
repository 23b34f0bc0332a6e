package litellm

import (
	"slices"
	"strings"
)

const (
	anyName   = "*"
	fallsBack = "can send a failed call to another model"
	// maxRules is the most rules that are read of one kind of fallback, since each alias is held against all.
	maxRules = 2000
)

// fallbackRule lists the names to which a failed call for a name may go.
type fallbackRule struct {
	Concern
	name    string
	targets []string
}

func newFallbackRule(name string, key Key) fallbackRule {
	targets := slices.Compact(slices.Sorted(slices.Values(key.Texts())))
	rule := fallbackRule{concern(key, FallsBack, fallsBack), name, targets}
	if key.Sequence() == nil && !key.IsEmpty() {
		rule.Effect, rule.Reason, rule.targets = Unknown, "has a rule that is not a list of names", []string{""}
	}
	return rule
}

// leaves reports whether the rule names a target that is not name itself.
func (r fallbackRule) leaves(name string) bool {
	return slices.ContainsFunc(r.targets, func(target string) bool { return target != name })
}

func (c *Config) readFallbacks(router, library Key) {
	// A list under router_settings replaces the one under litellm_settings.
	setting := func(name string) Key {
		if key := router.Child(name); !key.IsEmpty() {
			return key
		}
		return library.Child(name)
	}
	for _, name := range []string{"fallbacks", "context_window_fallbacks", "content_policy_fallbacks"} {
		c.fallbacks = append(c.fallbacks, c.readFallbackRules(setting(name)))
	}
	if defaults := setting("default_fallbacks"); !defaults.IsEmpty() {
		c.fallbacks[0] = append(c.fallbacks[0], newFallbackRule(anyName, defaults))
	}
}

func (c *Config) readFallbackRules(setting Key) []fallbackRule {
	if len(setting.Sequence()) > maxRules {
		c.common.add(concern(setting, Unknown, "is over the limit of 2,000 rules"))
		return nil
	}
	var rules []fallbackRule
	isWellFormed := setting.IsEmpty() || setting.Sequence() != nil
	for _, item := range setting.Sequence() {
		if len(item.Mapping()) != 1 {
			isWellFormed = false
		} else if entry := item.Entries[0]; entry.Value != nil {
			key := setting.child(entry)
			key.Name = setting.Name
			rules = append(rules, newFallbackRule(entry.Key, key))
		}
	}
	if !isWellFormed {
		// LiteLLM does not check the form of context_window_fallbacks when it starts.
		effect := StopsGateway
		if setting.IsFromEnvironment() || strings.HasSuffix(setting.Name, ".context_window_fallbacks") {
			effect = Unknown
		}
		c.common.add(concern(setting, effect, "is not a list of mappings with one key each"))
	}
	return rules
}

// fallbackOf finds the rule that may send a failed call for a name elsewhere. A name's first own rule replaces all
// others. Whether a rule for one of its other names applies depends on the release.
func fallbackOf(rules []fallbackRule, name string, otherNames []string) (found Concern, isFound bool) {
	for _, rule := range rules {
		switch {
		case rule.name == name:
			return rule.Concern, rule.leaves(name)
		case !rule.leaves(name):
		case rule.name == anyName:
			found, isFound = rule.Concern, true
		case isFound:
		case slices.Contains(otherNames, rule.name), strings.Contains(rule.name, "*") && matches(rule.name, name):
			found, isFound = rule.Concern, true
			found.Effect, found.Reason = Unknown, "has a rule that some releases may apply to this alias"
		}
	}
	return found, isFound
}
