package rules

import (
	"path"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/grammar"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/suggest"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// A workdir with placeholders is a directory for each run, and workdir_retain says how many of those stay.

const pathSeparators = `/\`

func isTemplated(workdir *config.Field) bool { return suggest.HasBraces(workdir.Text()) }

// directoryPerRun is the fix that gives each run a directory inside the plain workdir.
func directoryPerRun(_ *checker, harness *config.Table, _ string) []diag.Fix {
	written := harness.Text("workdir")
	if written == "" {
		return nil
	}
	perRun := strings.TrimRight(written, pathSeparators) + "/{{run.id}}"
	return fixes(Choice(harness, "workdir", perRun, " (each run starts in an empty directory)"))
}

// checkRetention holds workdir to the shape in which the daemon can find older runs: all in one fixed directory.
func checkRetention(_ *checker, harness *config.Table, retain *config.Field) {
	workdir := harness.Valid("workdir")
	if workdir == nil {
		return
	}
	written := workdir.Text()
	seen := written
	if harness.File.Scope == schema.Project && strings.IndexAny(written, "/~") != 0 {
		seen = path.Join("/project", written) // The daemon first joins it to the project's root, whatever that is.
	}
	cut := strings.LastIndexAny(seen, pathSeparators)
	d := diag.Diagnostic{
		Code: diag.KeyConflict, Range: workdir.Node.Range,
		Related: []diag.Related{related(harness.File, retain.Node.KeyRange, "workdir_retain is set here")},
	}
	switch {
	case cut < 0:
		d.Message = "with workdir_retain, workdir must name the directory that holds the runs, and then the run's own"
		d.Help = "put a directory before it, as in ~/jobs/{{run.id}}"
	case cut == len(seen)-1:
		d.Message = "with workdir_retain, workdir must end with the run's own directory, not with a separator"
		d.Help = "remove the separator"
		literal := syntax.Quote(strings.TrimRight(written, pathSeparators))
		d.Fixes = fixes(fix("Remove the last separator", diag.Preferred, harness.Set("workdir", literal)...))
	case suggest.HasBraces(seen[:cut]):
		d.Message = "with workdir_retain, only the last element of workdir may have a placeholder, " +
			"since the daemon looks for older runs in one fixed directory"
		d.Help = "write the other elements literally, as in ~/jobs/tidy/{{run.id}}"
		offerLiteralName(harness, workdir, &d)
	default:
		return
	}
	removeLimit := removal(harness, retain, diag.Optional)
	removeLimit.Title += " (every directory then stays)"
	d.Fixes = append(d.Fixes, removeLimit)
	reportInvalid(harness, workdir, d)
}

// offerLiteralName writes out {{harness.name}}, where it is the only placeholder above the last element.
func offerLiteralName(harness *config.Table, workdir *config.Field, d *diag.Diagnostic) {
	written := workdir.Text()
	cut := strings.LastIndexAny(written, pathSeparators)
	if syntax.QuoteKey(harness.Name) != harness.Name || !suggest.HasBraces(written[cut:]) {
		return
	}
	placeholders, _ := grammar.ParsePlaceholders(written[:cut])
	locator := harness.File.Tree.Locate(workdir.Node)
	var edits []diag.Edit
	for _, placeholder := range placeholders {
		if placeholder.Path != "harness.name" {
			return
		}
		edits = append(edits, diag.Edit{Range: locator.Range(placeholder.Start, placeholder.End), Text: harness.Name})
	}
	confidence := diag.Preferred
	if harness.File.Scope == schema.Project {
		confidence = diag.Optional // There a harness's full name starts with the project's.
	}
	d.Range = edits[0].Range
	d.Help = "write " + syntax.Clip(harness.Name) + " for {{harness.name}}; " +
		"the daemon's own manual has the placeholder there, but its loader refuses that"
	d.Fixes = fixes(fix("Change {{harness.name}} to "+syntax.Clip(harness.Name), confidence, edits...))
}
