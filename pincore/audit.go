package pincore

import (
	"slices"

	"github.com/pin-lsp/pin-lsp/pincore/internal/audit"
	"github.com/pin-lsp/pin-lsp/pincore/internal/mask"
)

// AuditRecord says where data can go, on what terms and at what price, who is exempt, what was not looked at, and what
// would break. Its JSON form is that of "pin-lsp audit".
type AuditRecord = audit.Record

// AuditHarness is one harness of an [AuditRecord], with its state.
type AuditHarness = audit.Harness

// AuditOffer is the terms on which a destination serves one model.
type AuditOffer = audit.Offer

// AuditRisk is something that would break if a provider or a model went away.
type AuditRisk = audit.Risk

// Audit makes the record of a config, and of any others that have the same settings file.
func Audit(first *Config, others ...*Config) AuditRecord {
	configs := slices.Concat([]*Config{first}, others)
	checked := make([]audit.Checked, len(configs))
	maskers := make([]*mask.Masker, len(configs))
	for i, c := range configs {
		checked[i], maskers[i] = audit.Checked{Fleet: c.fleet, Compliance: c.compliance}, c.masker
	}
	record := mask.ValueOfAll(maskers, audit.Of(checked))
	record.Passes = !slices.ContainsFunc(configs, func(c *Config) bool { return !c.Passes() })
	return record
}
