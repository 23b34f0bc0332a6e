package config

import (
	"cmp"
	"slices"
	"sort"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/secret"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// Report adds a diagnostic, with its code's severity unless it has one. Advice can be silenced; errors cannot.
func (f *File) Report(d diag.Diagnostic) {
	if d.Severity == 0 {
		d.Severity = d.Code.Severity()
	}
	kept := &f.advices
	if d.Severity == diag.Error {
		kept = &f.errors
		for table := f.TableAt(d.Range.Start); table != nil; table = table.Owner {
			table.Faulty = true
		}
	} else if slices.Contains(f.Config.Ignore, d.Code) || f.isSilenced(d.Code, d.Range.Start) {
		return
	}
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

// Full reports whether further diagnostics of the severity would only be counted, so that costly advice can be left out.
func (f *File) Full(severity diag.Severity) bool {
	return f.errors == syntax.MaxDiagnostics || severity != diag.Error && f.advices == syntax.MaxDiagnostics
}

// OnlyCounts reports whether a further error need not be worked out at all.
func (f *File) OnlyCounts() bool { return f.Full(diag.Error) && !f.Config.Fixing }

func (f *File) reportSyntax() {
	for _, mistake := range f.Tree.Errors {
		for i := range mistake.Related {
			mistake.Related[i].Path = f.Path
		}
		f.Report(mistake)
	}
	f.Omitted += f.Tree.Omitted
}

// Finish keeps the gravest diagnostics, up to the limit, and puts them in text order.
func (f *File) Finish() {
	byPlace := func(a, b diag.Diagnostic) int { return cmp.Compare(a.Range.Start, b.Range.Start) }
	if excess := len(f.Diagnostics) - syntax.MaxDiagnostics; excess > 0 {
		slices.SortStableFunc(f.Diagnostics, func(a, b diag.Diagnostic) int { return cmp.Compare(a.Severity, b.Severity) })
		f.Diagnostics, f.Omitted = f.Diagnostics[:syntax.MaxDiagnostics], f.Omitted+excess
	}
	slices.SortStableFunc(f.Diagnostics, byPlace)
}

// MarkSecret records text that only the rules know for a secret, such as the value of a misspelt `secret` key.
func (f *File) MarkSecret(at diag.Range) { f.secrets = append(f.secrets, at) }

// Secrets returns the spans to hide, in order and without overlap. It may be called once the rules have run.
func (f *File) Secrets() []diag.Range {
	f.findSecrets.Do(func() {
		spans := slices.Concat(f.secrets, secret.Find(f.Tree.Text))
		slices.SortFunc(spans, func(a, b diag.Range) int { return a.Start - b.Start })
		f.secrets = nil
		for _, span := range spans {
			if last := len(f.secrets) - 1; last >= 0 && span.Start <= f.secrets[last].End {
				f.secrets[last].End = max(f.secrets[last].End, span.End)
			} else {
				f.secrets = append(f.secrets, span)
			}
		}
	})
	return f.secrets
}

// Masked returns the text in at, with its secrets hidden.
func (f *File) Masked(at diag.Range) string {
	spans := f.Secrets()
	spans = spans[sort.Search(len(spans), func(i int) bool { return spans[i].End > at.Start }):]
	spans = spans[:sort.Search(len(spans), func(i int) bool { return spans[i].Start >= at.End })]
	return secret.Hide(f.Tree.Slice(at), at.Start, spans)
}

// Show quotes a user's text for a message, with any secret in it hidden.
func Show(text string) string { return syntax.Show(secret.Mask(text)) }
