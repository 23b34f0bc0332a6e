package fleet

import (
	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/phrase"
	"github.com/pin-lsp/pin-lsp/pincore/policy"
)

// Verdict says what an [Influence] does to the promise of a pin. A greater one is worse.
type Verdict uint8

const (
	// Harmless influences are known to keep to the pin.
	Harmless Verdict = iota
	// NotRead ones lie outside the config, as a script does. A policy lists them as not assessed, and passes.
	NotRead
	// NotUnderstood ones may send data anywhere. A policy stops them, and without one they are named as skipped.
	NotUnderstood
	// Unpinned ones run a model of their own, as an agent in a hook does. A policy with pinned stops them.
	Unpinned
	// Outranks ones are known to take calls past the pin. A policy stops them.
	Outranks
)

// Influence is one thing besides the pin that bears on where data goes: a flag, a variable, a client's setting, a
// program, or a part of a gateway's config. Inspectors leave out what is of no interest even to diff, such as a timeout.
type Influence struct {
	// Source is the key of the config that leads to it, such as "args", "env_file" or "gateway_model".
	Source string
	// Name is what a policy's reviewed calls it. With no name, a review cannot let it pass.
	Name string
	// Gateway is set on a part of a gateway's config, in the spelling of pin.Gateway. A review of that URL lets pass
	// all of it that is not known to outrank the pin.
	Gateway string
	// Value is whatever decides its effect. Only diff reads it, and nothing shows it.
	Value   string
	Verdict Verdict
	// Host is where it sends data, in the spelling of pin.Host. A policy's hosts must allow it.
	Host string
	// Providers are the slugs to which it limits a gateway's calls, or the one provider that the gateway calls itself.
	Providers []string
	// DataPolicy is what a gateway's entry asks of them, in the words of a pin.
	DataPolicy string

	Place Place
	// Finding's Message names the thing and the reason, and its Help the way out; the policy adds its own ways out.
	// With a Code, it is reported also where no policy stops it. With none, its Message may be a note for the audit.
	Finding diag.Diagnostic
}

// Label names the influence in a list.
func (i *Influence) Label() string {
	if i.Name == "" {
		return i.Source
	}
	if i.Name == i.Gateway {
		return "the config of the gateway " + phrase.Quote(i.Gateway) + " (see [gateways] in pin-lsp.toml)"
	}
	return phrase.Quote(i.Name)
}

// IsReviewedIn reports whether a policy's reviewed lets the influence pass. The policy may be nil.
func (i *Influence) IsReviewedIn(p *policy.Policy) bool {
	switch {
	case p == nil:
		return false
	case i.Gateway == "" || i.Verdict == Outranks:
		return p.HasReviewed(i.Name)
	}
	// A review of a key in a gateway's config also covers the keys below it.
	for end, r := range i.Name {
		if r == '.' && i.Name != i.Gateway && p.HasReviewed(i.Name[:end]) {
			return true
		}
	}
	return p.HasReviewed(i.Name) || p.HasReviewed(i.Gateway)
}

// IsStoppedBy reports whether its verdict makes the influence a breach of a policy, which may be nil.
func (i *Influence) IsStoppedBy(p *policy.Policy) bool {
	if !p.FollowsData() || i.Verdict <= NotRead || i.IsReviewedIn(p) {
		return false
	}
	return i.Verdict != Unpinned || p.Pinned
}
