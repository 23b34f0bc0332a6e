package advice

import (
	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/fleet"
	"github.com/pin-lsp/pin-lsp/pincore/internal/grammar"
	"github.com/pin-lsp/pin-lsp/pincore/internal/suggest"
)

var surpriseCodes = [...]diag.Code{
	grammar.NeverFires:       diag.NeverFires,
	grammar.FiresEveryMinute: diag.ScheduleEveryMinute,
	grammar.UnevenStep:       diag.ScheduleStep,
	grammar.DayOrWeekday:     diag.ScheduleDayOrWeekday,
}

// checkFiring warns of a schedule that loads, but does not fire when it seems to.
func checkFiring(a *adviser, _ fleet.Table, schedule fleet.Item) {
	surprises, known := a.surprises[schedule.Text]
	if !known {
		surprises = grammar.ScheduleSurprises(schedule.Text)
		a.surprises[schedule.Text] = surprises
	}
	for _, surprise := range surprises {
		part := schedule.Part(surprise.Start, surprise.End)
		d := diag.Diagnostic{
			Code: surpriseCodes[surprise.Kind], Message: surprise.Reason, Help: surprise.Help,
			Fixes: suggest.ForFault(surprise.Error, part.Range),
		}
		if length := surprise.End - surprise.Start; length == 0 || length == len(schedule.Text) {
			part = schedule.Place()
		}
		a.Add(part, d)
	}
}
