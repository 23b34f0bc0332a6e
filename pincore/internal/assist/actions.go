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
	harness := file.HarnessAt(selected.Start)
	for i := 0; harness == nil && i < len(file.Tables); i++ {
		if table := file.Tables[i]; table.Schema == schema.Harness && selected.Contains(table.Node.Start) {
			harness = table
		}
	}
	if harness == nil {
		return nil
	}
	return slices.Concat(zoneActions(harness, selected), successorActions(harness, selected), pinActions(harness))
}

func pinActions(harness *config.Table) []editor.Action {
	harness = harness.Base()
	if harness.Field(schema.Pin.Name) != nil || harness.Field("model").IsTemplated() {
		return nil
	}
	var actions []editor.Action
	for _, d := range drafts(harness) {
		insertion := d.insertion()
		if !harness.IsInOwnBranch(insertion.Range.Start) {
			return nil
		}
		edits := append(d.harnessEdits(), insertion)
		actions = append(actions, editor.Action{ID: "add-pin", Title: d.title(), Edits: edits})
	}
	return actions
}

func (d draft) title() string {
	switch d.plain.id {
	case "":
		return "Add a model pin on " + d.route
	case d.model:
		return "Turn " + d.plain.source + " into a pin on " + d.route + " (may change who bills you)"
	}
	return "Turn " + d.plain.source + " into a pin of " + shown(d.model) + " on " + d.route +
		" (may change what is served and billed)"
}

// insertion puts the pin below the harness's last statement.
func (d draft) insertion() diag.Edit {
	tree := d.harness.File.Tree
	at, newline := tree.NextLine(headerOf(d.harness).End), tree.Newline()
	endsLine := strings.HasSuffix(tree.Text[:at], "\n")
	var text snippet
	if !endsLine {
		text.text(newline)
	}
	if d.harness.Bare {
		d.write(&text, dotted)
	} else {
		text.text(newline)
		d.write(&text, headed)
	}
	if endsLine {
		text.text(newline)
	}
	if strings.TrimSpace(tree.Text[at:tree.LineEnd(at)]) != "" {
		text.text(newline)
	}
	return syntax.Insert(at, text.String())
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
		actions = append(actions, editor.Action{
			ID: "add-zone", Title: "Add " + prefix + " to the schedule",
			Edits: []diag.Edit{syntax.Insert(at, prefix+" ")},
		})
	}
	return actions
}
