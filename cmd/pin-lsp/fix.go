package main

import (
	"fmt"
	"os"
	"slices"

	"github.com/pin-lsp/pin-lsp/internal/host"
	"github.com/pin-lsp/pin-lsp/internal/report"
	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/files"
)

// takesOutput reports whether standard output carries a diff or a fixed text, in place of the findings.
func (r *checkRun) takesOutput(arguments []string) bool {
	return r.diff || r.fix && slices.Contains(arguments, stdinArgument)
}

// applyFixes applies or previews the fixes, and returns the check of the config as it then stands.
func (r *checkRun) applyFixes(in input) report.Checked {
	before := in.check()
	after := pincore.Fix(in.path, in.text, in.options)
	changed := false
	for _, old := range before.Files {
		fixed := after.File(old.Path)
		// With standard input, the files on disk stay as they are.
		if fixed == nil || fixed.Text == old.Text || in.piped && old != before.Entry {
			continue
		}
		name := in.nameOf(old.Path)
		if r.diff {
			r.preview(name, old, fixed)
			continue
		}
		if !in.piped {
			if err := host.Rewrite(host.Native(old.Path), old.Text, fixed.Text); err != nil {
				r.fail(pathError(name, fmt.Errorf("not fixed: %w", err)))
				continue
			}
		}
		r.report.Note("Fixed " + name + ".")
		changed = true
		if old == before.Entry {
			in.text = fixed.Text
		}
	}
	if in.piped && !r.diff {
		if err := printPiped(in); err != nil {
			r.fail(pathError(in.name, err))
		}
	}
	if !changed {
		return before
	}
	return in.check()
}

func (r *checkRun) preview(name string, old, fixed *pincore.File) {
	realPath := host.RealPath(host.Native(old.Path))
	if r.previewed[realPath] {
		return
	}
	r.previewed[realPath] = true
	if err := report.Diff(os.Stdout, name, old, fixed, report.StyleOf(os.Stdout)); err != nil {
		r.fail(err)
	}
}

// printPiped writes a piped text to standard output, unless it was too large to read whole.
func printPiped(in input) error {
	if len(in.text) > files.MaxSize {
		return fmt.Errorf("%w, so it was not copied to standard output", files.ErrTooLarge)
	}
	_, err := os.Stdout.WriteString(in.text)
	return err
}
