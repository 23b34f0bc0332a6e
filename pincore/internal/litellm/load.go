package litellm

import (
	"path"
	"slices"
	"sync"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/files"
	"github.com/pin-lsp/pin-lsp/pincore/gateway"
)

// The limits on all the files that one [Loader] reads.
const (
	maxFiles   = 100
	maxBytes   = 2 << 20
	overLimits = "takes the gateways' configs over the limit of 100 files or 2 MiB"
)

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

// Loader reads the configs of all gateways, which share its limits.
type Loader struct {
	Parse gateway.Reader

	files, bytes int
}

// reading gathers the sections of one config and of the files that it includes.
type reading struct {
	*Loader
	read func(name string) (string, error)
	seen map[string]bool
	// As in LiteLLM, an included file extends model_list, and replaces any other section.
	modelLists []section
	sections   map[string]section
}

// Load reads the config at name.
func (l *Loader) Load(name string, read func(name string) (string, error)) (*Config, *Failure) {
	r := reading{Loader: l, read: read, seen: map[string]bool{}, sections: map[string]section{}}
	if failure := r.load(name); failure != nil {
		return nil, failure
	}
	c := &Config{ModelList: diag.Location{Path: name}, byName: map[string][]Deployment{}}
	c.Offers = sync.OnceValue(c.listOffers)
	for i, list := range r.modelLists {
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
	slices.SortStableFunc(c.patterns, func(a, b string) int { return len(b) - len(a) })
	router, general := r.sections["router_settings"], r.sections["litellm_settings"]
	c.renames[0] = readRenames(general.Value.Get("model_alias_map"))
	c.renames[1] = readRenames(router.Value.Get("model_group_alias"))
	c.fallbacks = slices.Concat(readFallbacks(router), readFallbacks(general))
	if isTrue(r.sections["general_settings"].Value.Get("store_model_in_db")) {
		c.Incomplete = "the gateway also keeps models in its database"
	}
	return c, nil
}

func (r *reading) load(name string) *Failure {
	if r.seen[name] {
		return nil
	}
	r.seen[name] = true
	start := diag.Location{Path: name}
	r.files++
	if r.files > maxFiles {
		return &Failure{Location: start, Reason: overLimits}
	}
	text, err := r.read(name)
	if err != nil {
		return &Failure{Location: start, Err: err}
	}
	if r.bytes+len(text) > maxBytes {
		return &Failure{Location: start, Reason: overLimits}
	}
	r.bytes += len(text)
	root, fault := r.Parse(text)
	switch {
	case fault != nil:
		return &Failure{Location: diag.Location{Path: name, Range: fault.Range}, Reason: fault.Reason}
	case root != nil && (root.Text != "" || root.Items != nil):
		return &Failure{Location: start, Reason: "is not a mapping with keys such as model_list"}
	}
	for _, entry := range root.Mapping() {
		if entry.Key == "model_list" {
			r.modelLists = append(r.modelLists, section{name, entry})
		} else {
			r.sections[entry.Key] = section{name, entry}
		}
	}
	for _, included := range texts(root.Get("include")) {
		if !path.IsAbs(included) {
			included = files.Join(files.Dir(name), included)
		}
		if failure := r.load(included); failure != nil {
			return failure
		}
	}
	return nil
}
