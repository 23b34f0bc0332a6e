package rules

import (
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/grammar"
	"github.com/pin-lsp/pin-lsp/pincore/internal/phrase"
)

// checkFiring warns of a schedule that loads, but does not fire when it seems to.
func checkFiring(c *checker, harness *config.Table, field *config.Field) {
	surprises, known := c.surprises[field.Text()]
	if !known {
		surprises = grammar.ScheduleSurprises(field.Text())
		c.surprises[field.Text()] = surprises
	}
	for _, surprise := range surprises {
		d := grammarFault(harness, field, field.Node, surprise.Error)
		d.Code, d.Message = surpriseCodes[surprise.Kind], surprise.Reason
		reportField(harness, field, d)
	}
}

var surpriseCodes = [...]diag.Code{
	grammar.NeverFires:       diag.NeverFires,
	grammar.FiresEveryMinute: diag.ScheduleEveryMinute,
	grammar.UnevenStep:       diag.ScheduleStep,
	grammar.DayOrWeekday:     diag.ScheduleDayOrWeekday,
}

// choiceFixes offers each reading of a text. None is preferred, since they differ in meaning.
func choiceFixes(fault *grammar.Error, at diag.Range) []diag.Fix {
	var offered []diag.Fix
	for _, choice := range fault.Choices {
		title := "Change to " + phrase.Quote(choice.Text) + " (" + choice.Meaning + ")"
		// Tabs between the fields would need escapes.
		edit := diag.Edit{Range: at, Text: strings.Join(strings.Fields(choice.Text), " ")}
		offered = append(offered, fix(title, diag.Optional, edit))
	}
	return offered
}
