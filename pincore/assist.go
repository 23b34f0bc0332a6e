package pincore

import (
	"slices"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/editor"
	"github.com/pin-lsp/pin-lsp/pincore/internal/assist"
	"github.com/pin-lsp/pin-lsp/pincore/internal/mask"
)

// Hover explains the header, key or value at offset.
func (f *File) Hover(offset int, markup editor.Markup) (editor.Hover, bool) {
	hover, found := assist.Hover(f.loaded, offset, markup)
	return mask.Value(f.config.masker, hover), found
}

// Complete proposes what could be written at offset, best first. It leaves it to the editor
// to match them against what is typed; one with no Filter is matched by its Label.
func (f *File) Complete(offset int, options editor.CompletionOptions) []editor.Completion {
	var items []editor.Completion
	for _, item := range assist.Complete(f.loaded, offset, options) {
		if !f.config.masker.IsIn(item.Label, item.Edit) {
			items = append(items, item)
		}
	}
	return mask.Value(f.config.masker, items)
}

// Actions lists the changes on offer for the first harness in r, besides the diagnostics' own
// fixes. "add-pin" pins it, once for each route that suits it, best first, and takes over its
// plain model. "add-zone" gives its schedule a time zone. "move-pins", on a model that is retired
// or about to be, moves every pin of the config that has it to its successor.
func (f *File) Actions(r diag.Range) []editor.Action {
	var actions []editor.Action
	for _, action := range assist.Actions(f.loaded, r) {
		if !f.config.masker.IsIn(action.Title, action.Edits...) {
			actions = append(actions, action)
		}
	}
	return actions
}

// WhyNoPin says why [File.Actions] has no "add-pin" for a harness in r that lacks a pin. Otherwise it is "".
func (f *File) WhyNoPin(r diag.Range) string { return f.Redact(assist.WhyNoPin(f.loaded, r)) }

// Definition returns where the harness, channel or webhook at offset is declared.
func (f *File) Definition(offset int) (diag.Location, bool) {
	return assist.Definition(f.loaded, offset)
}

// References lists where the config's files name the harness, channel, webhook, model or
// provider at offset.
func (f *File) References(offset int, withDeclaration bool) []diag.Location {
	return assist.References(f.loaded, offset, withDeclaration)
}

// NameAt returns the range and text of the name that [File.Rename] would change.
func (f *File) NameAt(offset int) (diag.Range, string, bool) { return assist.NameAt(f.loaded, offset) }

// Rename returns edits by path, or why the name is refused.
func (f *File) Rename(offset int, name string) (map[string][]diag.Edit, error) {
	edits, err := assist.Rename(f.loaded, offset, name)
	return edits, f.config.masker.Error(err)
}

// Symbols outlines the file.
func (f *File) Symbols() []editor.Symbol {
	return mask.Value(f.config.masker, assist.Symbols(f.loaded))
}

// Folds lists the sections and the values that span lines.
func (f *File) Folds() []diag.Range { return assist.Folds(f.loaded) }

// Links lists the paths whose meaning does not depend on where the daemon runs.
func (f *File) Links() []editor.Link {
	return slices.DeleteFunc(assist.Links(f.loaded), func(link editor.Link) bool {
		return f.config.masker.IsIn(link.Path)
	})
}

// Tokens lists the spans to colour by meaning.
func (f *File) Tokens() []editor.Token { return assist.Tokens(f.loaded) }

// Hints lists the inline labels in r: each pin's summary, and each schedule's next firing.
func (f *File) Hints(r diag.Range) []editor.Hint {
	return mask.Value(f.config.masker, assist.Hints(f.loaded, r))
}
