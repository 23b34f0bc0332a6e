package main

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/pin-lsp/pin-lsp/internal/host"
	"github.com/pin-lsp/pin-lsp/internal/report"
	ws "github.com/pin-lsp/pin-lsp/internal/workspace"
	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/files"
)

// checkRun is one run of the check command.
type checkRun struct {
	inputFlags
	format                  string
	ignore                  []string
	strict, wire, fix, diff bool

	report *report.Report
	tree   *ws.Tree
	links  *ws.Links
	// covered holds the paths of the files that have been checked, as part of any config.
	covered map[string]bool
	// counted holds the real paths of the configs' first files, so that a link to one does not count again.
	counted  map[string]bool
	findings ws.Findings
	// firstWith holds the first config with each settings file, by that file's real path.
	firstWith map[string]report.Checked
	failed    bool
}

func newCheckCommand() *cobra.Command {
	run := &checkRun{covered: map[string]bool{}, counted: map[string]bool{}, firstWith: map[string]report.Checked{}}
	command := &cobra.Command{
		Use:   "check [PATH...|-]",
		Short: "Report what the daemon would refuse, and what will not work",
		Long: `Check each file as a config of its own, together with its drop-ins.

A directory is searched for configs, and "-" reads standard input. With no path,
the nearest harness.toml is checked, or else the daemon's global file.

Exit status: 0 if there is no error (with --strict, no warning either), 1 if
there is, and 2 if something could not be checked.`,
		Example: `  pin-lsp check
  pin-lsp check --strict --format github .
  pin-lsp check --diff harness.toml
  render-config | pin-lsp check --stdin-path ~/.config/harness/harness.toml -
  pin-lsp describe --format json | pin-lsp check --wire -`,
		RunE: func(_ *cobra.Command, args []string) error { return run.execute(args) },
	}
	run.addTo(command)
	addFormat(command, &run.format, report.Text, report.JSON, report.SARIF, report.GitHub)
	flags := command.Flags()
	flags.BoolVar(&run.strict, "strict", false, "exit with 1 on a warning too")
	flags.StringSliceVar(&run.ignore, "ignore", nil, "drop warnings with this `CODE` (repeatable)")
	flags.BoolVar(&run.fix, "fix", false, "apply the fixes with one right answer")
	flags.BoolVar(&run.diff, "diff", false, "only print what --fix would change")
	flags.BoolVar(&run.wire, "wire", false, "check pins in JSON harness records")
	completeFlag(command, "ignore", completeCodes(diag.Warning))
	return command
}

func (r *checkRun) execute(given []string) error {
	ignored, err := parseIgnored(r.ignore)
	if err != nil {
		return err
	}
	options := r.options()
	options.Ignore = ignored
	switch {
	case r.wire && (r.fix || r.diff || r.scope != ""):
		return errors.New("--wire reads JSON records, which have no fixes and no scope; " +
			"leave out --fix, --diff and --scope")
	case r.wire && len(given) == 0:
		return errors.New(`--wire needs a JSON file, or "-" for standard input`)
	}
	arguments, err := r.arguments(given, options)
	if err != nil {
		return err
	}
	out := os.Stdout
	if r.takesOutput(arguments) {
		out = os.Stderr
	}
	r.report = report.New(out, r.format, report.StyleOf(out))
	r.tree, r.links = treeOf(arguments...), ws.NewLinks(host.Directories{})
	if r.fix || r.diff {
		if err := r.fixFiles(arguments, options); err != nil {
			return err
		}
	}
	noteForeign := func(name string) { r.report.Note(skippedAsForeign(name, "checked")) }
	for _, argument := range arguments {
		if r.wire && isDirectory(argument) {
			r.fail(pathError(argument, files.ErrDirectory))
			continue
		}
		r.each(argument, options, visitor{visit: r.checkInput, fail: r.fail, skip: noteForeign})
	}
	for _, settings := range slices.Sorted(maps.Keys(r.firstWith)) {
		if unused := r.findings.Unused(settings); unused != nil {
			r.report.AddFiles(r.firstWith[settings], []*pincore.File{unused}, diag.Info)
		}
	}
	if r.format == report.JSON || r.format == report.SARIF {
		showSkipped(r.report.Skipped)
	}
	switch err := r.report.Close(); {
	case err != nil:
		return err
	case r.failed:
		return errCouldNotRun
	case r.report.Errors > 0, r.strict && r.report.Warnings > 0:
		return errFindings
	}
	return nil
}

