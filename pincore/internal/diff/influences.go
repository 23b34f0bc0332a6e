package diff

import (
	"cmp"
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/internal/fleet"
	"github.com/pin-lsp/pin-lsp/pincore/internal/phrase"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

// This file compares what surrounds the pins: flags, variables, settings, programs, hosts and gateways.

// influence is one of the fleet's, with what decides which machines have it.
type influence struct {
	*fleet.Influence
	basis string
}

// influenceKey is the same for an influence that has not changed.
type influenceKey struct {
	source, name, gateway, value, host, basis string
	verdict                                   fleet.Verdict
}

func (i influence) key() influenceKey {
	return influenceKey{i.Source, i.Name, i.Gateway, i.Value, i.Host, i.basis, i.Verdict}
}

func (i influence) keyOnAnyMachine() influenceKey { return influence{Influence: i.Influence}.key() }

// isRisky reports whether the influence may take data past the pin.
func (i influence) isRisky() bool { return i.Verdict >= fleet.NotUnderstood }

func (i influence) matters() bool { return i.isRisky() || i.Host != "" }

// isUnreadGateway reports whether the influence stands for all of a gateway's config.
func (i influence) isUnreadGateway() bool { return i.Gateway != "" && i.Name == i.Gateway }

// influencesOf lists those of a table's forms. Each rests on the keys of the table that are not the same everywhere.
func influencesOf(f *fleet.Fleet, table fleet.Table, forms []fleet.Form) []influence {
	var found []influence
	for i := range forms {
		for j := range forms[i].Influences {
			found = append(found, influence{Influence: &forms[i].Influences[j]})
		}
	}
	if !slices.ContainsFunc(found, influence.matters) {
		return found
	}
	basis := f.Condition(table) + unsettledKeys(f, table, keysOfInterest(table, found))
	if pinned := table.Pin(); pinned.Exists() {
		basis += unsettledKeys(f, pinned, []string{"route", "model", "gateway_url", "gateway_model"})
	}
	basis = fleet.Digest(basis)
	for i := range found {
		found[i].basis = basis
	}
	return distinct(found, influence.key)
}

// keysOfInterest lists the keys of a harness or a service that decide where its data goes.
func keysOfInterest(table fleet.Table, influences []influence) []string {
	if table.Schema() != schema.Harness {
		return serviceKeys[table.Schema()]
	}
	keys := append([]string{schema.Pin.Name}, fleet.ClientKeys...)
	for _, i := range influences {
		if i.matters() && schema.Harness.Key(i.Source) != nil && !slices.Contains(keys, i.Source) {
			keys = append(keys, i.Source)
		}
	}
	return keys
}

var serviceKeys = map[*schema.Table][]string{schema.ModelAPI: {"base_url"}, schema.Notify: {"command"}}

func unsettledKeys(f *fleet.Fleet, table fleet.Table, keys []string) string {
	var bases strings.Builder
	for _, key := range keys {
		if table.Get(key).IsSettled() {
			continue
		}
		for _, c := range choicesOf(f, []fleet.Table{table}, key) {
			bases.WriteString(key + c.basis + c.text)
		}
	}
	return bases.String()
}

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
	for _, i := range distinct(h.influences, influence.keyOnAnyMachine) {
		d := describeInfluence(h.name, i)
		d.Status = Added
		isFamiliar := i.Gateway != "" && i.Verdict == fleet.NotUnderstood && c.oldReach().has[i.keyOnAnyMachine()]
		switch {
		case i.isRisky() && !i.IsReviewedIn(h.fleet.Policy) && !isFamiliar:
			differences = append(differences, d.with(Weaker, reasonFor(i)))
		case i.Host != "" && i.Gateway == "" && !c.reachedBefore(i.Host):
			differences = append(differences, d.with(Weaker, "data now goes to "+i.Host))
		}
	}
	return differences
}

// reachedBefore reports whether the old state sent any data to a host, or had it as a gateway.
func (c *comparison) reachedBefore(host string) bool { return c.oldReach().anywhere[host] }

// reachOfAll is where all the harnesses of the old state let data go.
func (c *comparison) reachOfAll() reach {
	var all []influence
	for _, old := range c.old {
		all = append(all, old.influences...)
	}
	return newReach(all)
}

// wasReviewed reports whether the team had checked a client's flag, variable or setting before it came.
func (c *comparison) wasReviewed(i influence) bool {
	return i.Verdict == fleet.NotUnderstood && i.Gateway == "" && c.Before != nil && i.IsReviewedIn(c.Before.Policy)
}

