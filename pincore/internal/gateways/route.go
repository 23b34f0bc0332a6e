package gateways

import (
	"slices"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/fleet"
	"github.com/pin-lsp/pin-lsp/pincore/internal/litellm"
	"github.com/pin-lsp/pin-lsp/pincore/internal/phrase"
)

// maxFindings is how many keys, and how many facts of the entries, are listed for one alias.
const maxFindings = 20

// route is what a gateway does with an alias, whichever pin asks for it.
type route struct {
	litellm.Route
	config *litellm.Config
	// concerns have no Source, Gateway or Place yet.
	concerns []fleet.Influence
	// judged holds what its entries are found to be, by the demand that they were held against.
	judged map[string][]fleet.Influence
}

func resolve(c *litellm.Config, alias string) *route {
	r := &route{Route: c.Resolve(alias), config: c, judged: map[string][]fleet.Influence{}}
	lists := [][]litellm.Concern{r.Concerns, c.Concerns()}
	for _, d := range r.Deployments {
		lists = append(lists, d.Concerns)
	}
	for _, concerns := range lists {
		for _, concern := range concerns[:min(len(concerns), maxFindings+1)] {
			r.concerns = appendNew(r.concerns, r.influenceOf(concern))
		}
	}
	return r
}

// appendNew adds an influence that the list lacks. Past the limit, one that no review lets pass stands for the rest.
func appendNew(found []fleet.Influence, i fleet.Influence) []fleet.Influence {
	isSame := func(other fleet.Influence) bool {
		return other.Name == i.Name && other.Value == i.Value && other.Verdict == i.Verdict
	}
	switch {
	case len(found) > maxFindings || slices.ContainsFunc(found, isSame):
		return found
	case len(found) == maxFindings:
		i = fleet.Influence{Value: i.Value, Verdict: fleet.NotUnderstood, Finding: diag.Diagnostic{
			Message: "the gateway's config has more that bears on this alias than can be listed",
			Help:    "remove some of its keys or entries",
		}}
	}
	return append(found, i)
}

func (r *route) influenceOf(concern litellm.Concern) fleet.Influence {
	influence := notUnderstood(concern.Name, concern.At, concern.Reason, "remove it")
	influence.Value = concern.Content
	d := &influence.Finding
	switch {
	case concern.Effect == litellm.StopsGateway:
		influence.Verdict, d.Code = fleet.Outranks, diag.GatewayInvalid
		d.Message += ", so LiteLLM would not start"
		d.Help = "write it in that form"
	case r.IsUnsure:
	case concern.Effect == litellm.FallsBack:
		influence.Verdict, d.Code = fleet.Outranks, diag.GatewayFallback
		d.Help = "take the alias out of the gateway's fallbacks"
	case concern.Effect == litellm.Copies:
		influence.Verdict, d.Code = fleet.Outranks, diag.GatewayOtherModel
	}
	return influence
}

// notUnderstood is the influence of a key of the gateway's config, which is the subject of the reason.
func notUnderstood(name string, at diag.Location, reason, help string) fleet.Influence {
	return fleet.Influence{
		Name: name, Verdict: fleet.NotUnderstood,
		Finding: diag.Diagnostic{
			Message: "the gateway's " + phrase.Quote(name) + " " + reason, Help: help, Related: link(at, "it is set here"),
		},
	}
}
