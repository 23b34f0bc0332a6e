package mask

import (
	"slices"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/load"
	"github.com/pin-lsp/pin-lsp/pincore/internal/secret"
)

// Diagnostics returns those of each of the config's files, masked. A fix that repeats a secret is dropped.
func (m *Masker) Diagnostics() [][]diag.Diagnostic {
	secrets := m.secretsInDiagnostics()
	repeatsSecret := func(fix diag.Fix) bool { return holds(secrets, fix.Title, fix.Edits) }
	all := make([][]diag.Diagnostic, len(m.config.Files))
	for i, f := range m.config.Files {
		all[i] = slices.Clone(f.Diagnostics)
		for j, d := range all[i] {
			d.Fixes = slices.DeleteFunc(slices.Clone(d.Fixes), repeatsSecret)
			all[i][j] = secret.CleanAll(secrets, d)
		}
	}
	return all
}

// secretsInDiagnostics returns the secrets that the diagnostics may repeat. A search of the whole config would add a
// third to each keystroke. But a diagnostic takes values only from the tables that it points to, and from others only
// names. So those tables are enough, unless it holds text that looks like a secret.
func (m *Masker) secretsInDiagnostics() *secret.Set {
	s := search{masker: m, done: map[section]bool{}}
	for _, f := range m.config.Files {
		for _, d := range f.Diagnostics {
			if hasRandomText(d) {
				return m.secrets()
			}
			s.addTables(f.Locate(d.Range))
			for _, related := range d.Related {
				s.addTables(related.Location)
			}
		}
	}
	return secret.NewSet(s.own, s.others...)
}

// Skipped returns the config's sentences on what could not be checked, masked. Of the harnesses, it searches
// only those that the sentences quote.
func (m *Masker) Skipped() []string {
	c := m.config
	if len(c.Skipped) == 0 {
		return nil
	}
	if c.Entry.Kind != load.ConfigFile || slices.ContainsFunc(c.Skipped, secret.LooksRandom) {
		return Value(m, c.Skipped)
	}
	s := search{masker: m, done: map[section]bool{}, others: m.findInOthers()}
	for _, at := range c.Quoted {
		s.addTables(at)
	}
	for _, f := range m.files {
		if f.Kind != load.ConfigFile {
			s.own = append(s.own, f.whole())
		}
	}
	return secret.CleanAll(secret.NewSet(s.own, s.others...), c.Skipped)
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

// search looks for secrets in some sections, each only once.
type search struct {
	masker *Masker
	done   map[section]bool
	own    []secret.Source
	others []*secret.Set
}

func (s *search) isNew(at section) bool {
	isNew := !s.done[at]
	s.done[at] = true
	return isNew
}

// addTables searches the table at a place, and the harness or the pin that goes with it.
func (s *search) addTables(at diag.Location) {
	f, isOwn := s.masker.files[at.Path]
	switch {
	case isOwn && f.Template == nil:
		s.addSections(f, at.Range)
		if table := f.TableAt(at.Range.Start); table != nil {
			for _, other := range []*config.Table{table.Owner, table.Pin} {
				if other != nil {
					s.addSections(f, other.Node.Range)
				}
			}
		}
	case !s.isNew(section{path: at.Path}):
	case isOwn:
		// In a template, a key may belong to another header than the one above it.
		s.own = append(s.own, f.whole())
	default:
		s.others = append(s.others, s.masker.findInOther(at.Path))
	}
}

func (s *search) addSections(f file, at diag.Range) {
	last := f.Tree.SectionAt(at.End)
	for number := f.Tree.SectionAt(at.Start); number <= last; number++ {
		if s.isNew(section{f.Path, number}) {
			s.own = append(s.own, s.masker.findInSection(f, number))
		}
	}
}
