package compliance

import (
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/fleet"
	"github.com/pin-lsp/pin-lsp/pincore/internal/phrase"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
)

// The rules here judge what surrounds a pin. The inspectors have said what each thing is.

func checkInfluences(j *judge) {
	for i := range j.form.Influences {
		j.checkInfluence(&j.form.Influences[i])
	}
}

func (j *judge) checkInfluence(influence *fleet.Influence) {
	switch {
	case !j.FollowsData() || influence.IsReviewedIn(j.Policy):
	case influence.IsStoppedBy(j.Policy):
		j.reportStopped(influence)
	case influence.Host != "" && !j.AllowsHost(influence.Host):
		j.reportHost(influence)
	case influence.Verdict != fleet.Harmless:
		j.notAssessed.Add(influence)
		if text := influence.Finding.Message; !slices.Contains(j.result.NotAssessed, text) {
			j.result.NotAssessed = append(j.result.NotAssessed, text)
		}
	}
}

func (j *judge) reportStopped(influence *fleet.Influence) {
	rule, d := "reviewed", influence.Finding
	d.Code, d.Severity = diag.PolicyUnverifiable, diag.Error
	switch influence.Verdict {
	case fleet.Unpinned:
		rule, d.Code = "pinned", diag.PolicyUnpinned
		d.Message += ", and the policy requires a pin for every model"
	case fleet.Outranks:
		d.Message += "; the policy requires that the pin holds"
	default:
		d.Message += "; the policy stops what it cannot see through"
	}
	d.Help = j.waysOut(influence, d.Help)
	j.report(rule, influence.Place, d)
}

func (j *judge) reportHost(influence *fleet.Influence) {
	host := phrase.Quote(influence.Host)
	j.report("hosts", influence.Place, diag.Diagnostic{
		Code:    diag.PolicyHost,
		Message: influence.Label() + " sends data to " + host + ", which the policy does not allow",
		Help:    "use an allowed host, or add " + host + " to the policy's hosts",
		Related: influence.Finding.Related,
	})
}

func (j *judge) waysOut(influence *fleet.Influence, own string) string {
	var ways []string
	if own != "" {
		ways = append(ways, own)
	}
	if influence.Name != "" {
		ways = append(ways, "check it yourself and add "+phrase.Quote(influence.Name)+" to the policy's reviewed")
	} else if j.form != nil && j.form.Schema() == schema.Harness {
		ways = append(ways, "exempt the harness")
	}
	return strings.Join(ways, ", or ")
}
