package diff

import (
	"cmp"
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/internal/fleet"
	"github.com/pin-lsp/pin-lsp/pincore/internal/phrase"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

// This file compares what surrounds the pins: flags, variables, settings, programs, hosts and gateways.

type influence = *fleet.Influence

// influenceKey is the same for an influence that has not changed.
type influenceKey struct {
	source, name, gateway, value, host string
	verdict                            fleet.Verdict
}

func keyOf(i influence) influenceKey {
	return influenceKey{i.Source, i.Name, i.Gateway, i.Value, i.Host, i.Verdict}
}

func nameOf(i influence) string { return i.Name }

func hostOf(i influence) string { return i.Host }

// isRisky reports whether an influence may take data past the pin.
func isRisky(i influence) bool { return i.Verdict >= fleet.NotUnderstood }

func matters(i influence) bool { return isRisky(i) || i.Host != "" }

// isEntry reports whether an influence says where an entry of a gateway sends its calls.
func isEntry(i influence) bool { return i.Gateway != "" && i.Host != "" }

func describeInfluence(harness string, i influence) Difference {
	d := Difference{Harness: harness, Key: strings.Trim(i.Source, "[]"), Status: Kept, At: i.Place.Location()}
	if name := cmp.Or(i.Name, i.Host); name != "" {
		d.New = name
	}
	return d
}

func reasonFor(i influence) string { return cmp.Or(i.Finding.Message, "it may take data past the pin") }

// judgeNewInfluences judges those of a new harness. What the team has reviewed passes, and so does what other
// harnesses had to put up with at the same gateway.
func (c *comparison) judgeNewInfluences(h *harness) []Difference {
	var differences []Difference
	for _, i := range distinct(h.influences, keyOf) {
		d := describeInfluence(h.name, i)
		d.Status = Added
		isFamiliar := i.Gateway != "" && i.Verdict == fleet.NotUnderstood && c.oldInfluences[keyOf(i)]
		switch {
		case isRisky(i) && !i.IsReviewedIn(h.fleet.Policy) && !isFamiliar:
			differences = append(differences, d.with(Weaker, reasonFor(i)))
		case i.Host != "" && i.Gateway == "" && !c.oldHosts[i.Host]:
			differences = append(differences, d.with(Weaker, "data now goes to "+i.Host))
		}
	}
	return differences
}

// compareInfluences takes a test of whether the data went to a host before.
func (c *comparison) compareInfluences(old, current *harness, reached func(host string) bool) []Difference {
	before, after := distinct(old.influences, keyOf), distinct(current.influences, keyOf)
	// With no pin, only the programs are looked at, and the model's calls may go anywhere.
	if old.isUnpinned() != current.isUnpinned() {
		isProgram := func(i influence) bool {
			return i.Verdict == fleet.Unpinned || slices.Contains([]string{"pre_run", "post_run", "health_cmd"}, i.Source)
		}
		before, after = only(before, isProgram), only(after, isProgram)
	}
	// had is what every machine that gets it now surely had.
	had := before
	if !c.isExplained && hasOtherBranches(old, current) {
		had = only(before, func(i influence) bool { return !matters(i) })
	}
	come, entries := without(after, had, keyOf), only(before, isEntry)
	keys, names, hosts := setOf(before, keyOf), setOf(before, nameOf), setOf(had, hostOf)
	var differences []Difference
	for _, i := range come {
		d := describeInfluence(current.name, i)
		// A gateway's URL is the name of its config if that was not read.
		wasUnread := i.Gateway != "" && names[i.Gateway] && i.Name != i.Gateway
		switch reason := widening(entries, i); {
		case wasUnread:
		case c.wasReviewed(i) && !names[i.Name]:
			differences = append(differences, d.with(Changed, "the policy has it as reviewed"))
		case isRisky(i):
			differences = append(differences, d.with(Weaker, reasonFor(i)))
		case i.Host != "" && !hosts[i.Host] && !reached(i.Host):
			differences = append(differences, d.with(Weaker, "data now goes to "+i.Host))
		case reason != "":
			differences = append(differences, d.with(Weaker, reason))
		case i.Gateway != "" && !keys[keyOf(i)]:
			differences = append(differences, d.with(Changed, "the gateway's entry has changed"))
		}
	}
	subject := func(i influence) [2]string { return [2]string{i.Source, i.Name} }
	for _, i := range without(without(before, after, keyOf), come, subject) {
		if isRisky(i) || i.Host != "" && !isEntry(i) {
			d := describeInfluence(current.name, i)
			d.Old, d.New, d.InOld = d.New, nil, true
			differences = append(differences, d.with(Stronger, "it can no longer send data elsewhere"))
		}
	}
	return distinct(differences, func(d Difference) [2]string { return [2]string{d.Key, d.Reason} })
}

// wasReviewed reports whether the team had checked a client's flag, variable or setting before it came.
func (c *comparison) wasReviewed(i influence) bool {
	return i.Verdict == fleet.NotUnderstood && i.Gateway == "" && c.Before != nil && i.IsReviewedIn(c.Before.Policy)
}

// hasOtherBranches reports whether a template may give an influence to other machines than before.
func hasOtherBranches(old, current *harness) bool {
	differs := func(before, after []choice) bool {
		isSettled := len(before) == 1 && len(after) == 1 && before[0].basis == after[0].basis
		return !isSettled && before != nil && without(after, before, identityOf) != nil
	}
	ofHarness := func(key string) bool { return differs(old.choices(key), current.choices(key)) }
	ofPin := func(key string) bool { return differs(old.pinChoices(key), current.pinChoices(key)) }
	return slices.ContainsFunc(current.influences, matters) && (slices.ContainsFunc(current.keysOfInterest(), ofHarness) ||
		slices.ContainsFunc([]string{"route", "model", "gateway_url", "gateway_model"}, ofPin))
}

// widening says how an influence lets data reach more providers than a gateway's old entries did, or is "".
func widening(entries []influence, i influence) string {
	if !isEntry(i) || entries == nil {
		return ""
	}
	strictness := func(entry influence) int { return pin.Strictness("data_policy", entry.DataPolicy) }
	allowsAny := func(entry influence) bool { return entry.Providers == nil && entry.Host == pin.OpenRouterHost }
	added := only(i.Providers, func(slug string) bool {
		return !slices.ContainsFunc(entries, func(entry influence) bool { return pin.Covers(entry.Providers, slug) })
	})
	switch {
	case !slices.ContainsFunc(entries, func(entry influence) bool { return strictness(entry) <= strictness(i) }):
		return "the gateway's entry asks for a less strict data policy"
	case slices.ContainsFunc(entries, allowsAny):
		return ""
	case added != nil:
		return "the gateway's entry now allows " + phrase.And(added)
	case allowsAny(i):
		return "the gateway's entry now allows any provider"
	}
	return ""
}
