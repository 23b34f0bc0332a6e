package config

import (
	"slices"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// Fault is what is wrong with a header line.
type Fault uint8

// The faults.
const (
	NoFault Fault = iota
	// NoSuchTable: the format has no table at this path.
	NoSuchTable
	// OutOfScope: the table belongs in another kind of file.
	OutOfScope
	// BareInDropIn: a one-word header in a drop-in.
	BareInDropIn
	// ArrayHeader: [[…]] for what is not an array of tables.
	ArrayHeader
	// ParentMissing: a nested table, such as [[server.key]], with no header for the table around it.
	ParentMissing
	// DottedName: a quoted name is cut at its dots.
	DottedName
	// BehindBOM and OddName: the scan misses the header, and so the keys below it.
	BehindBOM
	OddName
	// InsideValue: a line inside a value is taken for a header.
	InsideValue
)

// BadHeader is a header line that the daemon refuses or misreads.
type BadHeader struct {
	Fault Fault
	At    diag.Range
	// Header is nil for InsideValue.
	Header *syntax.Header
}

// Meaning is what the daemon makes of a header.
type Meaning struct {
	// Declares is the kind of table that it declares. It is nil for a header that does nothing by itself.
	Declares *schema.Table
	Bare     bool
	// NeedsParent marks a nested table, which is only read if the table around it has a header too.
	NeedsParent bool
	Fault       Fault
}

// doesNothing reports whether the header neither declares a top-level table nor is refused.
func (m Meaning) doesNothing() bool { return m.Declares == nil && m.Fault == NoFault }

// Classify reads a header's path as the daemon does in this file.
func (f *File) Classify(path []syntax.Key, array bool) Meaning {
	if f.Config.HasNewerKeys() && f.isNewerHeader(path) {
		return Meaning{}
	}
	kind, isOneWord := f.Format.TopLevel(path[0].Name), len(path) == 1
	// The daemon does not know these two names in these scopes, so it takes them for harnesses.
	if kind == schema.ProjectTable && f.Scope == schema.Global ||
		kind == schema.Daemon && f.Scope == schema.Project && isOneWord {
		kind = nil
	}
	switch {
	case kind != nil && !slices.Contains(kind.In, f.Scope):
		return Meaning{Fault: OutOfScope}
	case kind != nil && kind.NamesNested(path[1:], array):
		// A pin without its harness has a rule of its own, which looks for the harness that was meant.
		isPin := kind == schema.Harness && path[2].Name == schema.Pin.Name
		return Meaning{NeedsParent: !kind.Headerless && !isPin}
	case array:
		return Meaning{Fault: ArrayHeader}
	case isOneWord && kind == nil && f.Scope == schema.DropIn:
		return Meaning{Fault: BareInDropIn}
	case isOneWord && (kind == nil || kind.Named && !kind.Parent):
		return Meaning{Declares: f.Format.OneWord, Bare: true}
	case kind == nil:
		return Meaning{Fault: NoSuchTable}
	case kind.Headerless, isOneWord && kind.Parent:
		return Meaning{}
	case isOneWord, len(path) == 2 && kind.Named:
		return Meaning{Declares: kind}
	}
	return Meaning{Fault: NoSuchTable}
}
