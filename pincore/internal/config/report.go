package config

import (
	"cmp"
	"slices"
	"sort"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// Report adds a diagnostic, with its code's severity unless it has one. Advice can be silenced; errors cannot.
func (f *File) Report(d diag.Diagnostic) {
	if f.Config.HasTemplates() && !f.suitsTemplates(&d) {
		return
	}
	if d.Severity == 0 {
		d.Severity = d.Code.Severity()
	}
	kept := &f.adviceCount
	if d.Severity == diag.Error {
		kept = &f.errorCount
		if !d.Code.IsPolicy() {
			f.markRefused(d.Range.Start)
		}
	} else if slices.Contains(f.Config.Ignore, d.Code) || f.IsSilenced(d.Code, d.Range.Start) {
		return
	}
	f.guardFixes(&d)
	if f.Config.Fixing && len(d.Fixes) > 0 && d.Fixes[0].Confidence == diag.Certain {
		f.CertainFixes = append(f.CertainFixes, d.Fixes[0])
	}
	if *kept == syntax.MaxDiagnostics {
		f.Omitted++
		return
	}
	*kept++
	d.Fixes = slices.DeleteFunc(d.Fixes, func(fix diag.Fix) bool { return len(fix.Edits) == 0 })
	f.Diagnostics = append(f.Diagnostics, d)
}

// markRefused records an error for which the daemon would refuse the file.
func (f *File) markRefused(offset int) {
	f.refusedByDaemon = true
	for table := f.tableAround(offset); table != nil; table = table.Owner {
		table.Faulty = true
		table.Base().Faulty = true
	}
}

// IsRefusedByDaemon reports whether the file has an error other than a breach of the policy.
func (f *File) IsRefusedByDaemon() bool { return f.refusedByDaemon }

// HasErrors reports whether the file has any error.
func (f *File) HasErrors() bool { return f.errorCount > 0 }

// tableAround returns the table that an error at offset makes faulty, or nil.
func (f *File) tableAround(offset int) *Table {
	if !f.IsJSON() {
		return f.TableAt(offset)
	}
	after := sort.Search(len(f.records), func(i int) bool { return f.records[i].at.Start > offset })
	if after > 0 && offset < f.records[after-1].at.End {
		return f.records[after-1].harness
	}
	return nil
}

// Full reports whether further diagnostics of the severity would only be counted, so that costly advice can be left out.
func (f *File) Full(severity diag.Severity) bool {
	return f.errorCount == syntax.MaxDiagnostics || severity != diag.Error && f.adviceCount == syntax.MaxDiagnostics
}

// OnlyCounts reports whether a further error need not be worked out at all.
func (f *File) OnlyCounts() bool { return f.Full(diag.Error) && !f.Config.Fixing }

func (f *File) reportSyntax() {
	for _, mistake := range f.Tree.Errors {
		// Other checks share the tree's lists.
		mistake.Related, mistake.Fixes = slices.Clone(mistake.Related), slices.Clone(mistake.Fixes)
		for i := range mistake.Related {
			mistake.Related[i].Path = f.Path
		}
		f.Report(mistake)
	}
	f.Omitted += f.Tree.Omitted
}

// Finish keeps the most severe diagnostics, up to the limit, and puts them in text order.
func (f *File) Finish() {
	byPlace := func(a, b diag.Diagnostic) int { return cmp.Compare(a.Range.Start, b.Range.Start) }
	if excess := len(f.Diagnostics) - syntax.MaxDiagnostics; excess > 0 {
		slices.SortStableFunc(f.Diagnostics, func(a, b diag.Diagnostic) int {
			return cmp.Compare(a.Severity, b.Severity)
		})
		f.Diagnostics, f.Omitted = f.Diagnostics[:syntax.MaxDiagnostics], f.Omitted+excess
	}
	slices.SortStableFunc(f.Diagnostics, byPlace)
}
