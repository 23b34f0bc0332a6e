package schema

import (
	"strings"
	"sync"

	"github.com/pin-lsp/pin-lsp/pincore/internal/grammar"
	"github.com/pin-lsp/pin-lsp/pincore/internal/spell"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// Table declares one kind of table.
type Table struct {
	// Name is the first word of a top-level table's header, or a nested table's key.
	Name string
	// Header shows how it is written, as in "[harness.NAME]".
	Header string
	Doc    string
	Keys   []Key
	// In lists the files that may hold a top-level table.
	In []Scope
	// A Named table may appear many times, with different names. CheckName checks such a name.
	Named     bool
	CheckName func(string) *grammar.Error
	// AnyNameInProject says that a project file is free of CheckName.
	AnyNameInProject bool
	// MayBeString says that a string may stand in place of a Named table.
	MayBeString bool
	// Parent says that the header may also stand alone, without a name, and then does nothing.
	Parent bool
	// A Headerless top-level table is read as plain TOML, so it also works inline and with dotted keys.
	Headerless bool

	spelling              *spell.Index
	indexKeys, numberKeys sync.Once
}

// Key finds a key, or returns nil. Like the daemon, it ignores letter case.
func (t *Table) Key(name string) *Key {
	for i := range t.Keys {
		if t.Keys[i].Name == name {
			return &t.Keys[i]
		}
	}
	for i := range t.Keys {
		if strings.EqualFold(t.Keys[i].Name, name) {
			return &t.Keys[i]
		}
	}
	return nil
}

// Position returns the index of one of the table's own keys in Keys.
func (t *Table) Position(key *Key) int {
	t.numberKeys.Do(func() {
		for i := range t.Keys {
			t.Keys[i].position = i
		}
	})
	return key.position
}

// HeaderLength is the number of keys in the header of a top-level table.
func (t *Table) HeaderLength() int {
	if t.Named {
		return 2
	}
	return 1
}

// NameFault says why a table of this kind cannot have the name in a file of the scope, or returns nil.
func (t *Table) NameFault(name string, scope Scope) *grammar.Error {
	if t.CheckName == nil || t.AnyNameInProject && scope == Project {
		return nil
	}
	return t.CheckName(name)
}

// KeyNames lists the keys that today's daemon takes. The list must not be changed.
func (t *Table) KeyNames() []string { return t.Spelling().Candidates() }

// Spelling is the index of KeyNames, for "did you mean".
func (t *Table) Spelling() *spell.Index {
	t.indexKeys.Do(func() {
		var names []string
		for i := range t.Keys {
			if t.Keys[i].Status == Current {
				names = append(names, t.Keys[i].Name)
			}
		}
		t.spelling = spell.NewIndex(names)
	})
	return t.spelling
}

var (
	globalOnly      = []Scope{Global}
	globalAndDropIn = []Scope{Global, DropIn}
)

// NamesNested reports whether the rest of a header, after the word for this table, leads to a table inside it.
func (t *Table) NamesNested(rest []syntax.Key, array bool) bool {
	if t.Named && len(rest) > 0 {
		rest = rest[1:]
	}
	if len(rest) == 0 {
		return false
	}
	key := t.Key(rest[0].Name)
	switch {
	case key == nil || key.Name != rest[0].Name || key.Table == nil:
		return false
	case len(rest) == 1:
		return array == (key.Type == TableArray)
	case len(rest) == 2 && key.Type == TableMap:
		return !array
	}
	return key.Table.NamesNested(rest[1:], array)
}
