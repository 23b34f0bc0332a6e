package litellm

import (
	"slices"
	"strconv"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/gateway"
)

const (
	notKnown = "is not known to be harmless"
	// maxConcerns is how many keys of one mapping are named. With more, the mapping as a whole is.
	maxConcerns = 20
)

// rule returns what is not known to be harmless in a key that is set.
type rule func(Key) []Concern

// mapping says which keys of a mapping are harmless.
type mapping struct {
	// harmless keys are so with any value. A "*" at the start or the end stands for any text.
	harmless [][]string
	// rules judge the keys whose value matters.
	rules map[string]rule
}

func (m mapping) check(parent Key) []Concern {
	if parent.Mapping() == nil {
		return unless(parent.IsEmpty(), parent, "is not a mapping")
	}
	var found []Concern
	for _, entry := range parent.Mapping() {
		switch key, judge := parent.child(entry), m.rules[entry.Key]; {
		case key.IsEmpty():
		case judge != nil:
			found = append(found, judge(key)...)
		case !m.lists(entry.Key) && !isQuantity(entry):
			found = append(found, concern(key, Unknown, notKnown))
		}
		if len(found) > maxConcerns {
			return []Concern{concern(parent, Unknown, "has many keys that are not known to be harmless")}
		}
	}
	return found
}

func (m mapping) lists(name string) bool {
	return slices.ContainsFunc(m.harmless, func(patterns []string) bool { return fitsAny(patterns, name) })
}

func fitsAny(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		if suffix, isOpen := strings.CutPrefix(pattern, "*"); isOpen {
			return strings.HasSuffix(name, suffix)
		}
		prefix, isOpen := strings.CutSuffix(pattern, "*")
		return name == pattern || isOpen && strings.HasPrefix(name, prefix)
	})
}

// isQuantity reports whether a key is a time, a limit or a price, by its name and its value.
func isQuantity(entry gateway.Entry) bool {
	_, err := strconv.ParseFloat(entry.Value.Scalar(), 64)
	return err == nil && (fitsAny(quantities, entry.Key) || strings.Contains(entry.Key, "_cost"))
}

func isOff(key Key) bool { return key.IsEmpty() || key.IsFalse() }

// whenOff is the rule of a switch, which does what the reason says.
func whenOff(reason string) rule {
	return func(key Key) []Concern { return unless(isOff(key), key, reason) }
}

// whenAmong is the rule of a word, or a list of words, of which only some are harmless.
func whenAmong(reason string, harmless ...string) rule {
	isOther := func(word string) bool { return !slices.Contains(harmless, word) }
	return func(key Key) []Concern {
		words := key.Texts()
		if words == nil {
			words = []string{key.Scalar()}
		}
		return unless(!slices.ContainsFunc(words, isOther), key, reason)
	}
}

// always is the rule of a key whose effect is known.
func always(effect Effect, reason string) rule {
	return func(key Key) []Concern { return []Concern{concern(key, effect, reason)} }
}

// checkHeaders ignores letter case, as HTTP does. A further proxy may route by any header that is not listed.
func checkHeaders(key Key) []Concern {
	isOther := func(entry gateway.Entry) bool { return !fitsAny(headers, strings.ToLower(entry.Key)) }
	return unless(key.Mapping() != nil && !slices.ContainsFunc(key.Mapping(), isOther), key,
		"has a header that "+notKnown)
}

func checkWord(key Key) []Concern { return unless(key.Word() != "", key, "is not a name") }

func checkDroppedParams(key Key) []Concern {
	isRouting := func(name string) bool { return fitsAny([]string{"extra_body*", "provider*", "model"}, name) }
	return unless(key.Sequence() != nil && !slices.ContainsFunc(key.Texts(), isRouting), key,
		"may drop the routing object")
}

func checkCertificates(key Key) []Concern {
	isOn := !key.IsFalse() && !key.IsFromEnvironment() && !strings.EqualFold(key.Scalar(), "false")
	return unless(isOn, key, "may let another host pose as the provider")
}

// unknownSections checks the top level of a file. LiteLLM skips a key that it does not know, so files keep their
// anchors under such keys. But a later release may know more keys.
func unknownSections(root Key) []Concern {
	isPlain := func(entry gateway.Entry) bool { return entry.Value == nil || !entry.Value.Anchored }
	holdsAnchors := func(entry gateway.Entry) bool {
		hasAnchors := !isPlain(entry) || entry.Value.Mapping() != nil && !slices.ContainsFunc(entry.Value.Entries, isPlain)
		return hasAnchors && topLevel.rules[entry.Key] == nil && !fitsAny(otherSections, entry.Key)
	}
	root.Node = &gateway.Node{Entries: slices.DeleteFunc(slices.Clone(root.Mapping()), holdsAnchors)}
	return topLevel.check(root)
}

// credential is an item of credential_list.
type credential struct {
	isHarmless bool
	content    string
}

func readCredentials(list Key) map[string]credential {
	credentials := map[string]credential{}
	for _, item := range list.Sequence() {
		name, values := item.Get("credential_name").Scalar(), Key{Node: item.Get("credential_values")}
		_, isRepeated := credentials[name]
		isHarmless := !isRepeated && credentialValues.check(values) == nil
		credentials[name] = credential{isHarmless: isHarmless, content: values.Content()}
	}
	return credentials
}
