// Package policy treats the [policy] table of pin-lsp.toml as a value: what it allows, whom it exempts,
// and how two of them differ.
package policy

import (
	"slices"
	"strings"
	"sync"

	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

// Policy limits the pins of a config. The zero value allows everything. It must not change once it is used.
type Policy struct {
	// Pinned asks for a pin on every harness that runs a model.
	Pinned bool
	// A nil list allows everything, and an empty one nothing. Models holds globs.
	Routes, Models, Providers []string
	// These are the least strict values that are allowed, or "".
	DataPolicy, Attest, OnMismatch string
	// Required lists keys that a harness must set where they are legal.
	Required []string
	Exempt   []Exemption

	prepare  sync.Once
	prepared *lookups
}

// Exemption frees the harnesses whose names match a glob from the whole policy.
type Exemption struct{ Glob, Reason string }

// lookups holds the lists of a policy in the form in which they are searched.
type lookups struct {
	models, exempt *Globs
	providers      map[string]bool
}

func (p *Policy) lookups() *lookups {
	p.prepare.Do(func() {
		p.prepared = &lookups{NewGlobs(p.Models), NewGlobs(p.exemptGlobs()), setOf(p.Providers)}
	})
	return p.prepared
}

// ExemptionOf returns the first exemption that matches a harness's name.
func (p *Policy) ExemptionOf(name string) (Exemption, bool) {
	at := p.lookups().exempt.First(name)
	if at < 0 {
		return Exemption{}, false
	}
	return p.Exempt[at], true
}

// Least is the least strict value that the policy allows for data_policy, attest or on_mismatch, or "".
func (p *Policy) Least(key string) string {
	switch key {
	case "data_policy":
		return p.DataPolicy
	case "attest":
		return p.Attest
	case "on_mismatch":
		return p.OnMismatch
	}
	return ""
}

// Limits reports whether the policy refuses some value of a pin's key.
func (p *Policy) Limits(key string) bool {
	switch key {
	case "route":
		return p.Routes != nil
	case "model", "accept_served":
		return p.Models != nil
	case "providers":
		return p.Providers != nil
	}
	return pin.Strictness(key, p.Least(key)) > 0
}

// LimitsAnything reports whether some harness could break the policy.
func (p *Policy) LimitsAnything() bool {
	keys := []string{"route", "model", "providers", "data_policy", "attest", "on_mismatch"}
	return p.Pinned || len(p.Required) > 0 || slices.ContainsFunc(keys, p.Limits)
}

// BindsUnknownNames reports whether a harness of which nothing is known could break the policy.
func (p *Policy) BindsUnknownNames() bool {
	return p.LimitsAnything() && !slices.Contains(p.exemptGlobs(), "*")
}

// Allows reports whether a pin's key may have this value, or this entry.
func (p *Policy) Allows(key, value string) bool {
	if !p.Limits(key) {
		return true
	}
	switch key {
	case "route":
		return slices.Contains(p.Routes, value)
	case "model", "accept_served":
		return p.lookups().models.First(value) >= 0
	case "providers":
		base, _, _ := strings.Cut(value, "/")
		return p.lookups().providers[value] || p.lookups().providers[base]
	}
	return pin.Strictness(key, value) >= pin.Strictness(key, p.Least(key))
}

// CanRequestDataPolicy reports whether a pin of this client and route can ask its providers for a data policy.
func CanRequestDataPolicy(client pin.Client, route string) bool {
	return pin.Pin{Route: route, Providers: []string{"any"}}.Routing(client) != nil
}

// RoutesFor lists the routes on which some pin of the client both loads and complies.
func (p *Policy) RoutesFor(client pin.Client) []string {
	return slices.DeleteFunc(client.Routes(), func(route string) bool {
		switch {
		case !p.Allows("route", route):
		case route == pin.Anthropic && !p.Allows("providers", pin.Anthropic):
		case p.Limits("data_policy") && !CanRequestDataPolicy(client, route):
		case p.Limits("attest") && client.Evidence(route) != pin.ModelAndProvider:
		default:
			return false
		}
		return true
	})
}

// State is how a harness stands with the policy.
type State string

// The states.
const (
	Complies State = "complies"
	Exempt   State = "exempt"
	Breach   State = "breach"
	// Unknown means that an error in the harness, or in the settings file, hides the answer.
	Unknown State = "unknown"
)

// Compliance is a harness's state, and why.
type Compliance struct {
	State State `json:"state"`
	// Exemption and Reason are the glob and the reason of an exempt harness.
	Exemption string `json:"exemption,omitempty"`
	Reason    string `json:"reason,omitempty"`
	// Breaches has the code of each rule that is broken.
	Breaches []string `json:"breaches,omitempty"`
}
