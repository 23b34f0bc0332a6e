package pincore

import (
	"errors"
	"fmt"
	"slices"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/files"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/policy"
)

// ErrNoMatch is the error for a selection that leaves no harness.
var ErrNoMatch = errors.New("no harness matches")

// Selection chooses harnesses. The zero value chooses all.
type Selection struct {
	// Names holds globs, of which a harness's name must match one.
	Names []string
	// Where holds conditions, which must all hold.
	Where []Condition
}

// Condition tests the value that a key has in effect, default included.
type Condition struct {
	// Key is as in a [Change].
	Key string
	// Glob must match the value, or one item of a list. If it is empty, the key must have no value.
	Glob    string
	Negated bool
}

// SetResult is a config before and after [Set].
type SetResult struct {
	// The files of After hold only the diagnostics that Before does not have.
	Before, After *Config
	// Matched and Changed name harnesses, in load order.
	Matched, Changed []string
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
	selected, err := selection.from(before)
	if err != nil {
		return result, errorWithoutSecrets(before.loaded, err)
	}
	texts := map[string]string{}
	for _, file := range before.loaded.Files {
		texts[file.Path] = file.Tree.Text
		if selected[file] == nil {
			continue
		}
		texts[file.Path], err = rewrite(file, selected[file], changes)
		if err != nil {
			return result, errorWithoutSecrets(before.loaded, err)
		}
	}
	options.Files = files.Overlay{Texts: texts, Base: before.loaded.World.Files}
	result.After = Check(path, texts[path], options)
	if slices.ContainsFunc(result.After.Files, mayOmitErrors) {
		return result, before.unreadable("it would have too many errors to tell whether one is new")
	}
	result.After.removeDiagnosticsOf(before)
	for _, file := range before.loaded.Files {
		if selected[file] != nil {
			result.addFile(file, selected[file], changes)
		}
	}
	return result, nil
}

// addFile finds each harness again by its position, since a template may declare a name in several branches.
func (r *SetResult) addFile(file *config.File, selected []*config.Table, changes []Change) {
	var current []*config.Table
	if after := r.After.File(file.Path); after != nil {
		current = harnessesIn(after.loaded)
	}
	for i, harness := range harnessesIn(file) {
		if len(selected) > 0 && selected[0] == harness && i < len(current) {
			r.add(harness, current[i], changes)
			selected = selected[1:]
		}
	}
}

func (r *SetResult) add(harness, after *config.Table, changes []Change) {
	name := r.Before.Entry.Redact(harness.Name)
	r.Matched = append(r.Matched, name)
	differs := func(change Change) bool {
		old, _ := literalOf(writtenValue(harness, change.Key))
		current, _ := literalOf(writtenValue(after, change.Key))
		return old != current
	}
	if (harness.Pin == nil) != (after.Pin == nil) || slices.ContainsFunc(changes, differs) {
		r.Changed = append(r.Changed, name)
	}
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

// from returns the selected harnesses, by file. Each glob must match some name, or it may be a mistake.
func (s Selection) from(c *Config) (map[*config.File][]*config.Table, error) {
	for _, glob := range s.Names {
		if slices.ContainsFunc(c.harnessTables(), func(t *config.Table) bool { return matches(glob, t.Name) }) {
			continue
		}
		if policy.IsGlob(glob) {
			return nil, fmt.Errorf("%w %s", ErrNoMatch, config.Show(glob))
		}
		_, err := c.harnessTable(glob)
		return nil, fmt.Errorf("%w: %w", ErrNoMatch, err)
	}
	selected := map[*config.File][]*config.Table{}
	for _, harness := range c.harnessTables() {
		isSelected, err := s.includes(harness)
		if err != nil {
			return nil, err
		}
		if isSelected {
			selected[harness.File] = append(selected[harness.File], harness)
		}
	}
	if len(selected) == 0 {
		return nil, ErrNoMatch
	}
	return selected, nil
}

func matches(glob, text string) bool { return glob == text || policy.Matches(glob, text) }

func (s Selection) includes(harness *config.Table) (bool, error) {
	if s.Names != nil && !slices.ContainsFunc(s.Names, func(glob string) bool { return matches(glob, harness.Name) }) {
		return false, nil
	}
	var unknown error
	for _, condition := range s.Where {
		values, err := valuesInEffect(harness, condition.Key)
		holds := slices.ContainsFunc(values, func(value string) bool { return matches(condition.Glob, value) })
		if condition.Glob == "" {
			holds = len(values) == 0
		}
		if err != nil {
			unknown = err
		} else if holds == condition.Negated {
			return false, nil
		}
	}
	return unknown == nil, unknown
}

// valuesInEffect returns a key's value as text, or the items of a list, or nothing.
func valuesInEffect(harness *config.Table, name string) ([]string, error) {
	key, err := declaredKey(name)
	if err != nil {
		return nil, err
	}
	field := decidingField(harness, name)
	switch {
	case field != nil && field.State == config.Uncertain:
		return nil, fmt.Errorf("%s of harness %s is not known here, so the harness can be neither chosen nor left out",
			name, config.Show(harness.Name))
	case field != nil && field.State != config.Unset && key.Table != nil:
		return []string{"true"}, nil
	case field != nil && field.State != config.Unset && field.List() != nil:
		return field.List(), nil
	case field != nil && field.State != config.Unset:
		return []string{fmt.Sprint(valueOf(field))}, nil
	case name == "enabled":
		return []string{fmt.Sprint(describe(harness).Enabled)}, nil
	case name != key.Name && harness.Pin == nil, !hasPlainDefault(key):
		return nil, nil
	}
	return []string{key.Default}, nil
}
