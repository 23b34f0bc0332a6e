// Package litellm reads what a LiteLLM proxy's config says of each name that a client may ask for.
package litellm

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/gateway"
)

const (
	// MaxName is the longest name of a model, in bytes. It and the next two limit the work for each pin.
	MaxName     = 512
	maxPerName  = 500
	maxPatterns = 500

	environmentPrefix = "os.environ/"
)

// Config is a config with the files that it includes.
type Config struct {
	// ModelList is where the list starts, or else the start of the file.
	ModelList diag.Location
	// Incomplete says why the gateway may have names that the files do not show, or is empty.
	Incomplete string
	// Offers lists the names that have an entry, in order. It leaves out those that only a wildcard matches.
	Offers func() []Offer

	byName map[string][]Deployment
	// patterns are the names with a "*", the most specific first.
	patterns []string
	// renames are applied in turn to the name that is asked for.
	renames   [2]map[string]string
	fallbacks []fallbackList
}

// add returns the limit that the entry would pass, or "".
func (c *Config) add(d Deployment) (limit string) {
	name := d.entry.Get("model_name").Scalar()
	d.Model = d.params().Get("model").Scalar()
	isNewPattern := strings.Contains(name, "*") && c.byName[name] == nil
	switch {
	case name == "":
	case strings.HasPrefix(name, environmentPrefix):
		c.Incomplete = "a model_name comes from the gateway's environment"
	case len(name) > MaxName || len(d.Model) > MaxName:
		return strconv.Itoa(MaxName) + " bytes for a model's name"
	case len(c.byName[name]) == maxPerName:
		return strconv.Itoa(maxPerName) + " entries of one name"
	case isNewPattern && len(c.patterns) == maxPatterns:
		return strconv.Itoa(maxPatterns) + " wildcards"
	default:
		if isNewPattern {
			c.patterns = append(c.patterns, name)
		}
		c.byName[name] = append(c.byName[name], d)
	}
	return ""
}

// readRenames reads a mapping to names, each of which may also stand under the key "model".
func readRenames(mapping *gateway.Node) map[string]string {
	renames := map[string]string{}
	for _, entry := range mapping.Mapping() {
		renames[entry.Key] = entry.Value.Scalar() + entry.Value.Get("model").Scalar()
	}
	return renames
}

// names lists, in order, the names that a client may ask for, apart from those that only a wildcard matches.
func (c *Config) names() []string {
	names := slices.Collect(maps.Keys(c.byName))
	for _, renames := range c.renames {
		names = slices.AppendSeq(names, maps.Keys(renames))
	}
	names = slices.DeleteFunc(names, func(name string) bool { return strings.Contains(name, "*") })
	slices.Sort(names)
	return slices.Compact(names)
}

// texts returns the scalars of a sequence, or a lone scalar.
func texts(node *gateway.Node) []string {
	var found []string
	for _, item := range append([]*gateway.Node{node}, node.Sequence()...) {
		if item.Scalar() != "" {
			found = append(found, item.Text)
		}
	}
	return found
}

// LiteLLM reads YAML 1.1, which has more words for the booleans.

func isTrue(node *gateway.Node) bool {
	return slices.Contains([]string{"true", "yes", "on"}, strings.ToLower(node.Scalar()))
}

func isFalse(node *gateway.Node) bool {
	return slices.Contains([]string{"false", "no", "off"}, strings.ToLower(node.Scalar()))
}
