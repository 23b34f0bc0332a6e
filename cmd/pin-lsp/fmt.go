package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/pin-lsp/pin-lsp/internal/host"
	"github.com/pin-lsp/pin-lsp/internal/report"
	"github.com/pin-lsp/pin-lsp/internal/report/inert"
	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/format"
)

// fmtRun is one run of the fmt command.
type fmtRun struct {
	inputFlags
	check, diff bool

	// done holds the real paths of the files that have been looked at.
	done map[string]bool
	// checked holds files as their whole config sees them, which tells a diff what is secret.
	checked         map[string]*pincore.File
	changed, failed bool
}

func newFmtCommand() *cobra.Command {
	run := &fmtRun{done: map[string]bool{}, checked: map[string]*pincore.File{}}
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
	for _, argument := range arguments {
		switch {
		case isDirectory(argument):
			r.formatDirectory(argument, options)
		case len(given) == 0 && argument != stdinArgument:
			r.formatConfig(entry{name: argument}, options, func(string) bool { return true })
		default:
			r.formatArgument(argument, options)
		}
	}
	switch {
	case r.failed:
		return errCouldNotRun
	case r.check && r.changed:
		return errFindings
	}
	return nil
}

// formatDirectory leaves alone the files of a config that lie outside dir.
func (r *fmtRun) formatDirectory(dir string, options pincore.Options) {
	root := host.Native(host.RealPath(dir))
	isInside := func(path string) bool {
		relative, err := filepath.Rel(root, host.Native(host.RealPath(filepath.Dir(host.Native(path)))))
		return err == nil && filepath.IsLocal(relative)
	}
	entries, foreign := discover(dir, options, r.fail)
	for _, e := range entries {
		r.formatConfig(e, options, isInside)
	}
	for _, name := range foreign {
		fmt.Fprintf(os.Stderr, "Skipped %s, which seems to be another tool's; name it to have it formatted.\n",
			inert.Text(name))
	}
	if len(entries) == 0 {
		r.fail(pathError(dir, errNoConfigBelow))
	}
}

func (r *fmtRun) formatConfig(e entry, options pincore.Options, wanted func(path string) bool) {
	in, err := readFile(e.name, options)
	if err != nil {
		r.fail(err)
		return
	}
	for _, file := range r.remember(in.checkUnless(e.checked).Config).Files {
		if wanted(file.Path) {
			r.formatFile(input{name: in.nameOf(file.Path), path: file.Path, text: file.Text, options: options})
		}
	}
}

func (r *fmtRun) formatArgument(argument string, options pincore.Options) {
	in, err := r.read(argument, options)
	if err != nil {
		r.fail(err)
		return
	}
	r.formatFile(in)
}

func (r *fmtRun) formatFile(in input) {
	if !in.piped {
		realPath := host.RealPath(host.Native(in.path))
		if r.done[realPath] {
			return
		}
		r.done[realPath] = true
	}
	formatted, err := format.Text(in.path, in.text)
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

// change writes, or only shows, a file's new text.
func (r *fmtRun) change(in input, formatted string) error {
	if r.diff {
		before := r.checked[in.path]
		if before == nil || before.Text != in.text {
			before = r.remember(in.check().Config).Entry
		}
		after := pincore.Check(in.path, formatted, pincore.Options{Scope: before.Scope}).Entry
		return report.Diff(os.Stdout, in.name, before, after, report.StyleOf(os.Stdout))
	}
	if !r.check {
		if err := host.Rewrite(host.Native(in.path), in.text, formatted); err != nil {
			return err
		}
	}
	_, err := fmt.Println(inert.Text(in.name))
	return err
}

func (r *fmtRun) remember(config *pincore.Config) *pincore.Config {
	if r.diff {
		for _, file := range config.Files {
			r.checked[file.Path] = file
		}
	}
	return config
}

func (r *fmtRun) fail(err error) {
	complain(err)
	r.failed = true
}
