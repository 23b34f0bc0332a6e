package rules

import (
	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// ordering says that one key may not exceed another.
type ordering struct {
	kind         *schema.Table
	lower, upper string
	// onlyIfWritten leaves a key's default out of the comparison.
	onlyIfWritten bool
}

var orderings = []ordering{
	{schema.Harness, "quota_backoff", "quota_backoff_max", false},
	{schema.Telemetry, "batch_size", "queue_size", false},
	{schema.Telemetry, "batch_interval", "idle_flush", false},
	{schema.Skills, "retire_grace_days", "retire_window_days", true},
}

func checkOrderings(_ *checker, table *config.Table) {
	for i := range orderings {
		if o := &orderings[i]; o.kind == table.Schema {
			o.check(table)
		}
	}
}

func (o *ordering) check(table *config.Table) {
	lower, upper := table.Field(o.lower), table.Field(o.upper)
	if lower == nil && upper == nil || o.onlyIfWritten && (lower == nil || upper == nil) {
		return
	}
	low, lowText, lowKnown := effective(table, o.lower)
	high, highText, highKnown := effective(table, o.upper)
	if !lowKnown || !highKnown || low <= high {
		return
	}
	written, other := lower, o.upper
	if lower == nil {
		written, other = upper, o.lower
	}
	literal := table.File.Tree.Slice(written.Node.Range)
	reportInvalid(table, written, diag.Diagnostic{
		Code: diag.KeyConflict, Range: written.Node.Range,
		Message: o.lower + " (" + lowText + ") may not exceed " + o.upper + " (" + highText + ")",
		Help:    "lower " + o.lower + ", or raise " + o.upper,
		Fixes:   fixes(fix("Set "+other+" = "+syntax.Clip(literal)+" too", diag.Optional, table.Set(other, literal)...)),
	})
}

// effective is a key's quantity as written or by default, and how a message shows it.
func effective(table *config.Table, name string) (value float64, shown string, known bool) {
	field := table.Field(name)
	if field == nil {
		key := table.Schema.Key(name)
		value, _ = quantity(key.Type, key.Default)
		return value, key.Default + " by default", true
	}
	if field.State != config.Valid {
		return 0, "", false
	}
	value, _ = quantityOf(field)
	return value, syntax.Clip(field.Node.Text), true
}
