package rules

import (
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/grammar"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

// argsAsArgv takes args on a command for its missing argv, which is then no second mistake.
func argsAsArgv(_ *checker, harness *config.Table, key string) []diag.Fix {
	if harness.Field("argv") != nil {
		return nil
	}
	harness.MarkUncertain("argv")
	return fixes(fix("Change to argv", diag.Preferred, harness.File.Tree.RenameKey(harness.Field(key).Node, "argv")...))
}

func checkFiring(c *checker, harness *config.Table, field *config.Field) {
	never, known := c.neverFires[field.Text()]
	if !known {
		schedule, _ := grammar.ParseSchedule(field.Text())
		never = schedule.NeverFires()
		c.neverFires[field.Text()] = never
	}
	if never {
		reportField(harness, field, diag.Diagnostic{
			Code: diag.NeverFires, Range: field.Node.Range,
			Message: "this schedule loads, but no date and time matches it, so it never fires",
			Help:    "check that the day exists in the month, and that no field is empty",
		})
	}
}

func checkTemplatedWorkdir(_ *checker, harness *config.Table, field *config.Field) {
	if strings.Contains(field.Text(), "{{") {
		d := newerThanRules("a workdir with placeholders is a feature of", field.Node.Range)
		d.Help += ", since others take the braces literally"
		reportField(harness, field, d)
	}
}

func checkCrushOption(_ *checker, harness *config.Table, field *config.Field) {
	if harness.Text("harness") != pin.Crush {
		return
	}
	provider, model, hasColon := strings.Cut(field.Text(), ":")
	switch {
	case field.Node.Kind == syntax.Integer && field.Node.Int() > 0:
		reportField(harness, field, diag.Diagnostic{
			Code: diag.CrushMaxTurns, Range: field.Node.KeyRange,
			Message: "crush has no limit on turns, so max_turns does not cap the run",
			Help:    "remove it, and cap the run with timeout, max_tokens or max_cost_usd",
			Fixes:   fixes(removal(harness, field, diag.Preferred)),
		})
	case hasColon && provider != "" && model != "" && !strings.Contains(provider, "/"):
		meant := provider + "/" + model
		if isSizeTag := strings.Trim(model, "0123456789.") == "b"; isSizeTag || model == "latest" {
			meant = "ollama/" + field.Text()
		}
		edits := harness.Set("model", syntax.Quote(meant))
		reportField(harness, field, diag.Diagnostic{
			Code: diag.CrushModel, Range: field.Node.Range,
			Message: "crush names a model as provider/model, not with a colon",
			Help:    didYouMean(config.Show(meant)),
			Fixes:   fixes(fix("Change to "+config.Show(meant), diag.Preferred, edits...)),
		})
	}
}
