// Package syntax is a tolerant TOML 1.1 tree with byte ranges, built on go-toml's
// parser, and the text edits that work on it. It knows nothing of harness.toml.
package syntax

import (
	"iter"
	"sort"
	"strconv"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

// BOM is the byte-order mark that some editors put at the start of a UTF-8 file.
const BOM = "\ufeff"

// Kind is the type of a value.
type Kind uint8

// The kinds. Broken stands for a statement that does not parse, and Unknown for a value that a template writes.
const (
	Broken Kind = iota
	Unknown
	String
	Integer
	Float
	Bool
	Time
	Array
	Table
)

// String names the kind for a message, with its article.
func (k Kind) String() string {
	return [...]string{
		"broken text", "an unknown value", "a string", "an integer", "a float", "a boolean", "a date or time",
		"an array", "a table",
	}[k]
}

// Form is how a node was written.
type Form uint8

const (
	// Literal is a value after "=" or in an array, inline tables included.
	Literal Form = iota
	// Dotted is a table made by a dotted key.
	Dotted
	// Headed is a table with a header, or an array of such tables.
	Headed
	// Implied is a table that only a deeper header mentions.
	Implied
)

// Node is a value, with its key if it has one.
type Node struct {
	// Key is the decoded last part of the key; for a Broken node, a guess.
	Key string
	// Text is a string's decoded value, or the source of any other scalar or of a Broken statement.
	Text     string
	KeyRange diag.Range
	// Range covers a Literal value or a Headed table's header, and else the first mention of the key.
	Range diag.Range
	// Start is where the statement begins, at the first part of its key.
	Start int

	Parent, First, Next *Node

	// Branch says when a template has this node, with this value.
	Branch Branch
	Kind   Kind
	Form   Form
	// StartsAtHome marks a string that a template starts with the home directory, for which Text has "~".
	StartsAtHome bool
	// width counts a table's entries, up to one more than narrowWidth.
	width uint8
}

// Children yields a table's entries or an array's items, in text order. A nil node has none.
func (n *Node) Children() iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		if n == nil {
			return
		}
		child := n.First
		for child != nil && yield(child) {
			child = child.Next
		}
	}
}

// Child returns the table's entry with exactly this key, or nil.
func (n *Node) Child(key string) *Node {
	if n == nil || n.Kind != Table {
		return nil
	}
	for child := n.First; child != nil; child = child.Next {
		if child.Key == key && child.Kind != Broken {
			return child
		}
	}
	return nil
}

// Walk calls visit on every node below n, and descends where it returns true.
func (n *Node) Walk(visit func(*Node) bool) {
	for child := range n.Children() {
		if visit(child) {
			child.Walk(visit)
		}
	}
}

// Statements yields what is written after a "=" in a table itself, also under dotted keys.
func (n *Node) Statements() iter.Seq[*Node] {
	return func(yield func(*Node) bool) { n.yieldStatements(yield) }
}

func (n *Node) yieldStatements(yield func(*Node) bool) bool {
	for child := range n.Children() {
		if child.Form == Literal && !yield(child) || child.Form == Dotted && !child.yieldStatements(yield) {
			return false
		}
	}
	return true
}

// Statement covers the key and the value.
func (n *Node) Statement() diag.Range { return diag.Range{Start: n.Start, End: n.Range.End} }

// Int is the value of an Integer.
func (n *Node) Int() int64 {
	value, _ := strconv.ParseInt(n.Text, 0, 64)
	return value
}

// Number is the value of an Integer or a Float.
func (n *Node) Number() float64 {
	if n.Kind == Integer {
		return float64(n.Int())
	}
	value, _ := parseFloat(n.Text)
	return value
}

// Key is one part of a header's name.
type Key struct {
	Name  string
	Range diag.Range
}

// Header is a [table] or [[array]] line.
type Header struct {
	Range diag.Range
	// Keys is empty if the header does not parse, and it is not plain what was meant.
	Keys []Key
	// Table holds the keys below the header. It hangs from no parent if the header is Broken.
	Table *Node
	// End is where the last statement below the header ends.
	End int

	Array bool
	// Broken headers cannot be read, or name something that cannot be a table.
	Broken bool
	// AfterBOM says that only blanks lie between a byte-order mark and the header.
	AfterBOM bool
	// Recovered headers have a syntax error, and are read as they were plainly meant.
	Recovered bool
	// Repeated headers define their table a second time. Later headers extend the new one.
	Repeated bool
	// hasMistake says that a syntax error lies below this header, or in the next one.
	hasMistake bool
}

