package config

import (
	"slices"
	"sort"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/secret"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// Secrets returns the spans to hide, in order and without overlap. They depend on the file's text
// alone, and are found on first use, so that a check with nothing to report does not look for them.
func (f *File) Secrets() []diag.Range {
	f.findSecrets.Do(func() { f.secrets = secret.InTrees(f.Tree)[0].Spans })
	return f.secrets
}

// Secrets returns the secrets of all files. Every text that is shown to a user is cleaned with it.
func (c *Config) Secrets() *secret.Set {
	c.findSecrets.Do(func() {
		trees := make([]*syntax.Tree, len(c.Files))
		for i, file := range c.Files {
			trees[i] = file.Tree
		}
		// One search of all files is several times quicker than one for each of many drop-ins.
		sources := secret.InTrees(trees...)
		for i, file := range c.Files {
			file.findSecrets.Do(func() { file.secrets = sources[i].Spans })
		}
		c.secrets = secret.NewSet(sources)
	})
	return c.secrets
}

// RepeatsSecret reports whether an offer to the user holds a secret, in its title or in the text that it writes.
func (c *Config) RepeatsSecret(title string, edits ...diag.Edit) bool {
	secrets := c.Secrets()
	writesSecret := func(edit diag.Edit) bool { return secrets.IsIn(edit.Text) }
	return secrets.IsIn(title) || slices.ContainsFunc(edits, writesSecret)
}

// hideSecrets cleans the diagnostics, whichever rule wrote them. A fix that repeats a secret is dropped.
func (f *File) hideSecrets() {
	if len(f.Diagnostics) == 0 || f.Config.Secrets() == nil {
		return
	}
	repeatsSecret := func(fix diag.Fix) bool { return f.Config.RepeatsSecret(fix.Title, fix.Edits...) }
	f.CertainFixes = slices.DeleteFunc(f.CertainFixes, repeatsSecret)
	for i, d := range f.Diagnostics {
		d.Fixes = slices.DeleteFunc(slices.Clone(d.Fixes), repeatsSecret)
		f.Diagnostics[i] = secret.CleanAll(f.Config.Secrets(), d)
	}
}

// Masked returns the text in at, with its secrets hidden.
func (f *File) Masked(at diag.Range) string {
	spans := f.Secrets()
	spans = spans[sort.Search(len(spans), func(i int) bool { return spans[i].End > at.Start }):]
	spans = spans[:sort.Search(len(spans), func(i int) bool { return spans[i].Start >= at.End })]
	return secret.Hide(f.Tree.Slice(at), at.Start, spans)
}

// Show quotes a user's text for a message. It masks the text too, which may come from outside
// the config's files, or be cut too short for a secret in it to be recognised later.
func Show(text string) string { return syntax.Show(secret.Mask(text)) }
