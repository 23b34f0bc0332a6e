package rules

import (
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

// pinLimits are the rules on a pin that are not relations, each with the keys that it limits.
// The passes report them, and Admits asks them about a value that is not written yet.
var pinLimits = []struct {
	keys     []string
	isBroken func(pinTable *config.Table) bool
}{
	{[]string{"harness", "route"}, lacksRoute},
	{[]string{"attest"}, lacksEvidenceForAttest},
	{[]string{"transcripts"}, lacksAnyEvidence},
	{[]string{"allow_fallbacks"}, allowsFallbacks},
}

// listedValue is a field's text if that is one of its key's values, and else "". It also reads a field
// that is invalid only because of another key.
func listedValue(field *config.Field) string {
	if field == nil || field.State == config.Uncertain || !field.IsListed {
		return ""
	}
	return field.Text()
}

// ClientOf is a harness's client. What is not known is empty.
func ClientOf(harness *config.Table) pin.Client {
	return pin.Client{Kind: listedValue(harness.Field("harness")), Transcripts: listedValue(harness.Field("transcripts"))}
}

// routeOf is a pin's route, or "" if that is not known.
func routeOf(pinTable *config.Table) string { return listedValue(pinTable.Field("route")) }

// lacksRoute reports whether a pin's client surely does not offer its route.
func lacksRoute(pinTable *config.Table) bool {
	client, route := ClientOf(pinTable.Owner), routeOf(pinTable)
	return client.Kind != "" && route != "" && !client.Offers(route)
}

// hasLessEvidence reports whether the client is known to show less than wanted on the pin's route.
func hasLessEvidence(pinTable *config.Table, wanted pin.Evidence) bool {
	client, route := ClientOf(pinTable.Owner), routeOf(pinTable)
	return client.Witness() != "" && route != "" && client.Evidence(route) < wanted
}

func lacksAnyEvidence(pinTable *config.Table) bool { return hasLessEvidence(pinTable, pin.ModelOnly) }

func lacksEvidenceForAttest(pinTable *config.Table) bool {
	attest := pinTable.Field("attest")
	isFull := attest == nil || attest.State == config.Unset || pinTable.Text("attest") == pin.AttestFull
	return isFull && hasLessEvidence(pinTable, pin.ModelAndProvider)
}

func allowsFallbacks(pinTable *config.Table) bool {
	field := pinTable.Valid("allow_fallbacks")
	return field != nil && isSet(field)
}
