// Package gateway is the checker's view of a gateway's YAML config.
// The program that embeds the checker passes in a [Reader].
package gateway

import (
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

// Reader parses one YAML document. It resolves aliases and merge keys, and refuses a document that would be
// very large with its aliases expanded. An empty document is nil. The checker does not change the result,
// and asks again for the same text on every check.
type Reader func(text string) (*Node, *Fault)

// Fault says why a text was not read. It quotes none of the text, which may hold secrets.
type Fault struct {
	// Reason follows the file's name, as in "is not valid YAML".
	Reason string
	Range  diag.Range
}

// Node is a scalar, a sequence or a mapping. A null is a nil Node, and all methods accept one.
type Node struct {
	// Text is a scalar's value.
	Text string
	// Quoted says that the scalar is a string whatever its text, so that "no" is no boolean.
	Quoted bool
	// Anchored says that the node has an anchor, by which other places may repeat it.
	Anchored bool
	// Items are a sequence's. Entries are a mapping's, and have distinct keys.
	Items   []*Node
	Entries []Entry
	// Range is where the node starts, in bytes, up to the end of its first word.
	Range diag.Range
}

// Entry is one key of a mapping.
type Entry struct {
	Key   string
	Range diag.Range
	Value *Node
}

// Get follows keys through mappings, and returns nil if one is missing.
func (n *Node) Get(keys ...string) *Node {
	for _, key := range keys {
		n = n.Entry(key).Value
	}
	return n
}

// Entry returns the entry with a key, or the zero Entry.
func (n *Node) Entry(key string) Entry {
	for _, entry := range n.Mapping() {
		if entry.Key == key {
			return entry
		}
	}
	return Entry{}
}

// Mapping returns the entries of a mapping, or nil.
func (n *Node) Mapping() []Entry {
	if n == nil {
		return nil
	}
	return n.Entries
}

// Sequence returns the items of a sequence, or nil.
func (n *Node) Sequence() []*Node {
	if n == nil {
		return nil
	}
	return n.Items
}

// Scalar returns the value of a scalar, or "".
func (n *Node) Scalar() string {
	if n == nil {
		return ""
	}
	return n.Text
}

// IsEmpty reports whether the node is null, or is a string, list or mapping with nothing in it.
func (n *Node) IsEmpty() bool {
	return n.Scalar() == "" && len(n.Sequence()) == 0 && len(n.Mapping()) == 0
}

// Content is the same for two values that differ only in layout, or in the order of their keys. It may hold secrets.
func (n *Node) Content() string {
	var text strings.Builder
	writeContent(&text, n)
	return text.String()
}

func writeContent(text *strings.Builder, node *Node) {
	text.WriteString("(" + strconv.Quote(node.Scalar()))
	for _, item := range node.Sequence() {
		writeContent(text, item)
	}
	entries := slices.Clone(node.Mapping())
	sort.SliceStable(entries, func(i, j int) bool { return entries[i].Key < entries[j].Key })
	for _, entry := range entries {
		text.WriteString(strconv.Quote(entry.Key))
		writeContent(text, entry.Value)
	}
	text.WriteString(")")
}
