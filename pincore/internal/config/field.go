package config

import (
	"iter"

	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// State is how far a field's value can be relied on. Rules only ever move it down this list.
type State uint8

const (
	// Valid fields hold a value that no rule has refused.
	Valid State = iota
	// Unset fields are written, with a value that equals leaving the key out.
	Unset
	// Invalid fields are surely meant to be there, but their value is already reported.
	Invalid
	// Uncertain fields may or may not be meant: broken, misspelt, or supplied by a package that is out of sight.
	// Rules say nothing that depends on them.
	Uncertain
)

// Field is one key of a table. A pointer to it stays valid for as long as the table does.
type Field struct {
	Key *schema.Key
	// Node is nil if the field is Uncertain and not written.
	Node *syntax.Node
	// text is kept here since most rules read it, and nothing else of the node.
	text  string
	State State
	// IsListed says that the text is one of the key's Values.
	IsListed bool
	// Packaged fields come from the table's Package, and their Node from its tree.
	Packaged bool

	// Present says that an Uncertain field is surely written, with a value that a template decides.
	Present bool
	// MayBeAbsent says that some rendering of a template may lack the key, which this table does not surely have.
	MayBeAbsent bool
	templated   bool
	branched    *branchedKey
}

// NewField returns a Valid field that gives a key the value of a node.
func NewField(key *schema.Key, node *syntax.Node) *Field { return new(Field).set(key, node) }

func (f *Field) set(key *schema.Key, node *syntax.Node) *Field {
	f.Key, f.Node = key, node
	if node.Kind == syntax.String {
		f.text = key.Clean(node.Text)
		f.IsListed = key.Value(f.text) != nil
	}
	return f
}

// Choices holds what the branches of a template set the key to, if this table has none of them for sure.
func (f *Field) Choices() []*syntax.Node {
	if f.branched == nil {
		return nil
	}
	return f.branched.nodes
}

// IsTemplated reports whether a template decides the value, by an action or by its branches. The field is Uncertain then.
func (f *Field) IsTemplated() bool { return f != nil && f.templated }

// Text is the field's string as the daemon sees it, or "" if it holds none.
func (f *Field) Text() string {
	if f == nil {
		return ""
	}
	return f.text
}

// Strings yields the strings of an array, or a lone string, each as the daemon sees it.
func (f *Field) Strings() iter.Seq2[*syntax.Node, string] {
	return func(yield func(*syntax.Node, string) bool) {
		if f == nil || f.Node == nil {
			return
		}
		if f.text != "" || f.Node.Kind == syntax.String {
			yield(f.Node, f.text)
			return
		}
		for item := f.Node.First; item != nil && f.Node.Kind == syntax.Array; item = item.Next {
			if item.Kind == syntax.String && !yield(item, f.Key.Clean(item.Text)) {
				return
			}
		}
	}
}

// List collects Strings. It is nil only if the field is not an array or a string.
func (f *Field) List() []string {
	var list []string
	if f != nil && f.Node != nil && f.Node.Kind == syntax.Array {
		list = []string{}
	}
	for _, text := range f.Strings() {
		list = append(list, text)
	}
	return list
}
