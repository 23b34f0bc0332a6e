package gateways

import (
	"slices"
	"strconv"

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
	left := 0
	for _, concerns := range lists {
		for i, concern := range concerns {
			if len(r.concerns) == maxFindings {
				left += len(concerns) - i
				break
			}
			isSame := func(other fleet.Influence) bool { return other.Name == concern.Name && other.Value == concern.Content }
			if !slices.ContainsFunc(r.concerns, isSame) {
				r.concerns = append(r.concerns, r.influenceOf(concern))
			}
		}
	}
	if left > 0 {
		r.concerns = append(r.concerns, tooMany(left))
	}
	return r
}

func tooMany(left int) fleet.Influence {
	return fleet.Influence{
		Value: strconv.Itoa(left), Verdict: fleet.NotUnderstood,
		Finding: diag.Diagnostic{
			Message: "the gateway's config has more that bears on this alias than can be listed",
			Help:    "remove some of its keys or entries",
		},
	}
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
