package litellm

import (
	"slices"
	"strings"
)

const (
	anyName   = "*"
	fallsBack = "can send a failed call to another model"
)

// fallbackList is one kind of fallback, such as context_window_fallbacks.
type fallbackList struct {
	// byName holds the first rule for each name. Its value lists the names to fall back to.
	byName map[string]fallbackRule
	// wildcards are the names with a "*", but for anyName.
	wildcards []string
	// others is the rule for the names that have none.
	others fallbackRule
}

type fallbackRule struct {
	Concern
	targets []string
}

func newFallbackRule(key Key) fallbackRule {
	rule := fallbackRule{Concern: concern(key, FallsBack, fallsBack), targets: key.Texts()}
	if key.Sequence() == nil && !key.IsEmpty() {
		rule.Effect, rule.Reason, rule.targets = Unknown, "has a rule that is not a list of names", []string{""}
	}
	slices.Sort(rule.targets)
	rule.targets = slices.Compact(rule.targets)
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
	general := c.readFallbackList(setting("fallbacks"))
	if defaults := setting("default_fallbacks"); !defaults.IsEmpty() {
		general.others = newFallbackRule(defaults)
	}
	c.fallbacks = []fallbackList{
		general,
		c.readFallbackList(setting("context_window_fallbacks")),
		c.readFallbackList(setting("content_policy_fallbacks")),
	}
}

func (c *Config) readFallbackList(setting Key) fallbackList {
	list := fallbackList{byName: map[string]fallbackRule{}}
	isWellFormed := setting.IsEmpty() || setting.Sequence() != nil
	for _, item := range setting.Sequence() {
		if len(item.Mapping()) != 1 {
			isWellFormed = false
			continue
		}
		entry := item.Entries[0]
		key := setting.child(entry)
		key.Name = setting.Name
		switch _, isRepeated := list.byName[entry.Key]; {
		case entry.Key == anyName:
			list.others = newFallbackRule(key)
		case strings.Contains(entry.Key, "*") && len(list.wildcards) == maxPatterns:
			c.concerns = append(c.concerns, concern(setting, Unknown, "has too many wildcards to be read"))
			return list
		case isRepeated || entry.Value == nil:
		case strings.Contains(entry.Key, "*"):
			list.wildcards = append(list.wildcards, entry.Key)
			fallthrough
		default:
			list.byName[entry.Key] = newFallbackRule(key)
		}
	}
	if !isWellFormed {
		// LiteLLM does not check the form of context_window_fallbacks when it starts.
		effect := StopsGateway
		if setting.IsFromEnvironment() || strings.HasSuffix(setting.Name, ".context_window_fallbacks") {
			effect = Unknown
		}
		c.concerns = append(c.concerns, concern(setting, effect, "is not a list of mappings with one key each"))
	}
	return list
}

// fallbacksOf returns the rules that may send a failed call for a name elsewhere. A name's own rule replaces all others.
// Whether a rule for one of its other names applies depends on the release.
func (c *Config) fallbacksOf(name string, otherNames []string) []Concern {
	var found []Concern
	for _, list := range c.fallbacks {
		rule, hasOwn := list.byName[name]
		if !hasOwn {
			rule = list.others
		}
		if rule.leaves(name) {
			found = append(found, rule.Concern)
		} else if other, isFound := list.possibleRule(name, otherNames); isFound && !hasOwn {
			other.Effect, other.Reason = Unknown, "has a rule that some releases may apply to this alias"
			found = append(found, other.Concern)
		}
	}
	return found
}

func (l fallbackList) possibleRule(name string, otherNames []string) (fallbackRule, bool) {
	for _, other := range otherNames {
		if l.byName[other].leaves(name) {
			return l.byName[other], true
		}
	}
	for _, wildcard := range l.wildcards {
		if matches(wildcard, name) && l.byName[wildcard].leaves(name) {
			return l.byName[wildcard], true
		}
	}
	return fallbackRule{}, false
}
