package assist

import (
	"path"
	"strconv"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/editor"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/phrase"
	"github.com/pin-lsp/pin-lsp/pincore/internal/rules"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

// pinUse is one string of a pin that names a model or a provider.
type pinUse struct {
	table *config.Table
	item  *syntax.Node
	text  string
}

// pinUses lists the strings under some keys of every pin that match, in load order.
func pinUses(c *config.Config, matches func(table *config.Table, text string) bool, keys ...string) []pinUse {
	var uses []pinUse
	// The variants of a template's pin share strings.
	inTemplates := map[*syntax.Node]bool{}
	for _, table := range c.AllWithVariants(schema.Pin) {
		for _, key := range keys {
			for item, text := range table.Field(key).Strings() {
				if text != "" && !inTemplates[item] && matches(table, text) {
					uses = append(uses, pinUse{table, item, text})
					if table.File.Template != nil {
						inTemplates[item] = true
					}
				}
			}
		}
	}
	return uses
}

// modelUses finds a pin's model under any of its ids, such as an alias or a canonical slug.
func modelUses(from *config.Table, id string, keys ...string) []pinUse {
	c := from.File.Config
	identity := func(table *config.Table, text string) string {
		return c.Catalog().Identity(table.Field("route").Text(), text)
	}
	wanted := identity(from, id)
	return pinUses(c, func(table *config.Table, text string) bool {
		return text == id || identity(table, text) == wanted
	}, keys...)
}

// pinReferences lists the pins that use the model or provider at the cursor.
func (s *spot) pinReferences() []diag.Location {
	if s.Place != syntax.InValue || s.Quote == "" || s.key == nil {
		return nil
	}
	var uses []pinUse
	switch wanted := s.key.Clean(s.text()); {
	case s.is(schema.Pin, "model", "accept_served"):
		uses = modelUses(s.table, wanted, "model", "accept_served")
	case s.is(schema.Pin, "providers"):
		// A provider's own slug covers its variants, so each finds the other.
		uses = pinUses(s.file.Config, func(_ *config.Table, slug string) bool {
			return slug == wanted || strings.HasPrefix(slug, wanted+"/") || strings.HasPrefix(wanted, slug+"/")
		}, "providers")
	}
	var found []diag.Location
	for _, use := range uses {
		file := use.table.File
		found = append(found, file.Locate(nameInString(file.Tree, use.item, use.text)))
	}
	return found
}

// successorActions offers to move every pin on the selected model, if that is retired or about to be.
func successorActions(harness *config.Table, selected diag.Range) []editor.Action {
	field := harness.Pin.Valid("model")
	if field == nil || !field.Node.Statement().Touches(selected) {
		return nil
	}
	successor, ok := rules.Successor(harness.Pin)
	if !ok {
		return nil
	}
	action := editor.Action{ID: "move-pins", ConfigEdits: map[string][]diag.Edit{}}
	moved, onGateways := 0, 0
	for _, use := range modelUses(harness.Pin, field.Text(), "model") {
		owner := phrase.Quote(use.table.Owner.Name)
		switch route := use.table.Text("route"); {
		case route == "":
			action.Refusal = "the route of " + owner + " is not known"
		case route == pin.LiteLLM:
			onGateways++
			continue
		case route != harness.Pin.Text("route"):
			continue
		case !rules.Complies(use.table, "model", successor):
			action.Refusal = "the policy does not allow " + successor + " for " + owner
		default:
			file := use.table.File
			edits, err := file.GuardEach(file.Tree.Replace(use.item, syntax.Quote(successor))...)
			if err != nil {
				action.Refusal = "the pin of " + owner + " is not moved, since " + err.Error()
			}
			action.ConfigEdits[file.Path] = append(action.ConfigEdits[file.Path], edits...)
		}
		moved++
	}
	action.Title = "Move every pin on " + syntax.Clip(field.Text()) + " to its successor " + successor +
		" (" + strconv.Itoa(moved) + " in all; changes what is served and billed)"
	if onGateways > 0 {
		action.Title += ", except " + strconv.Itoa(onGateways) + " on litellm, where the gateway must change too"
	}
	if reason := whyPinsMayBeMissed(harness.File.Config); reason != "" {
		action.Refusal = reason
	}
	if action.Refusal != "" {
		action.ConfigEdits = nil
	}
	return []editor.Action{action}
}

// whyPinsMayBeMissed is "" if the model of every pin of the config can be read.
func whyPinsMayBeMissed(c *config.Config) string {
	if c.Partial {
		return "part of the config is out of sight, and may have more pins on that model"
	}
	for _, file := range c.Files {
		if len(file.Tree.Errors) > 0 {
			return phrase.Quote(path.Base(file.Path)) + " has a syntax error, which may hide a pin; fix that first"
		}
	}
	for _, harness := range c.AllWithVariants(schema.Harness) {
		if isUnknown(harness.Field(schema.Pin.Name)) || isUnknown(harness.Pin.Field("model")) {
			return "the model of " + phrase.Quote(harness.Name) + " is not known"
		}
	}
	return ""
}

// isUnknown is true of a field that a template's action writes, or that may be misspelt. It is false of one that
// each branch writes out.
func isUnknown(field *config.Field) bool {
	return field != nil && field.State == config.Uncertain && field.Choices() == nil &&
		(field.Node != nil || field.IsTemplated())
}