func skippedAsForeign(name, done string) string {
	return fmt.Sprintf("Skipped %s, which seems to be another tool's; name it to have it %s.", name, done)
}

func (r *checkRun) checkInput(in input) {
	if r.covered[in.path] && (!in.piped || in.text == "") {
		return
	}
	var result report.Checked
	switch {
	case r.wire:
		result = report.Checked{Config: pincore.CheckWire(in.path, in.text, in.options), Name: in.nameOf}
	case in.piped && (r.fix || r.diff):
		result = r.fixPiped(in)
	default:
		result = in.check()
	}
	if result.Entry.Off {
		r.report.Skip("Skipped " + in.name + `, which has a "# pin-lsp: off" comment.`)
		return
	}
	if result.Entry.Kind == pincore.ManifestFile && result.Entry.Ownership == pincore.Foreign {
		r.report.Skip("Skipped " + in.name + ", which has no [harness] table of the daemon's.")
		return
	}
	if !in.piped {
		result.Name = namesFor(r.format, result.Name)
	}
	r.addNewFindings(result, in.piped)
	if !in.piped {
		r.noteOutsideDropIns(result)
	}
	if _, hasNoDirectory := in.options.Files.(files.AbsoluteOnly); hasNoDirectory && !r.wire {
		r.report.Skip("Relative paths were not followed; --stdin-path says where they start.")
	}
	for _, file := range result.Files {
		r.covered[file.Path] = true
	}
}

// noteOutsideDropIns names the directories outside the named tree from which drop-ins were read.
// The check itself says so of installed ones.
func (r *checkRun) noteOutsideDropIns(config report.Checked) {
	var dirs []string
	for _, file := range config.Files {
		if file.Scope == pincore.DropIn && !file.Installed && !r.tree.Holds(file.Path) {
			dirs = append(dirs, filepath.Dir(host.Native(r.links.RealPath(file.Path))))
		}
	}
	slices.Sort(dirs)
	for _, dir := range slices.Compact(dirs) {
		r.report.Note("Read drop-ins in " + dir + ", outside the tree that was named.")
	}
}

// addNewFindings reports what no other config of this run has reported.
func (r *checkRun) addNewFindings(config report.Checked, isPiped bool) {
	realPath := func(file *pincore.File) string {
		// Standard input need not be the text of the file that it stands for.
		if isPiped && file == config.Entry {
			return stdinName
		}
		return r.links.RealPath(file.Path)
	}
	first := realPath(config.Files[0])
	isNew := isPiped || !r.counted[first]
	r.counted[first] = true
	var unseen []*pincore.File
	for _, file := range config.Files {
		if len(file.Diagnostics) > 0 || file.Kind == pincore.SettingsFile {
			file = r.findings.Add(config.Config, file, realPath(file))
			unseen = append(unseen, file)
			isNew = isNew || len(file.Diagnostics) > 0
		}
	}
	if settings := config.Settings(); settings != nil && settings != config.Entry {
		if at := realPath(settings); r.firstWith[at].Config == nil {
			r.firstWith[at] = config
		}
	}
	if isNew {
		r.report.Count(config)
		r.report.AddFiles(config, unseen, diag.Info)
	}
}

// fail reports a part of the run that could not be done. The rest goes on.
func (r *checkRun) fail(err error) {
	complain(err)
	r.report.Failure(err.Error())
	r.failed = true
}
