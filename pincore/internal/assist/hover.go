package assist

import (
	"path"
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/editor"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/fleet"
	"github.com/pin-lsp/pin-lsp/pincore/internal/grammar"
	"github.com/pin-lsp/pin-lsp/pincore/internal/load"
	"github.com/pin-lsp/pin-lsp/pincore/internal/rules"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// hover explains a spot on a page.
type hover struct {
	*spot
	page
}

// Hover explains the header, key or value at offset.
func Hover(file *config.File, offset int, markup editor.Markup) (editor.Hover, bool) {
	h := hover{page: page{markup: markup}}
	if action, isInAction := file.Template.ActionAt(offset); isInAction {
		// An action may escape a placeholder. Any other is not ours to explain.
		h.spot = spotAt(file, action.Start)
		h.Offset = offset
		if at, found := h.placeholderAtCursor(); found {
			return editor.Hover{Range: at, Text: h.out.String()}, true
		}
		return editor.Hover{}, false
	}
	h.spot = spotAt(file, offset)
	at := h.Range
	switch {
	case h.Place == syntax.InHeader:
		at = h.header()
	case h.key == nil || at.Start == at.End:
		return editor.Hover{}, false
	case h.Place == syntax.InKey, file.Template.HasAction(at):
		h.declaration()
	default:
		at = h.value()
	}
	return editor.Hover{Range: at, Text: h.out.String()}, true
}

func (h *hover) header() diag.Range {
	switch table := h.file.TableOf(h.Section.Table); {
	case table == nil:
		if kind := h.file.Format.TopLevel(h.Path[0].Name); kind != nil {
			h.kind(kind)
		} else if h.file.Format.Root != nil {
			h.mapHeader()
		}
	case table.Schema == schema.Harness:
		h.harness(table, table.Pin)
	case table.Schema == schema.Pin:
		h.harness(table.Owner, table)
	default:
		h.kind(table.Schema)
	}
	if h.file.Kind == load.ConfigFile {
		h.paragraph("This file is checked as {} because {}.", prose(h.file.Scope.Phrase()), name(h.file.Reason))
	}
	return h.Section.Range
}

// mapHeader explains a header that names a key which holds a table with names of the user's.
func (h *hover) mapHeader() {
	kind := h.file.Format.Root
	for i, word := range h.Path {
		key := kind.Key(word.Name)
		if key == nil {
			return
		}
		if key.Table == nil || i == len(h.Path)-1 {
			h.paragraph("**{}** · {}", keyword(key.Name), prose(key.Type.String()))
			h.paragraph("{}", prose(key.Doc))
			return
		}
		kind = key.Table
	}
}

func (h *hover) kind(kind *schema.Table) {
	h.paragraph("**{}**", keyword(kind.Header))
	h.paragraph("{}", prose(kind.Doc))
}

func (h *hover) value() diag.Range {
	text := h.key.Clean(h.text())
	if at, found := h.placeholderAtCursor(); found {
		return at
	}
	switch target, _ := h.target(); {
	case target != nil:
		h.declared(target)
	case h.is(schema.Pin, "providers") && h.provider(text):
	case h.is(schema.Pin, "model", "accept_served") && h.model(h.table.Field("route").Text(), text):
	case h.is(schema.Harness, "model") && h.plainModel(text):
	default:
		h.declaration()
	}
	return h.Range
}

// declared describes the table that a name refers to.
func (h *hover) declared(target *config.Table) {
	if target.Schema == schema.Harness {
		h.harness(target, target.Pin)
	} else {
		h.title(target)
		h.paragraph("{}", prose(target.Schema.Doc))
	}
	if target.File != h.file {
		h.paragraph("Declared in {}.", path.Base(target.File.Path))
	}
}

func (h *hover) title(table *config.Table) {
	h.paragraph("**{}** {}", prose(table.Schema.Name), table.Name)
	if description := table.Field("description").Text(); description != "" {
		h.paragraph("Description: {}", name(strings.Join(strings.Fields(description), " ")))
	}
}

// declaration explains the key, and then what it comes to in this table.
func (h *hover) declaration() {
	key := h.key
	switch key.Status {
	case schema.Retired:
		h.paragraph("**{}** is no longer a key: {}.", keyword(key.Name), prose(key.Doc))
		return
	case schema.Refused:
		h.paragraph("**{}** is not allowed here: {}.", keyword(key.Name), prose(key.Doc))
		return
	}
	h.paragraph("**{}** · {}", keyword(key.Name), prose(strings.Join(h.traits(), " · ")))
	h.paragraph("{}", prose(key.Doc))
	// A table comes before the list of values, since editors show only a hover's top.
	switch text := h.valueText(); {
	case h.is(schema.Harness, "harness"):
		h.routeTable()
		h.chosenValue(text)
	case h.is(schema.Harness, "transcripts"):
		h.evidenceTable()
	case h.is(schema.Pin, "route"):
		h.routeTable()
		h.values(text)
	case h.is(schema.Pin, "attest"):
		h.evidenceTable()
		h.values(text)
	case h.is(schema.Harness, schema.Pin.Name) && h.table.Pin != nil:
		h.pin(h.table.Pin)
	case h.is(schema.Harness, "schedule"):
		h.firings(text)
	case h.is(schema.Harness, "operating_hours"):
		h.windows(text)
	default:
		h.values(text)
	}
}

// valueText is the key's string: the one at the cursor, or else the one in the table.
func (h *hover) valueText() string {
	if h.Place == syntax.InValue {
		return h.key.Clean(h.text())
	}
	return h.table.Field(h.key.Name).Text()
}

func (h *hover) traits() []string {
	key := h.key
	traits := []string{key.Type.String()}
	switch {
	case key.Required:
		traits = append(traits, "required")
	case rules.Required(h.table, key.Name):
		traits = append(traits, "required here")
	case key.DefaultInWords != "":
		traits = append(traits, "default: "+key.DefaultInWords)
	case key.Default != "":
		traits = append(traits, "default: `"+key.Default+"`")
	}
	if bounds := key.Bounds(); bounds != "" {
		traits = append(traits, bounds)
	}
	var refusing []string
	for _, scope := range schema.Scopes {
		if key.Reach.Excludes(scope) {
			refusing = append(refusing, scope.Phrase())
		}
	}
	if refusing != nil {
		traits = append(traits, "not in "+strings.Join(refusing, " or "))
	}
	if key.Since != "" {
		traits = append(traits, "since "+key.Since)
	}
	return traits
}

func (h *hover) values(chosen string) {
	if h.key.HideValues {
		h.chosenValue(chosen)
		return
	}
	for i, value := range h.key.Values {
		if h.key.Value(chosen) == &h.key.Values[i] {
			h.item("**{}** (set): {}", keyword(value.Name), prose(value.Doc))
		} else {
			h.item("{}: {}", keyword(value.Name), prose(value.Doc))
		}
	}
}

// chosenValue stands in for the list of values, where a table has named them all.
func (h *hover) chosenValue(chosen string) {
	if value := h.key.Value(chosen); value != nil {
		h.paragraph("{}: {}", keyword(value.Name), prose(value.Doc))
	}
}

func (h *hover) placeholder(placeholder grammar.Placeholder) bool {
	declared, known := grammar.LookupPlaceholderPath(placeholder.Path)
	if !known && !placeholder.Literal {
		return false
	}
	h.paragraph("**{}** · placeholder", placeholder.Path)
	if placeholder.Literal {
		h.paragraph(literalOpenDoc)
		return true
	}
	h.paragraph("{}", prose(declared.Doc))
	if !declared.IsIn(h.key.Placeholders) {
		h.paragraph("It has no value here, only in {}.", prose(declared.Places.String()))
		return true
	}
	if lacking := rules.Lacks(h.table, declared, h.key.Placeholders); lacking != "" {
		h.paragraph("It is only sure to have a value in a harness with {}, so here it needs the `?`.", prose(lacking))
	}
	if placeholder.Optional {
		h.paragraph("With the `?`, it is left empty where it has no value.")
	}
	return true
}

// settings lists those of a table's keys that are set or have a default, with their values.
func (h *hover) settings(table *config.Table, keys []string) {
	defaulted := table.Defaulted()
	for _, key := range keys {
		field := table.Field(key)
		switch {
		case slices.Contains(defaulted, key):
			h.item("{}: {} (default)", prose(key), table.Schema.Key(key).DefaultText())
		case field.IsTemplated():
			h.item("{}: {}", prose(key), prose(fleet.UnknownText))
		case field == nil || field.Node == nil:
		case field.Node.Kind == syntax.Bool:
			h.item("{}: {}", prose(key), field.Node.Text)
		case len(field.List()) > 0:
			h.item("{}: {}", prose(key), field.List())
		}
	}
}
