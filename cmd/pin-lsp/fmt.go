package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/pin-lsp/pin-lsp/internal/report"
	"github.com/pin-lsp/pin-lsp/internal/report/inert"
	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/format"
)

// fmtRun is one run of the fmt command.
type fmtRun struct {
	inputFlags
	check, diff bool

	pending *batch
	// last is the latest config that a diff has needed.
	last            *pincore.Config
	changed, failed bool
}

func newFmtCommand() *cobra.Command {
	run := &fmtRun{}
	command := &cobra.Command{
		Use:   "fmt [PATH...|-]",
		Short: "Format files in place, changing only white space",
		Long: `Format each file in place, and print the names of those that changed. Only
white space changes. A block that is aligned stays aligned.

A directory is searched for configs, and "-" formats standard input to standard
output. With no path, the nearest config and its drop-ins are formatted.

Exit status: 0 if all went well, 1 if --check found a file to change, and 2 if
a file could not be formatted, as when it has a syntax error.`,
		Example: `  pin-lsp fmt
  pin-lsp fmt --check .
  pin-lsp fmt --diff harness.toml`,
		PreRun: collectRarely,
		RunE:   func(_ *cobra.Command, args []string) error { return run.execute(args) },
	}
	flags := command.Flags()
	flags.BoolVar(&run.check, "check", false, "write nothing, and exit with 1 if a file would change")
	flags.BoolVar(&run.diff, "diff", false, "write nothing, and print what would change")
	flags.StringVar(&run.stdinPath, "stdin-path", "", "treat standard input as the file at `PATH`")
	return command
}

func (r *fmtRun) execute(given []string) error {
	options := r.options()
	arguments, err := r.arguments(given, options)
	if err != nil {
		return err
	}
	r.pending = newBatch(arguments...)
	visit := func(in input) {
		if in.isFound() || len(given) == 0 && !in.piped {
			r.formatConfig(in)
		} else {
			r.formatFile(in)
		}
	}
	noteForeign := func(name string) { fmt.Fprintln(os.Stderr, inert.Text(skippedAsForeign(name, "formatted"))) }
	for _, argument := range arguments {
		r.each(argument, options, visitor{visit: visit, fail: r.fail, skip: noteForeign, takesSettingsAlone: true})
	}
	switch err := r.pending.write(os.Stdout, "%s"); {
	case err != nil:
		return err
	case r.failed:
		return errCouldNotRun
	case r.check && r.changed:
		return errFindings
	}
	return nil
}

func (r *fmtRun) formatConfig(in input) {
	config := in.check().Config
	if !in.isFound() {
		r.pending.tree.AddConfig(config, in.path, in.options.Env)
	}
	for _, file := range config.Files {
		if file.Installed {
			fmt.Fprintf(os.Stderr, "Left %s as it is: it is installed, and no part of this copy.\n", inert.Text(file.Path))
			continue
		}
		r.formatFile(input{name: in.nameOf(file.Path), path: file.Path, text: file.Text, checked: config})
	}
}

func (r *fmtRun) formatFile(in input) {
	formatted, err := format.Text(in.path, in.text)
	if !in.piped && (formatted == in.text && err == nil || !r.pending.takes(in.name, in.path)) {
		return
	}
	if _, isSyntax := errors.AsType[*format.SyntaxError](err); isSyntax {
		err = fmt.Errorf(`%w, which "pin-lsp check" explains`, err)
	}
	// A text that cannot be formatted is copied all the same, so that an editor's filter does not lose it.
	if in.piped && !r.check && !r.diff {
		in.text = formatted
		err = cmp.Or(printPiped(in), err)
	} else if err == nil && formatted != in.text {
		r.changed = true
		err = r.change(in, formatted)
	}
	if err != nil {
		r.fail(pathError(in.name, fmt.Errorf("not formatted: %w", err)))
	}
}

// change plans, or only shows, a file's new text.
func (r *fmtRun) change(in input, formatted string) error {
	if r.diff {
		before := r.inItsConfig(in)
		after := pincore.Check(in.path, formatted, pincore.Options{Scope: before.Scope}).Entry
		return report.Diff(os.Stdout, in.name, before, after, report.StyleOf(os.Stdout))
	}
	if !r.check {
		return r.pending.add(in.name, in.path, in.text, formatted)
	}
	_, err := fmt.Println(inert.Text(in.name))
	return err
}

// inItsConfig returns a file as its whole config sees it, which tells a diff what is secret. The drop-ins of one
// config, named one after another, cost one check.
func (r *fmtRun) inItsConfig(in input) *pincore.File {
	if r.last == nil || r.last.File(in.path) == nil || r.last.File(in.path).Text != in.text {
		r.last = in.check().Config
	}
	return r.last.File(in.path)
}

func (r *fmtRun) fail(err error) {
	complain(err)
	r.failed = true
}
