// Package schema declares the tables and keys of each kind of file, as data. One declaration
// feeds the checks, hovers, completion and the key reference.
package schema

import (
	"cmp"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/grammar"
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
	Date
)

func (t Type) String() string {
	return [...]string{
		"string", "boolean", "integer", "number", "duration string", "size string or integer", "array of strings",
		"string or array of strings", "table of strings", "table", "array of tables", "table of tables", "any value",
		"date",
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
	// CommandLine arrays are a program and its arguments, which the daemon runs with no shell.
	CommandLine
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
	// Refused keys were never taken in their table, and the daemon has a reason. Doc gives it.
	Refused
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
	// Default is the value of an absent key, as TOML but without a string's quotes.
	Default string
	// DefaultInWords takes its place where that is no one value, or depends on other keys.
	DefaultInWords string
	// Example is a value that loads, as TOML.
	Example string
	Doc     string
	// Since names the first release of the daemon with the key, where that is known.
	Since string

	// Values lists all that a string, or an item, may be. With Open, others load too.
	Values  []Value
	Open    bool
	AnyCase bool
	// HideValues keeps a long list of Values out of hovers and the reference.
	HideValues bool
	// Min and Max bound a number, duration or size, and are written as one. Positive excludes zero.
	Min, Max string
	Positive bool
	// Check checks a cleaned string, or item.
	Check func(string) *grammar.Error
	// NotEmpty and Distinct apply to arrays.
	NotEmpty, Distinct bool
	// Identity gives the form in which Distinct compares cleaned entries, if that is not the entry itself.
	Identity func(string) string
	// Placeholders is set for a key whose strings hold placeholders, and says which ones they take.
	Placeholders grammar.Places
	// Code replaces invalid-value for this key.
	Code diag.Code

	// AcceptsFloat lets a Size be written as a float.
	AcceptsFloat bool
	// DropsOtherTypes says that the daemon ignores a value of another type, where it would otherwise refuse it.
	DropsOtherTypes bool
	// ValuesAreHints says that Values is only for completion and hovers.
	ValuesAreHints bool
	// InSeconds says that an Integer is a number of seconds.
	InSeconds bool
	// EntriesHaveSpaces says that a space in a string does not separate two entries of the list.
	EntriesHaveSpaces bool
	// NamesSources says that each entry names a channel or a webhook.
	NamesSources bool
	// Weakest is the value that protects least, with what is then lost. No automatic fix changes a key that has one.
	Weakest Value

	// Table declares the contents of a SubTable, or each entry of a TableArray or TableMap.
	Table *Table

	// position is for [Table.Position].
	position int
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

// DefaultText is the default for a reader, as a value or in words, or "" if there is none.
func (k *Key) DefaultText() string { return cmp.Or(k.Default, k.DefaultInWords) }

// DefaultLiteral is the default as TOML, or "" if there is none or it depends on other keys.
func (k *Key) DefaultLiteral() string {
	switch {
	case k.Default == "":
		return ""
	case k.Type == String || k.Type == Duration || k.Type == Size:
		return `"` + k.Default + `"`
	}
	return k.Default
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

// Caution is what a fix's title must say if the value leaves a pin weaker than it could be.
func (k *Key) Caution(value string) string {
	if value != k.Weakest.Name {
		return ""
	}
	return " (weakens the pin: " + k.Weakest.Doc + ")"
}
