package advice

import (
	"github.com/pin-lsp/pin-lsp/pincore/internal/fleet"
	"github.com/pin-lsp/pin-lsp/pincore/internal/phrase"
)

// checkInfluences reports what the inspectors found, unless the policy stops it or has reviewed it.
func (a *adviser) checkInfluences() {
	var notUnderstood phrase.Names
	for terms, form := range a.Forms() {
		for i := range form.Influences {
			switch influence := &form.Influences[i]; {
			case influence.IsStoppedBy(terms.Policy), influence.IsReviewedIn(a.Policy):
			case influence.Finding.Code != "":
				a.Add(influence.Place, influence.Finding)
			case influence.Verdict == fleet.NotUnderstood && form.Pin().Exists():
				notUnderstood.Add(influence.Label())
			}
		}
	}
	if len(notUnderstood) > 0 {
		a.Skip("These may bear on a pin, but are not understood, and were skipped: " + phrase.And(notUnderstood) + ".")
	}
}
