package assist

import (
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/editor"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// wholePins offers pins in the place of a harness's key.
func (c *completion) wholePins() {
	template := c.file.Template
	if !template.Implies(template.BranchAt(c.Offset), c.table.Node.Branch) {
		return // The template decides which harness the cursor is in.
	}
	// A header would take the keys below the cursor from the harness.
	if c.table.Bare || template.IsNarrower(c.Offset, c.table.Node.Start) || c.Section.End > c.tree.LineEnd(c.Offset) {
		c.pins(c.table, dotted, "")
		return
	}
	lead, above := "", c.tree.LineStart(c.Offset)-1
	if strings.TrimSpace(c.tree.Text[c.tree.LineStart(above):above]) != "" {
		lead = c.tree.Newline()
	}
	c.pins(c.table, headed, lead)
}

// pinBodies offers the keys of whole pins below a pin's header, while it has none.
func (c *completion) pinBodies() {
	if c.Path == nil && !slices.ContainsFunc(c.table.Fields,
		func(field *config.Field) bool { return field.Node != nil }) {
		c.pins(c.table.Owner, body, "")
	}
}

// inlinePins offers pins as the value of model_pin.
func (c *completion) inlinePins() {
	if written(c.table, schema.Pin.Name) == nil && c.Quote == "" {
		c.pins(c.table, inline, "")
	}
}

func (c *completion) pins(harness *config.Table, how form, lead string) {
	if c.Brackets != "" || c.Place == syntax.InKey && c.Quote != "" {
		return
	}
	if harness.Field("model").IsTemplated() || how != body && mayGetPinFromTemplate(harness) {
		return
	}
	for _, d := range drafts(harness) {
		text := snippet{enabled: c.options.Snippets}
		text.text(lead)
		d.write(&text, how)
		detail, cost := syntax.Clip(d.model), d.cost(". It replaces the plain model, and ")
		if cost != "" {
			// Editors keep the longer text out of sight until it is asked for.
			detail = "drops model; not applied yet"
		}
		c.add(c.slotAt(c.Range), editor.Completion{
			Label: schema.Pin.Name + " on " + d.route, Kind: editor.CompleteSnippet, Detail: detail,
			Doc:     "A whole pin that suits this harness" + cost + ".",
			Snippet: text.enabled, Also: d.harnessEdits(),
		}, text.String())
	}
}
