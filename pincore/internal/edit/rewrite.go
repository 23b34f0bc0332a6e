package edit

import (
	"errors"
	"fmt"
	"slices"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/files"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/load"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
)

// rewrite returns the text of file after the changes are made to each of the harnesses.
func rewrite(file *config.File, harnesses []*config.Table, changes []Change) (string, error) {
	for _, change := range changes {
		if err := change.validate(); err != nil {
			return "", err
		}
	}
	targets := map[*config.Table][]target{}
	for _, harness := range harnesses {
		for _, change := range changes {
			if err := refuseTemplated(harness, change); err != nil {
				return "", err
			}
		}
		targets[harness] = targetsOf(harness, changes)
	}
	original := harnessesIn(file)
	planFor := func(current []*config.Table) (plan, error) {
		var p plan
		for i, harness := range current {
			if err := p.add(harness, targets[original[i]]); err != nil {
				return p, err
			}
		}
		return p, nil
	}

	p, err := planFor(original)
	if err != nil {
		return "", err
	}
	written := diag.Apply(file.Tree.Text, p.writes)
	if len(p.removals) == 0 {
		return written, nil
	}
	if len(p.writes) > 0 {
		// A write may attach to a line that is to be removed, so the removals are planned again after it.
		file = reread(file, written)
		if len(harnessesIn(file)) != len(original) {
			return "", errors.New("the file cannot be edited until its syntax errors are fixed")
		}
		if p, err = planFor(harnessesIn(file)); err != nil {
			return "", err
		}
	}
	removals, err := file.GuardEach(file.Tree.RemoveWhole(p.removals...)...)
	if err != nil {
		return "", fmt.Errorf("the change is not made, since %w; edit the file by hand", err)
	}
	return diag.Apply(file.Tree.Text, removals), nil
}

func harnessesIn(file *config.File) []*config.Table {
	return slices.DeleteFunc(slices.Clone(file.Tables), func(t *config.Table) bool { return t.Schema != schema.Harness })
}

// reread binds a new text of file to the schema, without the other files of its config.
func reread(file *config.File, text string) *config.File {
	scopeOf := func(string) schema.Scope { return file.Scope }
	world := load.World{Format: schema.ConfigFormat, Files: files.Unknowable, ScopeOf: scopeOf}
	return config.Load(file.Path, text, world, nil).Entry
}
