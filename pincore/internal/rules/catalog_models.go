package rules

import (
	"strings"
	"time"
	"unicode"

	"github.com/pin-lsp/pin-lsp/pincore/catalog"
	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

const catalogHelp = "check the spelling; if it is new, run pin-lsp catalog update"

// checkOpenRouterID returns the model against which the pin's providers should be checked, or nil.
func (c *checker) checkOpenRouterID(table *config.Table, field *config.Field) *catalog.Model {
	id := field.Text()
	if reason, moves := c.catalog().Moves(id); moves {
		reportMoving(table, field, reason, "")
		return nil
	}
	if model, listed := c.catalog().Resolve(id); listed {
		return c.checkUsable(table, field, model)
	}
	d := c.unknownModel(field, "OpenRouter", catalogHelp)
	if meant, ok := firstGuess(id, c.catalog().OpenRouterID, c.catalog().NearestModel); ok {
		suggestModel(table, &d, meant)
	}
	reportField(table, field, d)
	return nil
}

// checkUsable returns nil if it reports that no provider could make the model work, and otherwise the model.
func (c *checker) checkUsable(table *config.Table, field *config.Field, model *catalog.Model) *catalog.Model {
	d, hasFinding := c.endOfLife(table, field, model.ID, model.Expires)
	isRetired := d.Code == diag.ModelRetired
	if !isRetired && model.Tools == catalog.No {
		reportField(table, field, c.withAgeNote(diag.Diagnostic{
			Code: diag.NoToolCalling, Range: field.Node.Range,
			Message: model.ID + " cannot call tools at any provider, so every call of an agent fails, says " +
				c.catalogName,
			Help: "pin a model that can: pin-lsp catalog search --tools lists them",
		}))
		return nil
	}
	if hasFinding {
		reportField(table, field, c.withAgeNote(d))
	}
	if isRetired {
		return nil
	}
	return model
}

func (c *checker) checkAnthropicID(table *config.Table, field *config.Field) {
	id := field.Text()
	if model, listed := c.catalog().AnthropicModel(id); listed {
		if d, ok := c.endOfLife(table, field, model.ID, model.EndOfLife); ok {
			reportField(table, field, d)
		}
		return
	}
	meant, isGuessed := firstGuess(id, c.catalog().AnthropicID, c.catalog().NearestAnthropicModel)
	newest, isFamily := c.catalog().NewestOfFamily(id)
	if !isGuessed && (strings.HasSuffix(id, "-latest") || isFamily && !strings.Contains(id, "-")) {
		reportMoving(table, field, "moves to the newest model of its family", newest)
		return
	}
	d := c.unknownModel(field, "Anthropic", "check the spelling, unless it is newer than that")
	if isGuessed {
		suggestModel(table, &d, meant)
		if hasVersionFirst(id) != hasVersionFirst(meant) {
			d.Message += ": its words are in the wrong order"
		}
	}
	// Correcting the id to that of a retired model would only lead to the next warning.
	if model, _ := c.catalog().AnthropicModel(meant); isGuessed && catalog.Ended(model.EndOfLife, c.Now) {
		retired, _ := c.endOfLife(table, field, meant, model.EndOfLife)
		d.Help = "it would be " + meant + ", which reached its end of life on " + day(model.EndOfLife) + ", so " +
			retired.Help
		d.Fixes = retired.Fixes
	}
	reportField(table, field, d)
}

// hasVersionFirst tells "claude-4-sonnet" from "claude-sonnet-4".
func hasVersionFirst(id string) bool {
	_, rest, _ := strings.Cut(strings.ToLower(id), "claude-")
	return strings.IndexFunc(rest, unicode.IsDigit) == 0
}

func day(date time.Time) string { return date.Format(time.DateOnly) }

// endOfLife is the finding about a model whose last day has passed, or is near.
func (c *checker) endOfLife(
	table *config.Table, field *config.Field, id string, lastDay time.Time,
) (diag.Diagnostic, bool) {
	d := diag.Diagnostic{Range: field.Node.Range, Help: "pin a current model"}
	switch {
	case catalog.Ended(lastDay, c.Now):
		d.Code, d.Message = diag.ModelRetired, id+" reached"
	case catalog.EndsSoon(lastDay, c.Now):
		d.Code, d.Message = diag.ModelExpiring, id+" reaches"
	default:
		return d, false
	}
	d.Message += " its end of life on " + day(lastDay) + ", says " + c.catalogName
	if successor, ok := c.catalog().Successor(id, c.Now); ok {
		d.Help = "pin its successor, " + successor
		// On litellm the gateway chooses the model, so changing only the pin would make every call a mismatch.
		if table.Text("route") != pin.LiteLLM {
			d.Fixes = fixes(setting(table, "model", successor, ", its successor (changes what is served and billed)"))
		}
	}
	return d, true
}

// Successor is the id to which a pin should move, if its model's last day has passed or is near.
func Successor(table *config.Table) (string, bool) {
	c, id := table.File.Config, table.Text("model")
	var lastDay time.Time
	switch table.Text("route") {
	case pin.Anthropic:
		model, _ := c.Catalog().AnthropicModel(id)
		lastDay = model.EndOfLife
	case pin.OpenRouter:
		if model, listed := c.Catalog().Resolve(id); listed {
			id, lastDay = model.ID, model.Expires
		}
	}
	if !catalog.Ended(lastDay, c.Now) && !catalog.EndsSoon(lastDay, c.Now) {
		return "", false
	}
	return c.Catalog().Successor(id, c.Now)
}

// reportMoving offers the id of the newest model that the field may stand for, if that is known.
func reportMoving(table *config.Table, field *config.Field, reason, newest string) {
	d := diag.Diagnostic{
		Code: diag.PinMovingModel, Range: field.Node.Range,
		Message: config.Show(field.Text()) + " pins nothing: it " + reason,
		Help:    "name one model by its own id",
	}
	if model, _, isPreset := strings.Cut(field.Text(), "@preset/"); isPreset && model != "" {
		edits := table.Set("model", syntax.Quote(model))
		d.Fixes = fixes(fix("Remove the preset (drops its settings)", diag.Optional, edits...))
	} else if newest != "" {
		d.Help += ", such as " + syntax.Quote(newest)
		d.Fixes = fixes(setting(table, "model", newest, ", the newest of that family in the catalog"))
	}
	reportField(table, field, d)
}

func (c *checker) unknownModel(field *config.Field, service, help string) diag.Diagnostic {
	return diag.Diagnostic{
		Code: diag.ModelUnknown, Range: field.Node.Range, Help: help,
		Message: service + " has no model " + config.Show(field.Text()) + " in " + c.catalogName,
	}
}

func firstGuess(id string, guessers ...func(string) (string, bool)) (string, bool) {
	for _, guess := range guessers {
		if meant, ok := guess(id); ok {
			return meant, true
		}
	}
	return "", false
}

// suggestModel turns a finding about an unknown model into one about a misspelt one.
func suggestModel(table *config.Table, d *diag.Diagnostic, meant string) {
	literal := syntax.Quote(meant)
	d.Code, d.Help = diag.ModelMisspelt, didYouMean(literal)
	d.Fixes = fixes(fix("Change to "+literal, diag.Preferred, table.Set("model", literal)...))
}
