package assist

import (
	"slices"
	"strings"
	"unicode"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/editor"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/grammar"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// Actions lists the changes on offer for the first harness that a selection touches.
func Actions(file *config.File, selected diag.Range) []editor.Action {
	harness := harnessIn(file, selected)
	if harness == nil {
		return nil
	}
	pins, _ := pinActions(harness.Base())
	return slices.Concat(zoneActions(harness, selected), successorActions(harness, selected), pins)
}

func harnessIn(file *config.File, selected diag.Range) *config.Table {
	if harness := file.HarnessAt(selected.Start); harness != nil {
		return harness
	}
	for _, table := range file.Tables {
		if table.Schema == schema.Harness && selected.Contains(table.Node.Start) {
			return table
		}
	}
	return nil
}

func zoneActions(harness *config.Table, selected diag.Range) []editor.Action {
	field := harness.Valid("schedule")
	if field == nil || !field.Node.Statement().Touches(selected) || strings.Contains(field.Text(), "TZ=") {
		return nil
	}
	if schedule, fault := grammar.ParseSchedule(field.Text()); fault != nil || schedule.IsInterval {
		return nil
	}
	lead := strings.IndexFunc(field.Node.Text, func(r rune) bool { return !unicode.IsSpace(r) })
	at := harness.File.Tree.Locate(field.Node).Range(lead, lead).Start
	var actions []editor.Action
	for _, zone := range likelyZones(harness.File.Config.Now) {
		prefix := cronZonePrefix + zone
		if edits, err := harness.File.GuardEach(syntax.Insert(at, prefix+" ")); err == nil {
			title := "Add " + prefix + " to the schedule"
			actions = append(actions, editor.Action{ID: "add-zone", Title: title, Edits: edits})
		}
	}
	return actions
}