func (c *comparison) compareInfluences(old, current *harness) []Difference {
	before, after := old.influences, current.influences
	// With no pin, only the programs are looked at, and the model's calls may go anywhere.
	if old.isUnpinned() != current.isUnpinned() {
		isAboutPin := func(i influence) bool {
			return i.Verdict != fleet.Unpinned && !slices.Contains([]string{"pre_run", "post_run", "health_cmd"}, i.Source)
		}
		before = slices.DeleteFunc(slices.Clone(before), isAboutPin)
		after = slices.DeleteFunc(slices.Clone(after), isAboutPin)
	}
	return c.compareInfluenceLists(current.name, before, after, old.surelyReaches)
}

// compareInfluenceLists takes a test of whether the data went to a host before.
func (c *comparison) compareInfluenceLists(name string, old, current []influence, reached func(string) bool) []Difference {
	key := influence.key
	if c.isExplained {
		key = influence.keyOnAnyMachine
	}
	old, current = distinct(old, key), distinct(current, key)
	come := distinct(without(current, old, key), influence.keyOnAnyMachine)
	gone := distinct(without(old, current, key), influence.keyOnAnyMachine)
	earlier := newReach(old)
	var differences []Difference
	for _, i := range come {
		d := describeInfluence(name, i)
		switch reason := earlier.wideningBy(i); {
		case earlier.unread[i.Gateway] && !i.isUnreadGateway():
		case c.wasReviewed(i) && !earlier.names[i.Name]:
			differences = append(differences, d.with(Changed, "the policy has it as reviewed"))
		case i.isRisky():
			differences = append(differences, d.with(Weaker, reasonFor(i)))
		case i.Host != "" && !earlier.hosts[i.Host+i.basis] && !reached(i.Host):
			differences = append(differences, d.with(Weaker, "data now goes to "+i.Host))
		case reason != "":
			differences = append(differences, d.with(Weaker, reason))
		case i.Gateway != "" && !earlier.has[i.keyOnAnyMachine()]:
			differences = append(differences, d.with(Changed, "the gateway's entry has changed"))
		}
	}
	subject := func(i influence) [2]string { return [2]string{i.Source, i.Name} }
	for _, i := range without(gone, come, subject) {
		if i.isRisky() || i.Host != "" && i.Gateway == "" {
			d := describeInfluence(name, i)
			d.Old, d.New, d.InOld = d.New, nil, true
			differences = append(differences, d.with(Stronger, "it can no longer send data elsewhere"))
		}
	}
	return distinct(differences, func(d Difference) [2]any { return [2]any{d.Key, d.Reason} })
}

// reach is where some influences let data go.
type reach struct {
	has map[influenceKey]bool
	// hosts has each host, followed by its basis. unread has the gateways whose config was not seen.
	hosts, unread map[string]bool
	// names has those of the influences, and anywhere the hosts and gateways that any machine reaches.
	names, anywhere map[string]bool
	// The rest is about the gateways' entries. With allowsAny, some entry does not limit the providers.
	providers       map[string]bool
	allowsAny       bool
	hasEntries      bool
	leastDataPolicy int
}

func newReach(influences []influence) reach {
	r := reach{
		has: map[influenceKey]bool{}, hosts: map[string]bool{}, unread: map[string]bool{}, providers: map[string]bool{},
		names: map[string]bool{}, anywhere: map[string]bool{},
	}
	for _, i := range influences {
		r.has[i.keyOnAnyMachine()], r.hosts[i.Host+i.basis] = true, true
		r.names[i.Name], r.anywhere[i.Host], r.anywhere[pin.Host(i.Gateway)] = true, true, true
		if i.isUnreadGateway() {
			r.unread[i.Gateway] = true
		}
		if !i.isEntry() {
			continue
		}
		if rank := pin.Strictness("data_policy", i.DataPolicy); !r.hasEntries || rank < r.leastDataPolicy {
			r.leastDataPolicy = rank
		}
		r.hasEntries, r.allowsAny = true, r.allowsAny || i.Providers == nil && i.Host == routeHosts[pin.OpenRouter]
		for _, slug := range i.Providers {
			r.providers[slug] = true
		}
	}
	return r
}

// isEntry reports whether the influence says where an entry of a gateway sends its calls.
func (i influence) isEntry() bool { return i.Gateway != "" && i.Host != "" }

// wideningBy says how an entry of a gateway lets data reach more providers, or is "".
func (r reach) wideningBy(i influence) string {
	added := slices.DeleteFunc(slices.Clone(i.Providers), func(slug string) bool {
		return r.providers[slug] || r.providers[pin.BaseSlug(slug)]
	})
	switch {
	case !i.isEntry() || !r.hasEntries:
		return ""
	case pin.Strictness("data_policy", i.DataPolicy) < r.leastDataPolicy:
		return "the gateway's entry asks for a less strict data policy"
	case r.allowsAny:
		return ""
	case len(added) > 0:
		return "the gateway's entry now allows " + phrase.And(added)
	case i.Providers == nil && i.Host == routeHosts[pin.OpenRouter]:
		return "the gateway's entry now allows any provider"
	}
	return ""
}
