package pincore

import (
	"slices"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/files"
	"github.com/pin-lsp/pin-lsp/pincore/internal/edit"
	"github.com/pin-lsp/pin-lsp/pincore/internal/mask"
)

// ErrNoMatch is the error for a selection that leaves no harness.
var ErrNoMatch = edit.ErrNoMatch

// Selection chooses harnesses: those whose name matches a glob in Names, and for which each [Condition] in Where
// holds. The zero value chooses all.
type Selection = edit.Selection

// Condition tests the value that Key has in effect, default included. Glob must match it, or one item of a list.
// With an empty Glob, the key must have no value. Negated turns the test round.
type Condition = edit.Condition

// ParseChange reads KEY=VALUE, or KEY+=ITEMS and KEY-=ITEMS for a list, as the set command does.
func ParseChange(text string) (Change, error) {
	change, err := edit.ParseChange(text)
	return change, mask.Argument(err)
}

// ParseCondition reads KEY=GLOB or KEY!=GLOB.
func ParseCondition(text string) (Condition, error) {
	condition, err := edit.ParseCondition(text)
	return condition, mask.Argument(err)
}

// SettableKeys lists the keys that a [Change] or a [Condition] may name.
func SettableKeys() []string { return edit.Keys() }

// SetResult is a config before and after [Set].
type SetResult struct {
	// The files of After hold only the diagnostics that Before does not have.
	Before, After *Config
	// Matched and Changed name harnesses, in load order. So does LostModel, for those whose plain model gave way to a
	// pin. The daemon does not apply pins yet, so these may then run their client's default model.
	Matched, Changed, LostModel []string
}

// AddsErrors reports whether the change brings a new error, so that it should not be written.
func (r SetResult) AddsErrors() bool {
	return slices.ContainsFunc(r.After.Files, func(file *File) bool {
		return slices.ContainsFunc(file.Diagnostics, isError)
	})
}

func isError(d diag.Diagnostic) bool { return d.Severity == diag.Error }

// Set makes the changes, as [File.EditHarness] does, to each selected harness in all files of the config,
// and checks the result. It writes nothing: compare the files' Text. It fails with an [*UnreadableError]
// if a harness may be out of sight, and with [ErrNoMatch].
func Set(path, text string, options Options, selection Selection, changes ...Change) (SetResult, error) {
	before := Check(path, text, options)
	result := SetResult{Before: before}
	if err := before.checkWhole(); err != nil {
		return result, err
	}
	selected, err := selection.From(before.loaded)
	if err != nil {
		return result, before.masker.Error(err)
	}
	texts, err := edit.Set(selected, changes)
	if err != nil {
		return result, before.masker.Error(err)
	}
	if changed, isChanged := texts[path]; isChanged {
		text = changed
	}
	options.Files = files.Overlay{Texts: texts, Base: before.loaded.World.Files}
	result.After = Check(path, text, options)
	if slices.ContainsFunc(result.After.Files, mayOmitErrors) {
		return result, before.unreadable("it would have too many errors to tell whether one is new")
	}
	result.After.removeDiagnosticsOf(before)
	outcome := mask.Value(before.masker, edit.OutcomeOf(selected, result.After.loaded, changes))
	result.Matched, result.Changed, result.LostModel = outcome.Matched, outcome.Changed, outcome.LostModel
	return result, nil
}

// mayOmitErrors relies on errors being the last diagnostics to be left out.
func mayOmitErrors(file *File) bool {
	isAdvice := func(d diag.Diagnostic) bool { return !isError(d) }
	return file.Omitted > 0 && !slices.ContainsFunc(file.Diagnostics, isAdvice)
}

// removeDiagnosticsOf leaves only the diagnostics that an earlier state of the config does not have.
func (c *Config) removeDiagnosticsOf(earlier *Config) {
	// An edit moves ranges, so a diagnostic is known by its harness instead.
	type identity struct{ path, harness, message string }
	identify := func(file *File, d diag.Diagnostic) identity {
		id := identity{path: file.Path, message: d.Message}
		if harness := file.loaded.HarnessAt(d.Range.Start); harness != nil {
			id.harness = harness.Name
		}
		return id
	}
	known := map[identity]int{}
	for _, file := range earlier.Files {
		for _, d := range file.Diagnostics {
			known[identify(file, d)]++
		}
	}
	for _, file := range c.Files {
		var added []diag.Diagnostic
		for _, d := range file.Diagnostics {
			id := identify(file, d)
			known[id]--
			if known[id] < 0 {
				added = append(added, d)
			}
		}
		file.Diagnostics = added
	}
}
