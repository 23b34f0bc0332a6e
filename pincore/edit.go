package pincore

import (
	"errors"
	"fmt"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/edit"
	"github.com/pin-lsp/pin-lsp/pincore/internal/phrase"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
)

// Change is one change to a key of a harness.
//
//   - Key is a harness's key, such as "timeout", or a pin's, such as "model_pin.model". "model_pin" itself can only
//     be removed.
//   - Value is a string, bool, int, int64, float64, []string or nil.
//   - Operation is [Assign] unless it is set.
type Change = edit.Change

// Operation is what a [Change] does with its value.
type Operation = edit.Operation

const (
	// Assign gives the key the value, or removes the key if the value is nil.
	Assign = edit.Assign
	// AddItems appends to a list the strings that it does not hold yet. In args and argv, the strings
	// are one run of words, such as a flag and its value, which is added or removed as a whole.
	AddItems = edit.AddItems
	// RemoveItems takes strings out of a list. A list that becomes empty is removed.
	RemoveItems = edit.RemoveItems
)

// Value returns a harness's key as it is written, unmasked. It is nil if the key is absent.
// See [Change] for the keys and the types.
func (c *Config) Value(harness, key string) any {
	return edit.WrittenValue(c.loaded.Find(schema.Harness, harness), key)
}

// ValueAt is [Config.Value] for the harness whose table or pin holds offset.
func (f *File) ValueAt(offset int, key string) any {
	return edit.WrittenValue(f.loaded.HarnessAt(offset), key)
}

// EditHarness returns the edits that make all the changes, in order, to the harness whose table or
// pin holds offset. Make them with [diag.Apply]. Every other byte stays, but for the comment on a removed line.
//
// Setting a pin's key on a harness with no pin adds one. If that sets model_pin.model, the
// harness's plain model is removed. Setting model beside a pin fails with the checker's own
// message; in all other cases the result may have errors.
func (f *File) EditHarness(offset int, changes ...Change) ([]diag.Edit, error) {
	harness := f.loaded.HarnessAt(offset)
	if harness == nil {
		return nil, errors.New("there is no harness at this place")
	}
	edits, err := edit.Harness(harness.Base(), changes)
	return edits, f.config.masker.Error(err)
}

// LosesModel reports whether [File.EditHarness] would put a pin in the place of a plain model. Tell the user what that
// costs, which is pin.NotAppliedYet.
func (f *File) LosesModel(offset int, changes ...Change) bool {
	harness := f.loaded.HarnessAt(offset)
	return harness != nil && edit.LosesModel(harness.Base(), changes)
}

// Edit is [File.EditHarness] for one key of the harness with a name. It also returns the file to edit.
func (c *Config) Edit(harness, key string, value any) (*File, []diag.Edit, error) {
	table, err := c.harnessTable(harness)
	if err != nil {
		return nil, nil, err
	}
	if table.HasAlternatives() {
		return nil, nil, fmt.Errorf("several branches of a template declare harness %s", phrase.Quote(harness))
	}
	edits, err := edit.Harness(table, []Change{{Key: key, Value: value}})
	return c.File(table.File.Path), edits, c.masker.Error(err)
}
