package main

import (
	"fmt"
	"os"
	"slices"

	"github.com/pin-lsp/pin-lsp/internal/report"
	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/files"
)

// takesOutput reports whether standard output carries a diff or a fixed text, in place of the findings.
func (r *checkRun) takesOutput(arguments []string) bool {
	return r.diff || r.fix && slices.Contains(arguments, stdinArgument)
}

// fixFiles applies or previews the fixes of every config on disk, before any is reported on.
// A path that cannot be read is left for the report to name.
func (r *checkRun) fixFiles(arguments []string, options pincore.Options) error {
	pending, covered := newBatch(arguments...), map[string]bool{}
	plan := func(in input) {
		if covered[in.path] {
			return
		}
		before := in.check()
		if !in.isFound() {
			pending.tree.AddConfig(before.Config, in.path, options.Env)
		}
		r.planFixes(pending, before)
		for _, file := range before.Files {
			covered[file.Path] = pending.tree.Holds(file.Path)
		}
	}
	for _, argument := range arguments {
		if argument != stdinArgument {
			r.each(argument, options, visitor{visit: plan, fail: func(error) {}})
		}
	}
	// The other formats are for programs, and have no place for the names.
	out := os.Stderr
	if r.format == report.Text && !r.takesOutput(arguments) {
		out = os.Stdout
	}
	return pending.write(out, "Fixed %s.")
}

func (r *checkRun) planFixes(pending *batch, before report.Checked) {
	after := before.Fixed()
	for _, old := range before.Files {
		fixed, name := after.File(old.Path), before.Name(old.Path)
		switch {
		case fixed == nil || fixed.Text == old.Text || !pending.takes(name, old.Path):
		case r.diff:
			r.preview(name, old, fixed)
		default:
			if err := pending.add(name, old.Path, old.Text, fixed.Text); err != nil {
				r.fail(pathError(name, fmt.Errorf("not fixed: %w", err)))
			}
		}
	}
}

// fixPiped prints the fixed text of standard input, or the diff, and returns the check of the config as it
// then stands. The files on disk stay as they are.
func (r *checkRun) fixPiped(in input) report.Checked {
	before := in.check()
	fixed := before.Fixed().Entry
	switch {
	case r.diff && fixed.Text != before.Entry.Text:
		r.preview(in.name, before.Entry, fixed)
		return before
	case r.diff:
		return before
	case fixed.Text != before.Entry.Text:
		in.text = fixed.Text
		r.report.Note("Fixed " + in.name + ".")
	}
	if err := printPiped(in); err != nil {
		r.fail(pathError(in.name, err))
	}
	return in.check()
}

func (r *checkRun) preview(name string, old, fixed *pincore.File) {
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
