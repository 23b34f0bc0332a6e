package config

import (
	"slices"
	"sort"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/secret"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// MarkSecret records text that only the rules know for a secret, such as the value of a misspelt `secret` key.
func (f *File) MarkSecret(at diag.Range) { f.secrets = append(f.secrets, at) }

// Secrets returns the spans to hide, in order and without overlap. It may be called once the rules have run.
func (f *File) Secrets() []diag.Range {
	f.findSecrets.Do(func() {
		f.Tree.Root.Walk(f.markDisguisedSecrets)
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

// markDisguisedSecrets finds what a scan of the text cannot: secrets behind escapes, and on broken lines.
func (f *File) markDisguisedSecrets(node *syntax.Node) bool {
	switch {
	case node.Kind == syntax.String && len(node.Text) < node.Range.End-node.Range.Start-len(`""`):
		locator := f.Tree.Locate(node)
		for _, span := range secret.Find(node.Text) {
			f.MarkSecret(locator.Range(span.Start, span.End))
		}
	case node.Kind == syntax.Broken && secret.IsCredentialName(node.Key):
		value := strings.TrimLeft(f.Tree.Text[node.KeyRange.End:node.Range.End], " \t=:")
		if secret.IsLiteral(strings.Trim(value, `"'`)) {
			f.MarkSecret(diag.Range{Start: node.Range.End - len(value), End: node.Range.End})
		}
	}
	return true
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