// Section covers the header and its statements.
func (h *Header) Section() diag.Range { return diag.Range{Start: h.Range.Start, End: h.End} }

// Tree is a parsed document.
type Tree struct {
	Text    string
	Root    *Node
	Headers []Header
	// Comments and Multiline, the valid values that span lines, are in text order.
	Comments  []diag.Range
	Multiline []diag.Range
	// Errors holds one diagnostic for each mistake, up to a limit; Omitted counts the rest.
	Errors  []diag.Diagnostic
	Omitted int
	// Refused says that the text was not read to its end, so nothing else can be said of it.
	Refused bool
	// Template is nil for plain TOML.
	Template Template

	wide map[*Node]*wideTable
}

// Slice returns the text in r.
func (t *Tree) Slice(r diag.Range) string { return t.Text[r.Start:r.End] }

// SectionAt is the number of the section that holds offset. Section 0 is the text above the first header,
// and each header starts the next one.
func (t *Tree) SectionAt(offset int) int {
	return sort.Search(len(t.Headers), func(i int) bool { return t.Headers[i].Range.Start > offset })
}

// SectionRange covers a section up to the next header.
func (t *Tree) SectionRange(section int) diag.Range {
	at := diag.Range{End: len(t.Text)}
	if section > 0 {
		at.Start = t.Headers[section-1].Range.Start
	}
	if section < len(t.Headers) {
		at.End = t.Headers[section].Range.Start
	}
	return at
}

// HeaderAt returns the last header that starts at or before offset, or nil. In a template, it passes over
// those in a separate branch.
func (t *Tree) HeaderAt(offset int) *Header {
	after := t.SectionAt(offset)
	if after == 0 {
		return nil
	}
	if t.Template == nil {
		return &t.Headers[after-1]
	}
	branch := t.Template.BranchAt(offset)
	return lastHeaderWith(t.Headers[:after], func(h *Header) bool {
		return !t.Template.Together(t.Template.BranchAt(h.Range.Start), branch)
	})
}

// TableAt returns the table of [Tree.HeaderAt], or else the root.
func (t *Tree) TableAt(offset int) *Node {
	if header := t.HeaderAt(offset); header != nil {
		return header.Table
	}
	return t.Root
}

// HeaderOf returns a table's own header or, for any other node, the one above it. In a template, several headers
// start at one offset if a block begins inside their line.
func (t *Tree) HeaderOf(node *Node) *Header {
	start := node.Range.Start
	for i := t.SectionAt(start) - 1; i >= 0 && t.Headers[i].Range.Start == start; i-- {
		if t.Headers[i].Table == node {
			return &t.Headers[i]
		}
	}
	return t.HeaderAt(start)
}

// CommentsIn returns the comments that start within r.
func (t *Tree) CommentsIn(r diag.Range) []diag.Range { return startingIn(t.Comments, r) }

// startingIn returns those of the sorted ranges that start within r.
func startingIn(ranges []diag.Range, r diag.Range) []diag.Range {
	from := func(offset int) int {
		return sort.Search(len(ranges), func(i int) bool { return ranges[i].Start >= offset })
	}
	return ranges[from(r.Start):from(r.End)]
}

// Lookup returns the node at a path of keys, or nil.
func (t *Tree) Lookup(path ...string) *Node {
	node := t.Root
	for _, key := range path {
		if node == nil || node.Kind != Table {
			return nil
		}
		node, _ = t.find(node, key)
	}
	return node
}

// LineStart is the offset of the line that holds offset. The first line starts after any byte-order mark.
func (t *Tree) LineStart(offset int) int {
	start := strings.LastIndexByte(t.Text[:offset], '\n') + 1
	if start == 0 && strings.HasPrefix(t.Text[:offset], BOM) {
		return len(BOM)
	}
	return start
}

// LineEnd is the offset of the LF or CRLF that ends the line at offset, or the end of the text.
func (t *Tree) LineEnd(offset int) int {
	length := strings.IndexByte(t.Text[offset:], '\n')
	if length < 0 {
		return len(t.Text)
	}
	if length > 0 && t.Text[offset+length-1] == '\r' {
		length--
	}
	return offset + length
}

// NextLine is the offset of the line after the one at offset, or the end of the text.
func (t *Tree) NextLine(offset int) int {
	if length := strings.IndexByte(t.Text[offset:], '\n'); length >= 0 {
		return offset + length + 1
	}
	return len(t.Text)
}

// Newline is the line ending that the document uses.
func (t *Tree) Newline() string {
	if strings.HasPrefix(t.Text[t.LineEnd(0):], "\r\n") {
		return "\r\n"
	}
	return "\n"
}
