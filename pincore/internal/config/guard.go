package config

import (
	"errors"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/gotemplate"
)

// ErrInstalled is the reason why [File.Guard] refuses any edit of an installed file.
var ErrInstalled = errors.New("the file is installed on this machine, and is no part of this copy of the config")

// Guard is the one gate for edits. It takes those that stand or fall together, and the offset of what they are meant
// for: a cursor, a finding or a table's header. It returns them as they must be written, or the reason to refuse them.
func (f *File) Guard(edits []diag.Edit, anchor int) ([]diag.Edit, error) {
	switch {
	case len(edits) > 0 && f.Installed:
		return nil, ErrInstalled
	case f.Template != nil:
		return f.Template.Guard(f.Tree, edits, anchor)
	}
	return edits, nil
}

// GuardEach is [File.Guard] for edits of which each is right wherever its own text is rendered.
func (f *File) GuardEach(edits ...diag.Edit) ([]diag.Edit, error) {
	var guarded []diag.Edit
	for _, edit := range edits {
		one, err := f.Guard([]diag.Edit{edit}, edit.Range.Start)
		if err != nil {
			return nil, err
		}
		guarded = append(guarded, one...)
	}
	return guarded, nil
}

// guardFixes drops the fixes that [File.Guard] refuses.
func (f *File) guardFixes(d *diag.Diagnostic) {
	if !f.Installed && (f.Template == nil || gotemplate.FixesActions(d.Code)) {
		return
	}
	// A finding about two places holds only where both are rendered.
	anchor := d.Range.Start
	for _, related := range d.Related {
		if related.Path == f.Path && f.Template.IsNarrower(related.Range.Start, anchor) {
			anchor = related.Range.Start
		}
	}
	var allowed []diag.Fix
	for _, fix := range d.Fixes {
		if edits, err := f.Guard(fix.Edits, anchor); err == nil {
			fix.Edits = edits
			allowed = append(allowed, fix)
		}
	}
	d.Fixes = allowed
}
