package config

import (
	"slices"
	"sort"
	"sync"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/secret"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// foundSecrets holds the secrets of a config. They depend on the files' text alone, never on a rule. Each section
// is searched once, when it is first needed: a search of all of them would add a third to a keystroke.
type foundSecrets struct {
	// mutex also guards each file's secretFree.
	mutex  sync.Mutex
	finder secret.Finder
	// bySection holds the sections that have any.
	bySection map[section]secret.Source

	all     *secret.Set
	findAll sync.Once
}

// section is a part of a file that can be searched by itself.
type section struct {
	file        *File
	first, last int
}

// sectionsOver lists the sections that a range touches.
func (f *File) sectionsOver(at diag.Range) []section {
	// In a template, a key may belong to another header than the one above it.
	if f.Template != nil {
		return []section{{f, 0, len(f.Tree.Headers)}}
	}
	var sections []section
	last := f.Tree.SectionAt(at.End)
	for number := f.Tree.SectionAt(at.Start); number <= last; number++ {
		sections = append(sections, section{f, number, number})
	}
	return sections
}

func (s section) secrets() secret.Source {
	found := &s.file.Config.secrets
	found.mutex.Lock()
	defer found.mutex.Unlock()
	f := s.file
	if f.secretFree == nil {
		f.secretFree = make([]bool, len(f.Tree.Headers)+1)
	}
	if f.secretFree[s.first] {
		return secret.NewSource(f.Tree, s.first, s.last)
	}
	if source, isKnown := found.bySection[s]; isKnown {
		return source
	}
	source := found.finder.Find(f.Tree, s.first, s.last)
	if len(source.Spans) == 0 {
		f.secretFree[s.first] = true
		return source
	}
	if found.bySection == nil {
		found.bySection = map[section]secret.Source{}
	}
	found.bySection[s] = source
	return source
}

// inheritSecretFree spares a new search of the sections that have not changed since an earlier check.
func (c *Config) inheritSecretFree(earlier *Config) {
	for i, file := range c.Files[:min(len(c.Files), len(earlier.Files))] {
		if other := earlier.Files[i]; other.Path == file.Path && other.Format == file.Format {
			file.inheritSecretFree(other)
		}
	}
}

func (f *File) inheritSecretFree(earlier *File) {
	earlier.Config.secrets.mutex.Lock()
	defer earlier.Config.secrets.mutex.Unlock()
	if earlier.secretFree == nil || earlier.Tree == f.Tree {
		f.secretFree = slices.Clone(earlier.secretFree)
		return
	}
	f.secretFree = make([]bool, len(f.Tree.Headers)+1)
	for i := range f.Tree.Headers {
		same := f.Tree.Headers[i].EarlierSection
		f.secretFree[i+1] = same > 0 && earlier.secretFree[same]
	}
}

func secretsOf(sections []section) *secret.Set {
	sources := make([]secret.Source, len(sections))
	for i, s := range sections {
		sources[i] = s.secrets()
	}
	return secret.NewSet(sources)
}

func (f *File) wholeText() diag.Range { return diag.Range{End: len(f.Tree.Text)} }

// HasSecrets reports whether Masked would hide anything.
func (f *File) HasSecrets() bool {
	return slices.ContainsFunc(f.sectionsOver(f.wholeText()), func(s section) bool { return s.secrets().Spans != nil })
}

// Secrets returns the secrets of all files. Every text that is shown to a user is cleaned with it.
func (c *Config) Secrets() *secret.Set {
	c.secrets.findAll.Do(func() {
		var sections []section
		for _, file := range c.Files {
			sections = append(sections, file.sectionsOver(file.wholeText())...)
		}
		c.secrets.all = secretsOf(sections)
	})
	return c.secrets.all
}

// RepeatsSecret reports whether an offer to the user holds a secret, in its title or in the text that it writes.
func (c *Config) RepeatsSecret(title string, edits ...diag.Edit) bool {
	return repeatsSecret(c.Secrets(), diag.Fix{Title: title, Edits: edits})
}

func repeatsSecret(secrets *secret.Set, fix diag.Fix) bool {
	writesSecret := func(edit diag.Edit) bool { return secrets.IsIn(edit.Text) }
	return secrets.IsIn(fix.Title) || slices.ContainsFunc(fix.Edits, writesSecret)
}

// hideSecrets cleans the diagnostics, whichever rule wrote them. A fix that repeats a secret is dropped.
func (f *File) hideSecrets() {
	secrets := f.secretsForDiagnostics()
	if secrets == nil {
		return
	}
	isDropped := func(fix diag.Fix) bool { return repeatsSecret(secrets, fix) }
	f.CertainFixes = slices.DeleteFunc(f.CertainFixes, isDropped)
	for i, d := range f.Diagnostics {
		d.Fixes = slices.DeleteFunc(slices.Clone(d.Fixes), isDropped)
		f.Diagnostics[i] = secret.CleanAll(secrets, d)
	}
}

// secretsForDiagnostics returns the secrets that the file's diagnostics may repeat. A diagnostic takes values
// from the tables that it points to, and only names from others. So those tables are enough, unless
// it holds text that looks like a secret.
func (f *File) secretsForDiagnostics() *secret.Set {
	const few = 20
	if len(f.Diagnostics) == 0 {
		return nil
	}
	if len(f.Diagnostics) > few || slices.ContainsFunc(f.Diagnostics, hasRandomText) {
		return f.Config.Secrets()
	}
	var sections []section
	for _, d := range f.Diagnostics {
		sections = append(sections, f.sectionsAround(d.Range)...)
		for _, related := range d.Related {
			at := slices.IndexFunc(f.Config.Files, func(file *File) bool { return file.Path == related.Path })
			if at >= 0 {
				sections = append(sections, f.Config.Files[at].sectionsAround(related.Range)...)
			}
		}
	}
	return secretsOf(sections)
}

// sectionsAround adds to sectionsOver those of the harness and the pin that the range is in.
func (f *File) sectionsAround(at diag.Range) []section {
	sections := f.sectionsOver(at)
	table := f.TableAt(at.Start)
	if table == nil {
		return sections
	}
	for _, other := range []*Table{table.Owner, table.Pin} {
		if other != nil {
			sections = append(sections, f.sectionsOver(other.Node.Range)...)
		}
	}
	return sections
}

func hasRandomText(d diag.Diagnostic) bool {
	texts := []string{d.Message, d.Help}
	for _, related := range d.Related {
		texts = append(texts, related.Message)
	}
	for _, fix := range d.Fixes {
		texts = append(texts, fix.Title)
		for _, edit := range fix.Edits {
			texts = append(texts, edit.Text)
		}
	}
	return slices.ContainsFunc(texts, secret.LooksRandom)
}

// Masked returns the text in at, with its secrets hidden.
func (f *File) Masked(at diag.Range) string {
	var hidden []diag.Range
	for _, s := range f.sectionsOver(at) {
		spans := s.secrets().Spans
		spans = spans[sort.Search(len(spans), func(i int) bool { return spans[i].End > at.Start }):]
		spans = spans[:sort.Search(len(spans), func(i int) bool { return spans[i].Start >= at.End })]
		hidden = append(hidden, spans...)
	}
	return secret.Hide(f.Tree.Slice(at), at.Start, hidden)
}

// Show quotes a user's text for a message. It masks the text too, which may come from outside
// the config's files, or be cut too short for a secret in it to be recognised later.
func Show(text string) string { return syntax.Show(secret.Mask(text)) }
