package config

import (
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/spell"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// A header with a mistake declares no table. So that it hides no other mistake, the keys below it are checked
// as the table that they fit best.

// noteUnread records a header whose keys no table has taken.
func (f *File) noteUnread(header *syntax.Header) {
	if first := header.Table.First; first != nil && first.Form < syntax.Headed {
		f.Unread = append(f.Unread, header)
	}
}

// AsGuessed returns a config of the tables that the file's Unread headers most likely meant. Each key that one
// lacks is uncertain. What the rules report below those headers has its place in f.
func (f *File) AsGuessed() *Config {
	c := &Config{Config: f.Config.Config, Reader: f.Config.Reader, Partial: true}
	file := &File{File: f.File, Config: c}
	c.Files, c.Entry = []*File{file}, file
	c.indexTemplates()
	for _, header := range f.Unread[:min(len(f.Unread), syntax.MaxDiagnostics)] {
		kind := f.guessKind(header)
		if kind == nil {
			continue
		}
		var owner *Table
		if kind == schema.Pin {
			owner = &Table{Schema: schema.Harness, File: file, Node: header.Table, Undeclared: true}
			owner.MarkAllUncertain()
		}
		table := file.bind(kind, header.Table, owner)
		if kind.Named {
			table.Name = "NAME"
		}
		if owner != nil {
			owner.Pin = table
		}
	}
	for _, table := range file.Tables {
		table.MarkAllUncertain()
	}
	sortTables(file.Tables)
	c.indexTables()
	return c
}

// guessKind returns the one kind of table that has most of the keys below a header, or nil. A word of the header
// settles a tie.
func (f *File) guessKind(header *syntax.Header) *schema.Table {
	words := syntax.Words(strings.ReplaceAll(f.Tree.Slice(header.Range), "-", "_"))
	var best *schema.Table
	bestScore := 0
	for _, kind := range append(slices.Clip(f.Format.Tables), schema.Pin) {
		known, all := 0, 0
		for entry := range header.Table.Children() {
			all++
			if kind.Key(entry.Key) != nil {
				known++
			}
		}
		if 2*known < all || kind != schema.Pin && !slices.Contains(kind.In, f.Scope) {
			continue
		}
		score := 2 * known
		if slices.ContainsFunc(words, func(word string) bool { return spell.Near(word, kind.Name) }) {
			score++
		}
		switch {
		case score > bestScore:
			best, bestScore = kind, score
		case score == bestScore:
			best = nil
		}
	}
	return best
}
