package pincore

import (
	"slices"

	"github.com/pin-lsp/pin-lsp/pincore/internal/audit"
	"github.com/pin-lsp/pin-lsp/pincore/internal/mask"
)

// AuditRecord says where data can go, on what terms and at what price, who is exempt, what was not looked at, and what
// would break. Its JSON form is that of "pin-lsp audit".
type AuditRecord = audit.Record

// These are parts of an [AuditRecord].
type (
	AuditHarness = audit.Harness
	AuditOffer   = audit.Offer
	AuditRisk    = audit.Risk
)

// Audit makes the record of a config, and of any others that have the same settings file.
func Audit(first *Config, others ...*Config) AuditRecord {
	configs := slices.Concat([]*Config{first}, others)
	checked := make([]audit.Checked, len(configs))
	for i, c := range configs {
		checked[i] = audit.Checked{Fleet: c.fleet, Compliance: c.compliance}
	}
	record := audit.Of(checked)
	record.Passes = true
	for _, c := range configs {
		record = mask.Value(c.masker, record)
		record.Passes = record.Passes && c.Passes()
	}
	return record
}
