// Package litellm reads what a LiteLLM proxy's config does with each name that a client may ask for.
//
// It reads the common forms exactly, and knows which keys are harmless. All else is a [Concern]. It does not rebuild
// LiteLLM's router, whose order of wildcards, ids, aliases and includes differs between releases.
package litellm

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

const (
	// maxName is the longest name of a model, in bytes. It and the next two limit the work for each pin.
	maxName     = 512
	maxPerName  = 500
	maxPatterns = 500
)

// Config is a config with the files that it includes. It is safe for concurrent use.
type Config struct {
	// ModelList is where the list starts, or else the start of the file.
	ModelList diag.Location
	// Offers lists the names that have an entry, in order. It leaves out those that only a wildcard matches.
	Offers func() []Offer

	sections map[string]Key
	// byName holds the entries by their model_name, byID by their other names, and byModel by their model.
	byName, byID, byModel map[string][]*entry
	// responsesModes holds, for a model, the mode of an entry that makes all its calls use OpenAI's Responses API.
	responsesModes map[string]Key
	// patterns are the names with a "*".
	patterns []string
	// modelAliases and groupAliases hold model_alias_map and model_group_alias by their keys.
	modelAliases, groupAliases map[string]Key
	fallbacks                  [][]fallbackRule
	credentials                map[string]credential

	// common has what holds for every name.
	common Route
}

// entry is an item of model_list. Only one that a pin leads to is read further.
type entry struct {
	Key
	deployment func() Deployment
}

func newConfig(path string) *Config {
	c := &Config{
		ModelList: diag.Location{Path: path}, sections: map[string]Key{}, responsesModes: map[string]Key{},
		byName: map[string][]*entry{}, byID: map[string][]*entry{}, byModel: map[string][]*entry{},
	}
	c.Offers = sync.OnceValue(c.listOffers)
	return c
}

// mayBeAnyName records a name that only the running gateway knows.
func (c *Config) mayBeAnyName(key Key) {
	if !c.common.IsIncomplete {
		c.common.add(concern(key, Unknown, fromEnvironment+", so it may be the pin's alias"))
	}
	c.common.IsIncomplete = true
}

// addFile takes a file's sections. As in LiteLLM, a later file extends model_list, and replaces a mapping.
func (c *Config) addFile(root Key) *Failure {
	c.common.add(unknownSections(root)...)
	for _, name := range []string{"general_settings", "litellm_settings", "router_settings", "credential_list"} {
		if root.Entry(name).Key == "" {
			continue
		}
		if _, isRepeated := c.sections[name]; isRepeated {
			c.common.doubt(root.Child(name), "is set in two files, so one may replace the other")
		}
		c.sections[name] = root.Child(name)
	}
	list := root.Child("model_list")
	if c.ModelList.Range == (diag.Range{}) && list.Node != nil {
		c.ModelList = list.At
	}
	for _, item := range list.Sequence() {
		if item.Mapping() == nil {
			continue
		}
		key := Key{At: diag.Location{Path: root.At.Path, Range: item.Range}, Node: item}
		if limit := c.addEntry(key); limit != "" {
			return &Failure{Location: key.At, Reason: "is over the limit of " + limit}
		}
	}
	return nil
}

// addEntry returns the limit that the entry would pass, or "".
func (c *Config) addEntry(key Key) (limit string) {
	name, model := key.Get("model_name").Scalar(), key.Get("litellm_params", "model").Scalar()
	isNewPattern := strings.Contains(name, "*") && c.byName[name] == nil
	switch {
	case len(name) > maxName || len(model) > maxName:
		return strconv.Itoa(maxName) + " bytes for a model's name"
	case len(c.byName[name]) == maxPerName:
		return strconv.Itoa(maxPerName) + " entries of one name"
	case isNewPattern && len(c.patterns) == maxPatterns:
		return strconv.Itoa(maxPatterns) + " wildcards"
	case isNewPattern:
		c.patterns = append(c.patterns, name)
	case isFromEnvironment(name):
		c.mayBeAnyName(key.Child("model_name"))
	}
	e := &entry{Key: key, deployment: sync.OnceValue(func() Deployment { return c.readDeployment(key) })}
	c.byName[name] = append(c.byName[name], e)
	c.byModel[model] = append(c.byModel[model], e)
	if key.Get("model_info", "mode").Scalar() == "responses" {
		c.responsesModes[model] = key.Child("model_info", "mode")
	}
	for _, other := range []string{"id", "team_public_model_name"} {
		id := key.Get("model_info", other).Scalar()
		if isFromEnvironment(id) {
			c.mayBeAnyName(key.Child("model_info", other))
		} else if id != "" && id != name {
			c.byID[id] = append(c.byID[id], e)
		}
	}
	return ""
}

// readSettings reads the sections that bear on every name, once all files are added.
func (c *Config) readSettings() {
	general, library := c.sections["general_settings"], c.sections["litellm_settings"]
	router := c.sections["router_settings"]
	c.modelAliases = byKey(library.Child("model_alias_map"))
	c.groupAliases = byKey(router.Child("model_group_alias"))
	c.credentials = readCredentials(c.sections["credential_list"])
	c.common.Concerns = slices.Concat(c.common.Concerns,
		generalSettings.check(general), librarySettings.check(library), routerSettings.check(router))

	passesAll := router.Child("router_general_settings", "pass_through_all_models")
	c.common.IsIncomplete = c.common.IsIncomplete || !isOff(general.Child("store_model_in_db")) || !isOff(passesAll)
	c.common.IsUnsure = c.common.IsUnsure || !isOff(general.Child("completion_model"))

	hidesPrompts := library.Child("turn_off_message_logging").IsTrue() ||
		library.Child("redact_messages_in_exceptions").IsTrue()
	alerting := general.Child("alerting")
	c.common.add(unless(alerting.IsEmpty() || hidesPrompts, alerting,
		"sends out the start of a prompt, unless litellm_settings.redact_messages_in_exceptions is true")...)

	c.readFallbacks(router, library)
}

func byKey(mapping Key) map[string]Key {
	keys := make(map[string]Key, len(mapping.Mapping()))
	for _, entry := range mapping.Mapping() {
		key := mapping.child(entry)
		key.Name = mapping.Name
		keys[entry.Key] = key
	}
	return keys
}
