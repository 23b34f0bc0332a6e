package audit

import (
	"time"

	"github.com/pin-lsp/pin-lsp/pincore/catalog"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

// riskDays is how far ahead the end of a model is a risk.
const riskDays = 90

type riskKey struct{ kind, model, provider, ends string }

func (b *builder) addRisks(harness string, c call) {
	var working []string
	for _, slug := range c.providers {
		isFirstParty := c.route == pin.Anthropic
		if isFirstParty || c.known == nil || b.catalog.Offer(c.known, slug, c.needs).Problem == catalog.NoProblem {
			addNew(&working, pin.BaseSlug(slug))
		}
	}
	switch {
	case len(working) == 1:
		b.addRisk(harness, riskKey{kind: OneProvider, model: c.model, provider: working[0]})
	case working == nil && c.providers != nil:
		b.addRisk(harness, riskKey{kind: NoProvider, model: c.model})
	}
	if lastDay := b.catalog.LastDay(c.route, c.model); catalog.Ended(lastDay, b.Created.AddDate(0, 0, riskDays)) {
		b.addRisk(harness, riskKey{kind: ModelEnds, model: c.model, ends: lastDay.Format(time.DateOnly)})
	}
}

func (b *builder) addRisk(harness string, key riskKey) {
	if b.risks[key] == nil {
		b.risks[key] = &Risk{Kind: key.kind, Model: key.model, Provider: key.provider, Ends: key.ends}
		b.Risks = append(b.Risks, b.risks[key])
	}
	addName(&b.risks[key].Harnesses, harness)
}
