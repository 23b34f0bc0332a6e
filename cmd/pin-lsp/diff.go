package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/pin-lsp/pin-lsp/internal/report"
	"github.com/pin-lsp/pin-lsp/pincore"
)

// diffRun is one run of the diff command.
type diffRun struct {
	inputFlags
	format, base string
	strict       bool
}

func newDiffCommand() *cobra.Command {
	run := &diffRun{}
	command := &cobra.Command{
		Use:   "diff OLD NEW | --base REV [PATH]",
		Short: "Show how pins changed, and whether they became weaker",
		Long: `Compare the effective pins, and the policy, of two configs. Spelling, the file that
a harness is in, and defaults that are written out make no difference.

With --base, the old config is read from a git revision and the new one from the
work tree. A directory stands for all the configs below it. "REV..." stands for
the merge base of REV and HEAD.

Exit status: 1 if anything is weaker (with --strict, or changed), 2 if the configs
cannot be compared, and 0 otherwise.`,
		Example: `  pin-lsp diff --base HEAD
  pin-lsp diff --base origin/main... --format github .
  pin-lsp diff ~/.config/harness/harness.toml harness.toml`,
		RunE: func(command *cobra.Command, args []string) error {
			switch hasBase := command.Flags().Changed("base"); {
			case hasBase && run.base == "":
				return errors.New("--base is empty; name a revision, such as HEAD or origin/main")
			case hasBase && len(args) > 1, !hasBase && len(args) != 2:
				return errors.New("name two configs, OLD and NEW, or use --base REV with at most one")
			}
			return run.execute(args)
		},
	}
	run.addTo(command)
	addFormat(command, &run.format, report.Text, report.Markdown, report.GitHub, report.JSON)
	command.Flags().StringVar(&run.base, "base", "", "read the old config from the git revision `REV`")
	command.Flags().BoolVar(&run.strict, "strict", false, "exit with 1 on a changed pin too")
	command.Flags().Lookup("no-files").Hidden = true
	completeFlag(command, "base", cobra.NoFileCompletions)
	return command
}

func (r *diffRun) execute(args []string) error {
	r.noFiles = true // The result must not depend on what is installed where the command runs.
	load := r.loadTwo
	if r.base != "" {
		load = r.loadWithBase
	}
	comparisons, err := load(args)
	if err != nil {
		return err
	}
	var pairs []pincore.Pair
	for _, c := range comparisons {
		pairs = append(pairs, pincore.Pair{Before: c.Before.Config, After: c.After.Config})
	}
	differences, err := pincore.CompareAll(pairs)
	if err != nil {
		return r.cannotCompare(comparisons, err)
	}
	fails := false
	for i := range comparisons {
		c := &comparisons[i]
		c.Differences = differences[i]
		for _, d := range c.Differences {
			fails = fails || d.Effect == pincore.Weaker || r.strict && d.Effect == pincore.Changed
		}
		c.Before.Name, c.After.Name = namesFor(r.format, c.Before.Name), namesFor(r.format, c.After.Name)
	}
	if err := report.Differences(os.Stdout, os.Stderr, r.format, comparisons, report.StyleOf(os.Stdout)); err != nil {
		return err
	}
	if fails {
		return errFindings
	}
	return nil
}

// cannotCompare shows the errors of the config that cannot be read, and says which one it is.
func (r *diffRun) cannotCompare(comparisons []report.Comparison, err error) error {
	unreadable, isUnreadable := errors.AsType[*pincore.UnreadableError](err)
	if !isUnreadable {
		return err
	}
	var (
		side  report.Checked
		which string
	)
	for _, c := range comparisons {
		switch unreadable.Config {
		case c.After.Config:
			side, which = c.After, "the new config"
		case c.Before.Config:
			side, which = c.Before, "the old config"
			if r.base != "" {
				side.Name = func(path string) string { return r.base + ":" + c.Before.Name(path) }
			}
		}
	}
	showErrors(side)
	return fmt.Errorf("cannot compare: in %s, %s, %w", which, side.Name(side.Entry.Path), err)
}
