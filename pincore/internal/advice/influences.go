package advice

import "github.com/pin-lsp/pin-lsp/pincore/internal/fleet"

// checkInfluences reports what the inspectors found, unless the policy stops it or has reviewed it.
func (a *adviser) checkInfluences() {
	var notUnderstood fleet.InfluenceList
	isListed := map[[2]string]bool{}
	for terms, form := range a.Forms() {
		for i := range form.Influences {
			switch influence := &form.Influences[i]; {
			case influence.IsStoppedBy(terms.Policy), influence.IsReviewedIn(a.Policy):
			case influence.Finding.Code != "":
				a.Add(influence.Place, influence.Finding)
			case influence.Verdict == fleet.NotUnderstood && form.Pin().Exists():
				if key := [2]string{influence.Source, influence.Name}; !isListed[key] {
					isListed[key] = true
					notUnderstood.Add(influence)
				}
			}
		}
	}
	a.SkipList("These may bear on a pin, but are not understood, and were skipped: ", notUnderstood, ".")
}
