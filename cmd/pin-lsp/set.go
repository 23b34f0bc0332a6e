package main

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pin-lsp/pin-lsp/internal/report"
	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

// setRun is one run of the set command.
type setRun struct {
	inputFlags
	selectionFlags
	unset []string
	diff  bool
}

func newSetCommand() *cobra.Command {
	run := &setRun{}
	command := &cobra.Command{
		Use:   "set PATH [--harness GLOB]... [--where KEY=VALUE]... KEY=VALUE...",
		Short: "Set or remove keys on many harnesses at once",
		Long: `Set keys on every matching harness, in all of a config's files. Every other byte
stays. A pin's keys start with "model_pin.", and give an unpinned harness a pin.

  KEY=VALUE    sets a key; a list is a,b or ["a", "b"]
  KEY=         removes it
  KEY+=a,b     adds to a list, and KEY-=a,b removes from one

Exit status: 0 if the change is written, 1 if it matches nothing or would add an
error, and 2 if it cannot be made. All files are written, or none.`,
		Example: `  pin-lsp set harness.toml --where model_pin.model=z-ai/glm-5.2 model_pin.model=z-ai/glm-5.3
  pin-lsp set harness.toml --harness 'review-*' --diff model_pin.providers-=together timeout=20m
  pin-lsp set harness.toml --where model_pin= --where harness=claude-code \
    model_pin.route=anthropic model_pin.model=claude-sonnet-5-5`,
		ValidArgsFunction: completeSetArguments,
		RunE:              func(_ *cobra.Command, args []string) error { return run.execute(args) },
	}
	run.addTo(command)
	run.addSelectionTo(command, &run.inputFlags)
	flags := command.Flags()
	flags.StringArrayVar(&run.unset, "unset", nil, "remove `KEY`, as KEY= does (repeatable)")
	flags.BoolVar(&run.diff, "diff", false, "only print what would change")
	flags.Lookup("stdin-path").Hidden = true
	completeFlag(command, "unset", completeBareKeys)
	return command
}

func (r *setRun) execute(args []string) error {
	if len(args) == 0 || len(args)+len(r.unset) < 2 || isAssignment(args[0]) {
		return errors.New("name a config and then a change, as in: pin-lsp set harness.toml timeout=20m")
	}
	selection, err := r.selection()
	if err != nil {
		return err
	}
	changes, err := r.changes(args[1:])
	if err != nil {
		return err
	}
	if args[0] == stdinArgument {
		return errors.New("set changes files in place, so it cannot read standard input")
	}
	in, err := r.readOne(args[:1])
	if err != nil {
		return err
	}
	result, err := pincore.Set(in.path, in.text, in.options, selection, changes...)
	_, isUnreadable := errors.AsType[*pincore.UnreadableError](err)
	switch {
	case errors.Is(err, pincore.ErrNoMatch):
		complain(fmt.Errorf(`nothing was written: %w; "pin-lsp describe" lists the harnesses`, err))
		return errFindings
	case isUnreadable:
		showErrors(report.Checked{Config: result.Before, Name: in.nameOf})
		return fmt.Errorf("nothing was written: in %s, %w", in.name, err)
	case err != nil:
		return fmt.Errorf("nothing was written: %w", err)
	}
	after := report.Checked{Config: result.After, Name: in.nameOf}
	if result.AddsErrors() {
		// The refusal follows even if they cannot be printed.
		_ = report.GroupedFindings(os.Stderr, after, diag.Error, report.StyleOf(os.Stderr))
		complain(errors.New("nothing was written: the change would add the errors above; " +
			"set more keys with it, or choose fewer harnesses with --harness or --where"))
		return errFindings
	}
	pending := newBatch(args[0])
	if !isDirectory(args[0]) {
		pending.tree.AddConfig(result.Before, in.path, in.options.Env)
	}
	return r.finish(pending, result, after)
}

func isAssignment(argument string) bool {
	_, err := os.Lstat(argument)
	return err != nil && strings.Contains(argument, "=")
}

func (r *setRun) changes(assignments []string) ([]pincore.Change, error) {
	var texts []string
	for _, key := range r.unset {
		texts = append(texts, strings.TrimSuffix(key, "=")+"=")
	}
	var changes []pincore.Change
	for _, text := range append(texts, assignments...) {
		change, err := pincore.ParseChange(text)
		if err != nil {
			return nil, err
		}
		changes = append(changes, change)
	}
	return changes, nil
}

// finish writes or previews the change, and reports what it brings.
func (r *setRun) finish(pending *batch, result pincore.SetResult, after report.Checked) error {
	changed := slices.DeleteFunc(slices.Clone(result.Before.Files), func(old *pincore.File) bool {
		return after.File(old.Path) == nil || after.File(old.Path).Text == old.Text
	})
	for _, old := range changed {
		if err := pending.checkInside(old.Path); err != nil {
			return fmt.Errorf("nothing was written: %w; name a directory that holds the whole config, "+
				"or leave out that file's harnesses with --harness", pathError(after.Name(old.Path), err))
		}
	}
	out := os.Stdout
	for _, old := range changed {
		name, current := after.Name(old.Path), after.File(old.Path)
		if r.diff {
			if err := report.Diff(out, name, old, current, report.StyleOf(out)); err != nil {
				return err
			}
		} else if err := pending.add(name, old.Path, old.Text, current.Text); err != nil {
			return fmt.Errorf("nothing was written: %w", pathError(name, err))
		}
	}
	if err := pending.write(out, "Wrote %s."); err != nil {
		return err
	}
	if r.diff {
		out = os.Stderr
	}
	if err := report.GroupedFindings(out, after, diag.Info, report.StyleOf(out)); err != nil {
		return err
	}
	return report.SetSummary(out, result, len(changed), r.diff, report.StyleOf(out))
}

func completeSetArguments(c *cobra.Command, args []string, word string) ([]cobra.Completion, cobra.ShellCompDirective) {
	if len(args) == 0 {
		return nil, cobra.ShellCompDirectiveDefault
	}
	return completeKeys(c, args, word)
}

func completeBareKeys(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
	return pincore.SettableKeys(), cobra.ShellCompDirectiveNoFileComp
}

func completeKeys(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
	keys := pincore.SettableKeys()
	for i := range keys {
		keys[i] += "="
	}
	return keys, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveNoSpace
}
