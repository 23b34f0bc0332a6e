package compliance

import (
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/catalog"
	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/fleet"
	"github.com/pin-lsp/pin-lsp/pincore/internal/phrase"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

func checkProviders(j *judge, pinned fleet.Table) {
	if !j.Limits("providers") {
		return
	}
	if route, mayUse := j.mayUse(pinned, pin.Anthropic); mayUse && !j.Allows("providers", pin.Anthropic) {
		j.report("providers", route.Place(), diag.Diagnostic{
			Code:    diag.PolicyProvider,
			Message: "on this route Anthropic serves the model, and the policy's providers do not list anthropic",
			Help:    j.wayOut(),
		})
	}
	providers := pinned.Get("providers")
	if j.mustBeKnown("providers", diag.PolicyProvider, pinned, providers) && j.mayLeaveProviderOpen(pinned) {
		j.report("providers", pinned.Place(), diag.Diagnostic{
			Code:    diag.PolicyProvider,
			Message: "this pin leaves the provider to the gateway, so it " + cannotBeShown,
			Help:    "add providers; " + allowedList(j.Providers),
		})
	}
	for list := range providers.Known() {
		j.checkListedProviders(pinned, list)
	}
}

func (j *judge) checkListedProviders(pinned fleet.Table, list fleet.Item) {
	keepsOne := false
	for entry := range list.Entries() {
		keepsOne = keepsOne || j.Allows("providers", entry.Text)
	}
	for entry := range list.Entries() {
		slug := entry.Text
		// A malformed slug has an error of its own.
		if entry.Unknown || j.Allows("providers", slug) || !pin.ValidSlug(slug) {
			continue
		}
		d := diag.Diagnostic{
			Code:    diag.PolicyProvider,
			Message: "the policy does not allow the provider " + phrase.Quote(slug), Help: allowedList(j.Providers),
		}
		isOtherProvider := func(allowed string) bool { return !strings.HasPrefix(allowed, slug+"/") }
		if variants := choicesAmong(j.Providers, isOtherProvider); variants != nil {
			d.Message = "the policy allows only some endpoints of " + phrase.Quote(slug) + ", and this slug covers them all"
			d.Fixes = replacements(entry, variants[:1])
		} else {
			d.Fixes = replacements(entry, j.otherProviders(pinned, list))
		}
		if keepsOne {
			d.Fixes = slices.Insert(d.Fixes, 0, removal(entry))
		}
		j.report("providers", entry.Place(), d)
	}
}

// otherProviders lists those of the policy that the list lacks, unless the catalog knows them not to work for the pin.
func (j *judge) otherProviders(pinned fleet.Table, list fleet.Item) []string {
	model, isKnown := pinned.CatalogModel()
	needs := pinned.Needs()
	return choicesAmong(j.Providers, func(slug string) bool {
		_, isListed := list.Find(slug)
		return isListed || isKnown && model.Problem(slug, needs) != catalog.NoProblem
	})
}
