package assist

import (
	"path"
	"slices"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/clients"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/fleet"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

// draft is a whole pin for a harness, which loads as it stands.
type draft struct {
	harness      *config.Table
	route, model string
	plain        plainModel
	// client always has transcripts. For a command that sets none, the draft adds them.
	client  pin.Client
	entries []syntax.Entry
}

// plainModel is the model that a harness asks for without a pin.
type plainModel struct {
	// id is empty if it asks for none. source is how it asks, for a title.
	id, source string
	// flag has the words of args that the pin replaces.
	flag []fleet.Item
}

func plainModelOf(harness *config.Table) plainModel {
	id, words := clients.ModelInArgs(fleet.View(harness))
	switch {
	case id == "":
		return plainModel{id: harness.Field("model").Text(), source: "model"}
	case clientOf(harness).Kind == pin.Command:
		// A command does its own routing, so it keeps its flag.
		return plainModel{id: id, source: "the model in argv"}
	}
	return plainModel{id, "the model in args", words}
}

// canBePinned reports whether a pin on some route could be attested for the harness.
func canBePinned(harness *config.Table) bool {
	if headerOf(harness) == nil || hasPackagedModel(harness) {
		return false
	}
	return slices.ContainsFunc(pin.Routes[:], func(route string) bool {
		return clientOn(harness, route).Evidence(route) != pin.NoEvidence
	})
}

// mayGetPinFromTemplate also looks at a later pin that is bound to another branch's header of the same name.
func mayGetPinFromTemplate(harness *config.Table) bool {
	for form := range harness.Base().AlternativeTo.Forms() {
		if form.Pin != nil && form.Node.Start < harness.Node.Start && harness.Node.Start < form.Pin.Node.Start {
			return true
		}
	}
	return harness.Field(schema.Pin.Name).IsTemplated()
}

func hasPackagedModel(harness *config.Table) bool {
	isPackaged := func(key string) bool { return harness.Field(key) != nil && harness.Field(key).Packaged }
	return isPackaged("model") || isPackaged("args") && plainModelOf(harness).flag != nil
}

// clientOn is the harness's client. A command with no transcripts gets those of the agent
// that it names, or else of the one that shows most on the route.
func clientOn(harness *config.Table, route string) pin.Client {
	client := clientOf(harness)
	if client.Kind != pin.Command || client.Transcripts != "" {
		return client
	}
	for _, word := range harness.Field("argv").Strings() {
		at := slices.IndexFunc(pin.Kinds(), func(kind pin.Kind) bool { return kind.Program == path.Base(word) })
		if at >= 0 {
			client.Transcripts = pin.Kinds()[at].Name
			return client
		}
	}
	client.Transcripts = append(pin.AgentsWith(pin.ModelAndProvider, route), pin.AgentsWith(pin.ModelOnly, route)...)[0]
	return client
}

// form is a way to write a pin.
type form uint8

const (
	headed form = iota
	body
	dotted
	inline
)

func (d draft) write(text *snippet, how form) {
	newline := d.harness.File.Tree.Newline()
	before, between, after := "", newline, ""
	switch how {
	case headed:
		before = "[" + pinPath(d.harness) + "]" + newline
	case dotted:
		before, between = schema.Pin.Name+".", newline+schema.Pin.Name+"."
	case inline:
		before, between, after = "{ ", ", ", " }"
	}
	for _, entry := range d.entries {
		text.text(before + entry.Key + " = ")
		before = between
		// These get no tab stop: the other entries depend on the route, and the client decides attest.
		if entry.Key == "route" || entry.Key == "attest" {
			text.text(entry.Literal)
		} else {
			text.literal(entry.Literal)
		}
	}
	text.text(after)
}

// pinPath is the name in the header of a harness's pin.
func pinPath(harness *config.Table) string {
	return schema.Harness.Name + "." + harness.File.Tree.Slice(harness.Node.KeyRange) + "." + schema.Pin.Name
}

// harnessEdits remove the plain model and add a command's transcripts.
func (d draft) harnessEdits() []diag.Edit {
	tree, model := d.harness.File.Tree, written(d.harness, "model")
	var edits []diag.Edit
	if model != nil {
		edits = tree.Remove(model)
	}
	switch args := d.harness.Field("args"); {
	case d.plain.flag == nil:
	case len(d.plain.flag) == len(args.List()):
		edits = append(edits, tree.Remove(args.Node)...)
	default:
		edits = append(edits, fleet.View(d.harness).Remove(d.plain.flag...)...)
	}
	if d.client == clientOf(d.harness) {
		return edits
	}
	literal := syntax.Quote(d.client.Transcripts)
	// Reuse the model's line: a new line after the last one could overlap the edit that removes it.
	if model != nil && model.Form == syntax.Literal && written(d.harness, "transcripts") == nil {
		return append(tree.RenameKey(model, "transcripts"), tree.Replace(model, literal)...)
	}
	return append(edits, d.harness.Set("transcripts", literal)...)
}
