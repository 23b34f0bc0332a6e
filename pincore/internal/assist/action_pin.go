package assist

import (
	"cmp"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/editor"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/phrase"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
	"github.com/pin-lsp/pin-lsp/pincore/policy"
)

// WhyNoPin says why [Actions] offers no pin for the first harness that a selection touches. It is "" if it does,
// or if there is no such harness that lacks one.
func WhyNoPin(file *config.File, selected diag.Range) string {
	harness := harnessIn(file, selected)
	if harness == nil || harness.Base().Pin != nil {
		return ""
	}
	actions, err := pinActions(harness.Base())
	switch lead := "harness " + phrase.Quote(harness.Name) + " gets no pin, since "; {
	case err != nil:
		return lead + err.Error() + "; write the pin by hand"
	case actions == nil:
		return lead + whyNoDraft(harness.Base())
	}
	return ""
}

// pinActions offers a pin on each route that suits the harness. Its error is the guard's.
func pinActions(harness *config.Table) ([]editor.Action, error) {
	if harness.Field(schema.Pin.Name) != nil || mayGetPinFromTemplate(harness) || harness.Field("model").IsTemplated() {
		return nil, nil
	}
	var actions []editor.Action
	for _, d := range drafts(harness) {
		edits, err := d.edits()
		if err != nil {
			return nil, err
		}
		actions = append(actions, editor.Action{ID: "add-pin", Title: d.title(), Edits: edits})
	}
	return actions, nil
}

func whyNoDraft(harness *config.Table) string {
	plain, client := plainModelOf(harness), clientOf(harness)
	switch {
	case mayGetPinFromTemplate(harness) || harness.Field("model").IsTemplated() || harness.Field("harness").IsTemplated():
		return "the template decides its client, its model or its pin; write the pin by hand"
	case harness.Field(schema.Pin.Name) != nil:
		return "it may have one that is misspelt or out of sight; fix its errors first"
	case !isKnown(client):
		return "its harness key is missing or names no client; fix that first"
	case headerOf(harness) == nil:
		return "it has no header of its own; write the pin by hand"
	case hasPackagedModel(harness):
		return "its package sets the model; change the package first"
	case !canBePinned(harness):
		return cmp.Or(client.Witness(), client.Kind) + " shows on no route which model served a call; use another client"
	case len(draftsUnder(harness, &policy.Policy{})) > 0:
		return "the policy allows no route, model and provider that suit it; change the client, the model or the policy"
	}
	return "no route of its client is known to serve " + phrase.Quote(plain.id) + "; correct or remove that model"
}

func (d draft) title() string {
	switch d.plain.id {
	case "":
		return "Add a model pin on " + d.route
	case d.model:
		return "Turn " + d.plain.source + " into a pin on " + d.route + " (may change who bills you" + d.cost("; ") + ")"
	}
	return "Turn " + d.plain.source + " into a pin of " + syntax.Clip(d.model) + " on " + d.route +
		" (may change what is served and billed" + d.cost("; ") + ")"
}

// cost says, after lead, what is lost with the plain model. It is "" if the draft removes none.
func (d draft) cost(lead string) string {
	if d.plain.flag == nil && written(d.harness, "model") == nil {
		return ""
	}
	return lead + pin.NotAppliedYet
}

// edits add the pin below the harness's last statement. If a template has no place for a header there,
// the pin's keys go right below the harness's own.
func (d draft) edits() ([]diag.Edit, error) {
	file, header := d.harness.File, headerOf(d.harness)
	atEnd := d.insertion()
	edits, err := file.Guard(append(d.harnessEdits(), atEnd), header.Range.Start)
	if err == nil && !file.Template.IsNarrower(atEnd.Range.Start, header.Range.Start) {
		return edits, nil
	}
	var text snippet
	text.text(file.Tree.Newline())
	d.write(&text, dotted)
	belowHeader := syntax.Insert(file.Tree.LineEnd(header.Range.End), text.String())
	return file.Guard(append(d.harnessEdits(), belowHeader), header.Range.Start)
}

// insertion puts the pin below the harness's last statement.
func (d draft) insertion() diag.Edit {
	tree := d.harness.File.Tree
	at, newline := tree.NextLine(headerOf(d.harness).End), tree.Newline()
	var text snippet
	if d.harness.Bare {
		d.write(&text, dotted)
	} else {
		text.text(newline)
		d.write(&text, headed)
	}
	if !strings.HasSuffix(tree.Text[:at], "\n") {
		return syntax.Insert(at, newline+text.String())
	}
	text.text(newline)
	if strings.TrimSpace(tree.Text[at:tree.LineEnd(at)]) != "" {
		text.text(newline)
	}
	return syntax.Insert(at, text.String())
}
