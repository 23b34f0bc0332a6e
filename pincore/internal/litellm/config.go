// Package litellm reads what a LiteLLM proxy's config says of each name that a client may ask for.
package litellm

import (
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/pin-lsp/pin-lsp/internal/sorting"
	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/files"
	"github.com/pin-lsp/pin-lsp/pincore/gateway"
)

const (
	// maxFiles and maxBytes limit a config together with the files that it includes.
	maxFiles = 100
	maxBytes = 2 << 20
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

// Failure says which file could not be read, and why.
type Failure struct {
	diag.Location
	// Err is the error from reading the file. If it is nil, Reason follows the file's name.
	Err    error
	Reason string
}

// section is a top-level value, with the file that holds it.
type section struct {
	path string
	gateway.Entry
}

type loader struct {
	read  func(name string) (string, error)
	parse gateway.Reader

	seen  map[string]bool
	bytes int
	// As in LiteLLM, an included file extends model_list, and replaces any other section.
	modelLists []section
	sections   map[string]section
}

// Load reads the config at name.
func Load(name string, read func(name string) (string, error), parse gateway.Reader) (*Config, *Failure) {
	l := loader{read: read, parse: parse, seen: map[string]bool{}, sections: map[string]section{}}
	if failure := l.load(name); failure != nil {
		return nil, failure
	}
	c := &Config{ModelList: diag.Location{Path: name}, byName: map[string][]Deployment{}}
	c.Offers = sync.OnceValue(c.listOffers)
	for i, list := range l.modelLists {
		if i == 0 {
			c.ModelList = diag.Location{Path: list.path, Range: list.Range}
		}
		for _, item := range list.Value.Sequence() {
			d := Deployment{Path: list.path, entry: item}
			if limit := c.add(d); limit != "" {
				return nil, &Failure{Location: d.At(), Reason: "is over the limit of " + limit}
			}
		}
	}
	sorting.Stable(c.patterns, func(a, b string) int { return len(b) - len(a) })
	router, general := l.sections["router_settings"], l.sections["litellm_settings"]
	c.renames[0] = readRenames(general.Value.Get("model_alias_map"))
	c.renames[1] = readRenames(router.Value.Get("model_group_alias"))
	c.fallbacks = slices.Concat(readFallbacks(router), readFallbacks(general))
	if isTrue(l.sections["general_settings"].Value.Get("store_model_in_db")) {
		c.Incomplete = "the gateway also keeps models in its database"
	}
	return c, nil
}

func (l *loader) load(name string) *Failure {
	if l.seen[name] {
		return nil
	}
	l.seen[name] = true
	start := diag.Location{Path: name}
	text, err := l.read(name)
	if err != nil {
		return &Failure{Location: start, Err: err}
	}
	root, fault := l.parse(text)
	l.bytes += len(text)
	switch {
	case fault != nil:
		return &Failure{Location: diag.Location{Path: name, Range: fault.Range}, Reason: fault.Reason}
	case len(l.seen) > maxFiles || l.bytes > maxBytes:
		return &Failure{Location: start, Reason: "takes its config over the limit of 100 files or 2 MiB"}
	case root != nil && (root.Text != "" || root.Items != nil):
		return &Failure{Location: start, Reason: "is not a mapping with keys such as model_list"}
	}
	for _, entry := range root.Mapping() {
		if entry.Key == "model_list" {
			l.modelLists = append(l.modelLists, section{name, entry})
		} else {
			l.sections[entry.Key] = section{name, entry}
		}
	}
	for _, included := range texts(root.Get("include")) {
		if !path.IsAbs(included) {
			included = files.Join(files.Dir(name), included)
		}
		if failure := l.load(included); failure != nil {
			return failure
		}
	}
	return nil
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
