package litellm

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// maxDeployments is how many entries are read for one name.
const maxDeployments = 50

// Route is what the gateway does with one name.
type Route struct {
	// Deployments are the entries among which the gateway chooses. It is empty for a name that the files lack.
	Deployments []Deployment
	// IsUnsure says that the gateway may take other entries in place of those.
	IsUnsure bool
	// IsIncomplete says that it may have further entries.
	IsIncomplete bool
	// Concerns are those of the name itself. The config and each entry have their own.
	Concerns []Concern
}

// Concerns lists what bears on every name.
func (c *Config) Concerns() []Concern { return c.common.Concerns }

// Resolve finds all the entries that may serve a name.
func (c *Config) Resolve(alias string) Route {
	r := &Route{IsUnsure: c.common.IsUnsure, IsIncomplete: c.common.IsIncomplete}
	if strings.Contains(alias, ",") {
		r.doubt(c.listKey(), "is asked for several models at once by an alias with a comma")
	}
	asked := r.rename(alias, c.modelAliases)
	group := r.rename(asked, c.groupAliases)

	// Where a name leads to entries in several ways, the release decides which way is taken.
	ways := slices.Concat(c.waysTo(r, group), [][]Deployment{deploymentsOf(c.byID[asked])})
	if asked != group && c.byName[asked] != nil {
		ways = append(ways, deploymentsOf(c.byName[asked]))
		if ways[0] == nil {
			r.doubt(c.groupAliases[asked], "leads the alias away from its entry, to a name that has none")
		}
	}
	ways = slices.DeleteFunc(ways, func(way []Deployment) bool { return way == nil })
	r.IsUnsure = r.IsUnsure || len(ways) > 1
	r.Deployments = slices.Concat(ways...)
	if len(r.Deployments) > maxDeployments {
		r.Deployments = r.Deployments[:maxDeployments]
		r.doubt(c.listKey(), "has over 50 entries for this alias, and the rest were not read")
	}

	_, withoutProvider, _ := strings.Cut(asked, "/")
	otherNames := []string{group, withoutProvider}
	for _, d := range r.Deployments {
		otherNames = append(otherNames, d.name, d.Model)
		r.IsUnsure = r.IsUnsure || d.mayBeOff
	}
	for _, name := range otherNames {
		if again, isRenamed := c.modelAliases[name]; isRenamed && name != alias {
			r.doubt(again, "may rename the model a second time")
			break
		}
	}
	for _, rules := range c.fallbacks {
		if fallback, isFound := fallbackOf(rules, asked, otherNames); isFound {
			r.add(fallback)
		}
	}
	return *r
}

func (c *Config) listKey() Key { return Key{Name: "model_list", At: c.ModelList} }

func (r *Route) add(concerns ...Concern) { r.Concerns = append(r.Concerns, concerns...) }

// doubt records a key that keeps the entries from being known.
func (r *Route) doubt(key Key, reason string) {
	r.add(concern(key, Unknown, reason))
	r.IsUnsure = true
}

// rename follows an alias, whose target may also stand under the key "model".
func (r *Route) rename(name string, aliases map[string]Key) string {
	alias := aliases[name]
	target := cmp.Or(alias.Word(), alias.Child("model").Word())
	if isFromEnvironment(target) || target == "" && !alias.IsEmpty() {
		r.doubt(alias, "does not show the name that the alias leads to")
	}
	return cmp.Or(target, name)
}

// waysTo returns the entries of a name or, if it has none, those of each wildcard that may match it.
func (c *Config) waysTo(r *Route, name string) [][]Deployment {
	if c.byName[name] != nil && !strings.Contains(name, "*") {
		return [][]Deployment{deploymentsOf(c.byName[name])}
	}
	for _, asked := range slices.Compact([]string{name, withUsualProvider(name)}) {
		if ways := c.wildcardsOf(asked); ways != nil {
			return ways
		}
	}
	isProviders := func(pattern string) bool { return strings.Contains(pattern, "/") }
	if c.byModel[name] == nil && slices.ContainsFunc(c.patterns, isProviders) && !strings.Contains(name, "/") {
		// LiteLLM tries the wildcards again, with the provider that its own list of models gives.
		r.IsIncomplete = true
	}
	return [][]Deployment{deploymentsOf(c.byModel[name])}
}

func (c *Config) wildcardsOf(name string) [][]Deployment {
	var ways [][]Deployment
	count := 0
	for _, pattern := range c.patterns {
		if pattern != anyName && count <= maxDeployments && matches(pattern, name) {
			ways = append(ways, c.filled(pattern, name))
			count += len(c.byName[pattern])
		}
	}
	// Every release tries a lone star last.
	if ways == nil && c.byName[anyName] != nil {
		ways = append(ways, c.filled(anyName, name))
	}
	return ways
}

// matches reports whether a name fits a wildcard. As in LiteLLM, the name may go on after the wildcard ends.
func matches(pattern, name string) bool {
	prefix, literals, _ := strings.Cut(pattern, "*")
	rest, fits := strings.CutPrefix(name, prefix)
	for literal := range strings.SplitSeq(literals, "*") {
		if !fits {
			break
		}
		_, rest, fits = strings.Cut(rest, literal)
	}
	return fits
}

// filled returns a wildcard's entries. What a final star matched takes the place of the star in their models.
func (c *Config) filled(pattern, name string) []Deployment {
	deployments := deploymentsOf(c.byName[pattern])
	prefix, suffix, _ := strings.Cut(pattern, "*")
	if suffix != "" {
		return deployments
	}
	for i, d := range deployments {
		deployments[i].Model = strings.Replace(d.Model, "*", name[len(prefix):], 1)
	}
	return deployments
}

// deploymentsOf reads one entry more than a name may have, so that the excess is noticed.
func deploymentsOf(entries []*entry) []Deployment {
	var deployments []Deployment
	for _, e := range entries[:min(len(entries), maxDeployments+1)] {
		deployments = append(deployments, e.deployment())
	}
	return deployments
}

// Offer is a name that a client may ask for, with the model of its first entry.
type Offer struct{ Name, Model string }

// IsFromEnvironment reports whether only the running gateway knows the model.
func (o Offer) IsFromEnvironment() bool { return isFromEnvironment(o.Model) }

func (c *Config) listOffers() []Offer {
	names := slices.Collect(maps.Keys(c.byName))
	names = slices.AppendSeq(names, maps.Keys(c.modelAliases))
	names = slices.AppendSeq(names, maps.Keys(c.groupAliases))
	slices.Sort(names)
	var offers []Offer
	for _, name := range slices.Compact(names) {
		var r Route
		entries := c.byName[r.rename(r.rename(name, c.modelAliases), c.groupAliases)]
		if entries != nil && name != "" && !strings.Contains(name, "*") && !isFromEnvironment(name) {
			offers = append(offers, Offer{name, entries[0].Get("litellm_params", "model").Scalar()})
		}
	}
	return offers
}
