package rules

import (
	"errors"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/files"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/grammar"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

func (c *checker) checkHarness(harness *config.Table) {
	c.checkRelations(harness)
	c.checkOrderings(harness)
	for i := range harness.Fields {
		field := &harness.Fields[i]
		if field.State != config.Sound {
			continue
		}
		if field.Key.Role == schema.ContentFile {
			c.checkContentFile(harness, field)
		}
		switch field.Key.Name {
		case "argv":
			checkArgv(harness, field)
		case "prompt_template":
			checkPromptTemplate(harness, field)
		case "prompt":
			checkLiteralPrompt(harness, field)
		case "triggers":
			c.checkTriggers(harness, field)
		case "schedule":
			c.checkFiring(harness, field)
		case "env_file":
			c.checkOptionalEnvFiles(harness, field, "so the daemon silently starts the harness without its variables")
		case "workdir":
			checkTemplatedWorkdir(harness, field)
		case "model", "max_turns":
			checkCrushOption(harness, field)
		}
	}
	if harness.Pin != nil {
		c.checkPin(harness.Pin)
	}
}

// argsAsArgv takes args on a command for its missing argv, which is then no second mistake.
func argsAsArgv(_ *checker, harness *config.Table, key string) []diag.Fix {
	if harness.Field("argv") != nil {
		return nil
	}
	harness.Doubt("argv")
	return fixes(fix("Change to argv", diag.Preferred, harness.File.Tree.RenameKey(harness.Field(key).Node, "argv")...))
}

func (c *checker) checkContentFile(harness *config.Table, field *config.Field) {
	written := field.Text()
	if unexpandedHome(field, harness.File.Scope) {
		refuse(harness, field, homeInProject(harness.File, field))
		return
	}
	name := harness.ResolveField(field, written)
	text, err := c.Read(name)
	d := diag.Diagnostic{Code: diag.FileUnreadable, Range: field.Node.Range}
	switch {
	case errors.Is(err, files.ErrUnknowable):
		return
	case errors.Is(err, files.ErrTooLarge):
		d.Code, d.Message, d.Help = diag.LimitExceeded, config.Cause(err)+", so it was not checked", "shorten it"
	case err != nil:
		d.Message, d.Help = config.Cause(err), "the daemon reads it on every load, so point to a readable file"
		if !strings.ContainsAny(written[:1], "/~") {
			d.Help += "; a relative path starts at this file's directory"
		}
	case strings.TrimSpace(text) == "":
		d.Message, d.Help = "holds no text", "write it, or remove the key"
	default:
		if field.Key.Name == "prompt_template_file" {
			c.checkTemplateFile(harness, field, name, text)
		}
		return
	}
	d.Message = field.Key.Name + " " + config.Show(written) + " " + d.Message
	refuse(harness, field, d)
}

func (c *checker) checkFiring(harness *config.Table, field *config.Field) {
	never, known := c.neverFires[field.Text()]
	if !known {
		schedule, _ := grammar.ParseSchedule(field.Text())
		never = schedule.NeverFires()
		c.neverFires[field.Text()] = never
	}
	if never {
		advise(harness, field, diag.Diagnostic{
			Code: diag.NeverFires, Range: field.Node.Range, Message: "this schedule loads, but no date and time matches it, so it never fires",
			Help: "check that the day exists in the month, and that no field is empty",
		})
	}
}

func checkTemplatedWorkdir(harness *config.Table, field *config.Field) {
	if strings.Contains(field.Text(), "{{") {
		d := newerThanRules("a workdir with placeholders is a feature of", field.Node.Range)
		d.Help += ", since others take the braces literally"
		advise(harness, field, d)
	}
}

func checkCrushOption(harness *config.Table, field *config.Field) {
	if harness.Text("harness") != pin.Crush {
		return
	}
	provider, model, hasColon := strings.Cut(field.Text(), ":")
	switch {
	case field.Node.Kind == syntax.Integer && field.Node.Int() > 0:
		advise(harness, field, diag.Diagnostic{
			Code: diag.CrushMaxTurns, Range: field.Node.KeyRange, Message: "crush has no limit on turns, so max_turns does not cap the run",
			Help: "remove it, and cap the run with timeout, max_tokens or max_cost_usd", Fixes: fixes(removal(harness, field, diag.Preferred)),
		})
	case hasColon && provider != "" && model != "" && !strings.Contains(provider, "/"):
		meant := provider + "/" + model
		if isSizeTag := strings.Trim(model, "0123456789.") == "b"; isSizeTag || model == "latest" {
			meant = "ollama/" + field.Text()
		}
		advise(harness, field, diag.Diagnostic{
			Code: diag.CrushModel, Range: field.Node.Range, Message: "crush names a model as provider/model, not with a colon", Help: didYouMean(config.Show(meant)),
			Fixes: fixes(fix("Change to "+config.Show(meant), diag.Preferred, harness.Set("model", syntax.Quote(meant))...)),
		})
	}
}
