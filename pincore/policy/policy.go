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
	Pinned bool `json:"pinned"`
	// A nil list allows everything, and an empty one nothing. Models holds globs.
	Routes    []string `json:"routes,omitzero"`
	Models    []string `json:"models,omitzero"`
	Providers []string `json:"providers,omitzero"`
	// These are the least strict values that are allowed, or "".
	DataPolicy string `json:"data_policy,omitempty"`
	Attest     string `json:"attest,omitempty"`
	OnMismatch string `json:"on_mismatch,omitempty"`
	// Required lists keys that a harness must set where they are legal.
	Required []string `json:"required,omitempty"`
	// Hosts holds globs of the hosts that calls may go to, besides OpenRouter, Anthropic and the Gateways.
	Hosts []string `json:"hosts,omitempty"`
	// Gateways holds the URLs of the settings file's [gateways].
	Gateways []string `json:"gateways,omitempty"`
	// Reviewed names what the team has checked itself.
	Reviewed []string    `json:"reviewed,omitempty"`
	Exempt   []Exemption `json:"-"`

	// Only an exemption sets these.
	allowsAnyHost, needsNoReview bool

	prepare  sync.Once
	prepared *lookups
}

// lookups holds the lists of a policy in the form in which they are searched.
type lookups struct {
	models, exempt             globIndex
	providers, hosts, reviewed map[string]bool
}

func (p *Policy) lookups() *lookups {
	p.prepare.Do(func() {
		if p.prepared == nil {
			p.prepared = p.newLookups()
		}
	})
	return p.prepared
}

func (p *Policy) newLookups() *lookups {
	l := &lookups{
		models: indexGlobs(p.Models), exempt: globIndex{}, providers: setOf(p.Providers),
		hosts: setOf([]string{pin.OpenRouterHost, pin.AnthropicHost}), reviewed: setOf(p.Reviewed),
	}
	for i, exemption := range p.Exempt {
		l.exempt.add(exemption.Glob, i)
	}
	for _, url := range p.Gateways {
		l.hosts[pin.Host(url)] = true
	}
	for _, name := range p.Reviewed {
		if strings.Contains(name, "://") {
			l.reviewed[pin.Gateway(name)] = true
		}
	}
	return l
}

// AllowsHost reports whether calls may go to a host, which is in the spelling of [pin.Host].
// A glob with no port allows every port.
func (p *Policy) AllowsHost(host string) bool {
	withoutPort := host
	if colon := strings.LastIndexByte(host, ':'); colon > strings.LastIndexByte(host, ']') {
		withoutPort = host[:colon]
	}
	matches := func(glob string) bool {
		glob = strings.Replace(strings.ToLower(glob), "127.0.0.1", "localhost", 1)
		return Matches(glob, host) || Matches(glob, withoutPort)
	}
	return p.allowsAnyHost || p.lookups().hosts[host] || slices.ContainsFunc(p.Hosts, matches)
}

// HasReviewed reports whether the team has checked the thing of this name itself.
func (p *Policy) HasReviewed(name string) bool {
	return p.needsNoReview || name != "" && p.lookups().reviewed[name]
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

// LimitsPins reports whether the policy has a rule on where a pin's calls go, or on how they are attested.
func (p *Policy) LimitsPins() bool {
	keys := []string{"route", "model", "providers", "data_policy", "attest", "on_mismatch"}
	return p.Hosts != nil || slices.ContainsFunc(keys, p.Limits)
}

// FollowsData reports whether the policy also judges what surrounds a pin: gateways, clients and programs.
// A nil policy does not.
func (p *Policy) FollowsData() bool { return p != nil && (p.Pinned || p.LimitsPins()) }

// LimitsAnything reports whether some harness could break the policy. None breaks a nil one.
func (p *Policy) LimitsAnything() bool { return p.FollowsData() || p != nil && len(p.Required) > 0 }

// Allows reports whether a pin's key may have this value, or this entry.
func (p *Policy) Allows(key, value string) bool {
	if !p.Limits(key) {
		return true
	}
	switch key {
	case "route":
		return slices.Contains(p.Routes, value)
	case "model", "accept_served":
		matches := func(i int) bool { return Matches(p.Models[i], value) }
		return slices.ContainsFunc(p.lookups().models.candidates(value), matches)
	case "providers":
		return p.lookups().providers[value] || p.lookups().providers[pin.BaseSlug(value)]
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
