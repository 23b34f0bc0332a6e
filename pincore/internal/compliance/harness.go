package compliance

import (
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/phrase"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
	"github.com/pin-lsp/pin-lsp/pincore/policy"
)

func checkPinned(j *judge) {
	harness, pinValue := j.form.Table, j.form.Get(schema.Pin.Name)
	kind := harness.Get("harness")
	switch {
	case !j.FollowsData() || !harness.MayRunModel():
	case !j.mustBeKnown("pinned", diag.PolicyUnpinned, harness, pinValue):
	case !j.Pinned || !pinValue.Absent || kind.IsAbsent():
	case j.mustBeKnown("pinned", diag.PolicyUnpinned, harness, kind):
		d := diag.Diagnostic{
			Code:    diag.PolicyUnpinned,
			Message: harness.Title() + " runs a model without a pin, and the policy requires one",
			Help:    j.wayToPin(),
		}
		if !pinValue.IsAbsent() {
			d.Message = harness.Title() + " has its pin only in some cases, and the policy requires one in all"
			d.Help = "give it a pin in every branch, or exempt the harness"
		}
		j.report("pinned", harness.Place(), d)
	}
}

func (j *judge) wayToPin() string {
	if model, isSet := j.form.Get("model").Sure(); isSet && model.IsPackaged() {
		return "its package sets model, which rules out a pin; use another package, or exempt the harness"
	}
	client := j.form.Client()
	if client.Witness() == "" {
		client.Transcripts = pin.AgentsWith(pin.ModelAndProvider, pin.OpenRouter)[0]
	}
	if routes := j.RoutesFor(client); len(routes) > 0 {
		return "add a model_pin on " + phrase.Or(routes) + ", or exempt the harness"
	}
	return j.wayOut()
}

// wayOut is the help where changing the value at fault is not enough: another route, or another client.
func (j *judge) wayOut() string {
	client := j.form.Client()
	if routes := j.RoutesFor(client); len(routes) > 0 {
		return "use the " + phrase.Or(routes) + " route, on which " + client.Kind + " can comply"
	}
	var ways []string
	for _, route := range pin.Routes {
		agents := slices.DeleteFunc(pin.AgentsWith(pin.ModelOnly, route), func(agent string) bool {
			return !slices.Contains(j.RoutesFor(pin.Client{Kind: agent}), route)
		})
		if len(agents) > 0 {
			ways = append(ways, phrase.Or(agents)+" on "+route)
		}
	}
	if ways == nil {
		return "no client can comply with this policy on any route, so change the policy"
	}
	way := "use " + strings.Join(ways, ", or ") + ", or exempt the harness"
	if client.Kind == "" {
		return way
	}
	return client.Kind + " can never comply with this policy; " + way
}

func checkRequired(j *judge) {
	harness := j.form.Table
	for _, name := range j.Required {
		switch value := harness.Get(name); {
		case value.Reported:
			j.result.State = policy.Unknown
		case !value.Absent || !harness.Admits(name, ""):
		case j.mustBeKnown("required", diag.PolicyRequired, harness, value):
			d := diag.Diagnostic{
				Code:    diag.PolicyRequired,
				Message: harness.Title() + " does not set " + name + ", and the policy requires that",
				Help:    "add " + name + ", or exempt the harness",
				Fixes:   j.addRequired(schema.Harness.Key(name)),
			}
			if !value.IsAbsent() {
				d.Message = harness.Title() + " sets " + name + " only in some cases, and the policy requires it in all"
				d.Help, d.Fixes = "set it in every branch, or exempt the harness", nil
			}
			j.report("required", harness.Place(), d)
		}
	}
}

// addRequired writes out a key's default, which changes nothing. With none, it adds an example to fill in.
func (j *judge) addRequired(key *schema.Key) []diag.Fix {
	if literal := key.DefaultLiteral(); literal != "" {
		title := "Set " + key.Name + " = " + literal + ", its default"
		return []diag.Fix{{Title: title, Confidence: diag.Preferred, Edits: j.form.Set(key.Name, literal)}}
	}
	if key.Example != "" {
		return []diag.Fix{{Title: "Add " + key.Name + ", to fill in", Edits: j.form.Set(key.Name, key.Example)}}
	}
	return nil
}
