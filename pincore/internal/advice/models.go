package advice

import (
	"strings"
	"time"
	"unicode"

	"github.com/pin-lsp/pin-lsp/pincore/catalog"
	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/fleet"
	"github.com/pin-lsp/pin-lsp/pincore/internal/phrase"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

const catalogHelp = "check the spelling; if it is new, run pin-lsp catalog update"

// modelCheck holds the model id in a table's key "model" against the catalog.
type modelCheck struct {
	*adviser
	table fleet.Table
	item  fleet.Item
	// A pin's model has no Prefix and no Suffix.
	pin.PlainModel
}

func checkAgainstCatalog(a *adviser, pinned fleet.Table) {
	id, isSet := pinned.Get("model").Sure()
	m := modelCheck{a, pinned, id, pin.PlainModel{Route: pinned.Text("route"), ID: id.Text}}
	switch hasID := isSet && !id.IsExample(); {
	case m.Route == pin.OpenRouter && !hasID:
		a.checkProviders(pinned, nil)
	case m.Route == pin.OpenRouter:
		a.checkProviders(pinned, m.checkOpenRouterID())
	case !hasID:
	case m.Route == pin.Anthropic:
		m.checkAnthropicID()
	case m.Route == pin.LiteLLM:
		m.checkGatewayModel()
	}
}

func (m modelCheck) report(d diag.Diagnostic) { m.Add(m.item.Place(), d) }

func (m modelCheck) verb() string {
	if m.table.Schema() == schema.Pin {
		return "pin"
	}
	return "use"
}

// checkGatewayModel gives a gateway's pin the advice for OpenRouter, if its model is OpenRouter's.
// Any other name is the gateway's own.
func (m modelCheck) checkGatewayModel() {
	model, listed := m.Catalog().ResolveOn(pin.LiteLLM, m.ID)
	if !listed {
		return
	}
	if reason, moves := m.Catalog().Moves(model.ID); moves {
		m.reportMoving(reason, "")
		return
	}
	// A list of providers is OpenRouter's routing. Without one, the gateway may call the model's maker directly.
	if providers, isSet := m.table.Get("providers").Sure(); isSet && !providers.IsEmptyList() {
		m.checkProviders(m.table, m.checkUsable(model))
	}
}

// checkOpenRouterID returns the model against which the pin's providers should be checked, or nil.
func (m modelCheck) checkOpenRouterID() *catalog.Model {
	known, id := m.Catalog(), m.ID
	if reason, moves := known.Moves(id); moves {
		m.reportMoving(reason, "")
		return nil
	}
	if model, listed := known.Resolve(id); listed {
		return m.checkUsable(model)
	}
	d := m.unknownModel("OpenRouter", catalogHelp)
	if meant, ok := firstGuess(id, known.OpenRouterID, known.NearestModel); ok {
		m.suggest(&d, meant)
	}
	m.report(d)
	return nil
}

// checkUsable returns nil if it reports that no provider could make the model work, and otherwise the model.
func (m modelCheck) checkUsable(model *catalog.Model) *catalog.Model {
	d, hasFinding := m.endOfLife(model.ID, model.Expires)
	isRetired := d.Code == diag.ModelRetired
	if !isRetired && model.Tools == catalog.No {
		m.report(m.withAgeNote(diag.Diagnostic{
			Code: diag.NoToolCalling,
			Message: model.ID + " cannot call tools at any provider, so every call of an agent fails, says " +
				m.catalogName(),
			Help: m.verb() + " a model that can: pin-lsp catalog search --tools lists them",
		}))
		return nil
	}
	if hasFinding {
		m.report(m.withAgeNote(d))
	}
	if isRetired {
		return nil
	}
	return model
}

func (m modelCheck) checkAnthropicID() {
	known, id := m.Catalog(), m.ID
	if model, listed := known.AnthropicModel(id); listed {
		if d, ok := m.endOfLife(model.ID, model.EndOfLife); ok {
			m.report(d)
		}
		return
	}
	meant, isGuessed := firstGuess(id, known.AnthropicID, known.NearestAnthropicModel)
	newest, isFamily := known.NewestOfFamily(id)
	if !isGuessed && (strings.HasSuffix(id, "-latest") || isFamily && !strings.Contains(id, "-")) {
		m.reportMoving("moves to the newest model of its family", newest)
		return
	}
	d := m.unknownModel("Anthropic", "check the spelling, unless it is newer than that")
	if isGuessed {
		m.suggest(&d, meant)
		if hasVersionFirst(id) != hasVersionFirst(meant) {
			d.Message += ": its words are in the wrong order"
		}
	}
	// Correcting the id to that of a retired model would only lead to the next warning.
	if model, _ := known.AnthropicModel(meant); isGuessed && catalog.Ended(model.EndOfLife, m.Now) {
		retired, _ := m.endOfLife(meant, model.EndOfLife)
		d.Help = "it would be " + meant + ", which reached its end of life on " + day(model.EndOfLife) + ", so " +
			retired.Help
		d.Fixes = retired.Fixes
	}
	m.report(d)
}

// hasVersionFirst tells "claude-4-sonnet" from "claude-sonnet-4".
func hasVersionFirst(id string) bool {
	_, rest, _ := strings.Cut(strings.ToLower(id), "claude-")
	return strings.IndexFunc(rest, unicode.IsDigit) == 0
}

// endOfLife is the finding about a model whose last day has passed, or is near.
func (m modelCheck) endOfLife(id string, lastDay time.Time) (diag.Diagnostic, bool) {
	var d diag.Diagnostic
	switch {
	case catalog.Ended(lastDay, m.Now):
		d.Code, d.Message = diag.ModelRetired, id+" reached"
	case catalog.EndsSoon(lastDay, m.Now):
		d.Code, d.Message = diag.ModelExpiring, id+" reaches"
	default:
		return d, false
	}
	d.Message += " its end of life on " + day(lastDay) + ", says " + m.catalogName()
	d.Help = m.verb() + " a current model"
	if successor, ok := m.Catalog().Successor(id, m.Now); ok {
		d.Help = m.verb() + " its successor, " + successor
		// On litellm the gateway chooses the model, so changing only the pin would make every call a mismatch.
		if m.Route != pin.LiteLLM {
			const note = ", its successor (changes what is served and billed)"
			d.Fixes = []diag.Fix{m.table.Choice("model", m.With(successor), note)}
		}
	}
	return d, true
}

// reportMoving offers the id of the newest model that the id may stand for, if that is known.
func (m modelCheck) reportMoving(reason, newest string) {
	d := diag.Diagnostic{
		Code:    diag.PinMovingModel,
		Message: phrase.Quote(m.ID) + " pins nothing: it " + reason,
		Help:    "name one model by its own id",
	}
	if model, _, isPreset := strings.Cut(m.ID, "@preset/"); isPreset && model != "" {
		d.Fixes = fixes("Remove the preset (drops its settings)", diag.Optional, m.item.Replace(syntax.Quote(model)))
	} else if newest != "" {
		d.Help += ", such as " + syntax.Quote(newest)
		d.Fixes = []diag.Fix{m.table.Choice("model", newest, ", the newest of that family in the catalog")}
	}
	m.report(d)
}

func (m modelCheck) unknownModel(service, help string) diag.Diagnostic {
	return diag.Diagnostic{
		Code: diag.ModelUnknown, Help: help,
		Message: service + " has no model " + phrase.Quote(m.ID) + " in " + m.catalogName(),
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

// suggest turns a finding about an unknown model into one about a misspelt one.
func (m modelCheck) suggest(d *diag.Diagnostic, meant string) {
	literal := syntax.Quote(m.With(meant))
	d.Code, d.Help = diag.ModelMisspelt, phrase.DidYouMean(literal)
	if m.table.Complies("model", meant) {
		d.Fixes = fixes("Change to "+literal, diag.Preferred, m.item.Replace(literal))
	}
}
