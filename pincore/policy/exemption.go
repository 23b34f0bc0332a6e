package policy

import (
	"slices"
	"time"
)

// Rules lists the keys of a policy from which an exemption can free a harness. "reviewed" stands for all that
// would need a review.
var Rules = []string{
	"pinned", "routes", "models", "providers", "data_policy", "attest", "on_mismatch", "required", "hosts", "reviewed",
}

// Exemption frees the harnesses whose names match a glob from some rules.
type Exemption struct {
	Glob, Reason string
	// Rules holds some of [Rules]. Nil stands for all.
	Rules []string
	// Until is its last day, as 2027-06-30, or "" if it has no end.
	Until string
}

// HasEnded reports whether the exemption's last day lies before that of now.
func (e Exemption) HasEnded(now time.Time) bool {
	return e.Until != "" && e.Until < now.Format(time.DateOnly)
}

// Terms is how a policy binds one harness.
type Terms struct {
	// Policy holds the rules that bind it. It is nil if there is no policy, or it is exempt from all of it.
	*Policy
	// Exemptions holds those that match its name and are in force, and Ended those that are not.
	Exemptions, Ended []Exemption
}

// TermsOf takes a harness's name, which has * in place of a part that is not known. The policy may be nil.
func (p *Policy) TermsOf(name string, now time.Time) Terms {
	terms := Terms{Policy: p}
	if p == nil {
		return terms
	}
	for _, i := range p.lookups().exempt.candidates(name) {
		switch exemption := p.Exempt[i]; {
		case exemption.Glob != name && !Contains(exemption.Glob, name):
		case exemption.HasEnded(now):
			terms.Ended = append(terms.Ended, exemption)
		default:
			terms.Exemptions = append(terms.Exemptions, exemption)
			terms.Policy = terms.without(exemption.Rules)
		}
	}
	return terms
}

// without returns the policy less some rules, or nil if that is all of them.
func (p *Policy) without(rules []string) *Policy {
	if p == nil || rules == nil {
		return nil
	}
	return &Policy{
		Pinned:     unless(rules, "pinned", p.Pinned),
		Routes:     unless(rules, "routes", p.Routes),
		Models:     unless(rules, "models", p.Models),
		Providers:  unless(rules, "providers", p.Providers),
		DataPolicy: unless(rules, "data_policy", p.DataPolicy),
		Attest:     unless(rules, "attest", p.Attest),
		OnMismatch: unless(rules, "on_mismatch", p.OnMismatch),
		Required:   unless(rules, "required", p.Required),
		Hosts:      p.Hosts, Reviewed: p.Reviewed, Gateways: p.Gateways,
		allowsAnyHost: p.allowsAnyHost || slices.Contains(rules, "hosts"),
		needsNoReview: p.needsNoReview || slices.Contains(rules, "reviewed"),
		prepared:      p.lookups(),
	}
}

// unless returns the value of a rule, or the zero value if the rule is among the lifted ones.
func unless[T any](lifted []string, rule string, value T) T {
	if slices.Contains(lifted, rule) {
		var none T
		return none
	}
	return value
}
