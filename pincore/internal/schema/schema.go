// Package schema declares every table and key of harness.toml, as data. One declaration
// feeds the checks, hovers, completion and the key reference.
package schema

import (
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/grammar"
	"github.com/pin-lsp/pin-lsp/pincore/internal/spell"
)

// Scope is a kind of file.
type Scope string

// The scopes.
const (
	Global  Scope = "global"
	Project Scope = "project"
	DropIn  Scope = "drop-in"
)

// Scopes lists them.
var Scopes = []Scope{Global, Project, DropIn}

// Phrase names a file of the scope in a sentence.
func (s Scope) Phrase() string {
	switch s {
	case Project:
		return "a project file"
	case DropIn:
		return "a drop-in"
	}
	return "the global file"
}

// Type is what a key's value must be.
type Type uint8

// The types.
const (
	String Type = iota
	Bool
	Integer
	Amount
	Duration
	Size
	Strings
	StringOrStrings
	StringMap
	SubTable
	TableArray
	TableMap
	Any
)

func (t Type) String() string {
	return [...]string{
		"string", "boolean", "integer", "number", "duration string", "size string or integer", "array of strings",
		"string or array of strings", "table of strings", "table", "array of tables", "table of tables", "any value",
	}[t]
}

// Space is how the daemon treats white space and emptiness in a string, or in an array's items.
type Space uint8

const (
	// Exact values are checked as written.
	Exact Space = iota
	// ExactOrUnset is Exact, but "" equals an absent key.
	ExactOrUnset
	// Trim values lose white space at both ends first.
	Trim
	// TrimOrUnset is Trim, and what is then empty equals an absent key.
	TrimOrUnset
	// TrimStrict is Trim; "" equals an absent key, but white space alone is refused.
	TrimStrict
)

// Unset reports whether writing text equals leaving the key out.
func (s Space) Unset(text string) bool {
	return s == TrimOrUnset && strings.TrimSpace(text) == "" || text == "" && (s == ExactOrUnset || s == TrimStrict)
}

// Reach is which files may hold a key.
type Reach uint8

const (
	// Anywhere keys go wherever their table does.
	Anywhere Reach = iota
	// NotInProject keys are refused in a project file, whatever their value.
	NotInProject
	// UnsetInProject keys may only be empty or false in a project file.
	UnsetInProject
	// MainOnly keys belong in the global file itself.
	MainOnly
)

// Excludes reports whether a file of the scope refuses the key, at least once it has a value.
func (r Reach) Excludes(scope Scope) bool {
	return r != Anywhere && scope == Project || r == MainOnly && scope == DropIn
}

// Role is what a string stands for, where that matters beyond its syntax.
type Role uint8

const (
	// Plain strings stand for themselves.
	Plain Role = iota
	// FilePath strings name a file or directory.
	FilePath
	// ContentFile strings name a file that the daemon reads while loading.
	ContentFile
	// Template strings hold placeholders.
	Template
	// Secret strings must refer to a secret, and are never shown.
	Secret
)

// Status is whether today's daemon takes a key.
type Status uint8

const (
	// Current keys are part of the format.
	Current Status = iota
	// Retired keys are refused; Doc says what to do instead.
	Retired
	// Newer keys belong to later daemons than the one the rules follow.
	Newer
)

// Value is one of an enumeration's values.
type Value struct{ Name, Doc string }

// Key declares one key.
type Key struct {
	Name  string
	Type  Type
	Space Space
	Role  Role
	Reach Reach

	Status   Status
	Required bool
	// Default is TOML, without quotes, or words where it depends on other keys.
	Default string
	// Example is a value that loads, as TOML.
	Example string
	Doc     string

	// Values lists all that a string, or an item, may be. With Open, others load too.
	Values  []Value
	Open    bool
	AnyCase bool
	// Min and Max bound a number, duration or size, and are written as one. Positive excludes zero.
	Min, Max string
	Positive bool
	// Check holds a cleaned string, or item, to its grammar.
	Check func(string) *grammar.Error
	// NotEmpty and Distinct apply to arrays.
	NotEmpty, Distinct bool
	// Code replaces invalid-value for this key.
	Code diag.Code

	// Table declares the contents of a SubTable, or each entry of a TableArray or TableMap.
	Table *Table
}

// Clean returns a string of this key as the daemon sees it.
func (k *Key) Clean(text string) string {
	if k.Space >= Trim || k.Type == Duration || k.Type == Size {
		return strings.TrimSpace(text)
	}
	return text
}

// ValueNames lists the names of Values.
func (k *Key) ValueNames() []string {
	names := make([]string, len(k.Values))
	for i, value := range k.Values {
		names[i] = value.Name
	}
	return names
}

// Value returns the entry of Values that a cleaned string names, or nil.
func (k *Key) Value(text string) *Value {
	for i := range k.Values {
		if name := k.Values[i].Name; name == text || k.AnyCase && strings.EqualFold(name, text) {
			return &k.Values[i]
		}
	}
	return nil
}

// Bounds puts the key's range in words, or returns "".
func (k *Key) Bounds() string {
	switch {
	case k.Positive && k.Max != "":
		return "above 0 and at most " + k.Max
	case k.Positive:
		return "above 0"
	case k.Max != "":
		return "from " + k.Min + " to " + k.Max
	case k.Min != "":
		return "at least " + k.Min
	}
	return ""
}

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
	// Named tables come many to a file. CheckName holds their names to a pattern.
	Named     bool
	CheckName func(string) *grammar.Error
	// Parent says that the header may also stand alone, without a name, and then does nothing.
	Parent bool
	// Headerless tables also work inline and with dotted keys.
	Headerless bool

	spelling     *spell.Index
	indexKeys    sync.Once
	byLength     [16][]*Key
	indexLengths sync.Once
}

// Key finds a key as the daemon does, ignoring letter case, or returns nil.
func (t *Table) Key(name string) *Key {
	t.indexLengths.Do(func() {
		for i := range t.Keys {
			bucket := &t.byLength[len(t.Keys[i].Name)%len(t.byLength)]
			*bucket = append(*bucket, &t.Keys[i])
		}
	})
	for _, key := range t.byLength[len(name)%len(t.byLength)] {
		if key.Name == name {
			return key
		}
	}
	// Counted in characters, since the Kelvin sign also folds to k.
	for _, key := range t.byLength[utf8.RuneCountInString(name)%len(t.byLength)] {
		if strings.EqualFold(key.Name, name) {
			return key
		}
	}
	return nil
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

// Tables lists the top-level tables.
var Tables = []*Table{
	Harness, Profile, Channel, Webhook, Server, Daemon, Budget, Telemetry, Notify,
	Ledger, MergeTrain, ModelAPI, Skills, SkillRepo, Stable, ProjectTable,
}

// TopLevel returns the table whose header starts with exactly this word, or nil.
func TopLevel(word string) *Table {
	for _, table := range Tables {
		if table.Name == word {
			return table
		}
	}
	return nil
}

var (
	globalOnly      = []Scope{Global}
	globalAndDropIn = []Scope{Global, DropIn}
)
