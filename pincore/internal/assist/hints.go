package assist

import (
	"time"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/editor"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/grammar"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
)

// Hints lists the labels within a range: a pin's summary after its harness's header, and a
// schedule's next firing after the schedule.
func Hints(file *config.File, within diag.Range) []editor.Hint {
	var hints []editor.Hint
	firings := map[string]string{}
	for harness := range file.TablesAndVariants() {
		if harness.Schema != schema.Harness {
			continue
		}
		at := harness.Anchor().End
		has := func(key string) bool {
			return harness.Pin.Field(key).Text() != "" || harness.Pin.Field(key).IsTemplated()
		}
		if within.Contains(at) && has("route") && has("model") && harness.VariantOf == nil {
			hints = append(hints, editor.Hint{Offset: at, Label: string(summary(harness.Pin))})
		}
		field := harness.Valid("schedule")
		if field == nil || !within.Contains(field.Node.Range.End) {
			continue
		}
		label, known := firings[field.Text()]
		if !known {
			label = nextFiring(field.Text(), file.Config.Now)
			firings[field.Text()] = label
		}
		if label != "" {
			hints = append(hints, editor.Hint{Offset: field.Node.Range.End, Label: label})
		}
	}
	return onceEach(hints, func(hint editor.Hint) int { return hint.Offset })
}

// nextFiring is "" where it cannot be known, as for an interval, which depends on when the daemon started.
func nextFiring(text string, now time.Time) string {
	schedule, fault := grammar.ParseSchedule(text)
	if fault != nil || schedule.IsInterval || now.IsZero() {
		return ""
	}
	next, fires := schedule.Next(now)
	if !fires {
		return ""
	}
	return "next: " + next.Format(dayAndTime+withZone)
}
