package fleet

import (
	"iter"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// Item is one written value, or one entry of a list.
type Item struct {
	// Text is a string as the daemon sees it. Of any other scalar, and of an Unknown item, it is the source.
	Text    string
	Unknown bool
	// isString spares a large config a look at each node.
	isString bool

	node  *syntax.Node
	table *config.Table
	field *config.Field
}

// Entries yields the entries of a list or a table of strings. A string is its own one entry.
func (i Item) Entries() iter.Seq[Item] {
	return func(yield func(Item) bool) {
		if i.isString {
			yield(i)
			return
		}
		for entry := range i.node.Children() {
			if !yield(Value{Key: i.field.Key, table: i.table, field: i.field}.item(entry)) {
				return
			}
		}
	}
}

// Find returns the first entry with this text. It looks only at the first 64, which no real list exceeds.
func (i Item) Find(text string) (Item, bool) {
	looked := 0
	for entry := range i.Entries() {
		if entry.Text == text {
			return entry, true
		}
		if looked++; looked == 64 {
			break
		}
	}
	return Item{}, false
}

// IsOnlyEntry reports whether the item is all that its list holds.
func (i Item) IsOnlyEntry() bool { return i.node.Parent.First.Next == nil }

// IsExample reports whether the item is what a fix or completion inserts for the user to fill in.
func (i Item) IsExample() bool {
	quoted := strings.TrimSuffix(strings.TrimPrefix(i.field.Key.Example, "["), "]")
	return len(quoted) > 1 && i.Text == quoted[1:len(quoted)-1]
}

// Key is the name under which the item is written.
func (i Item) Key() string { return i.node.Key }

// KeyName is that name as the schema spells it.
func (i Item) KeyName() string { return i.field.Key.Name }

// IsList reports whether the item is a list.
func (i Item) IsList() bool { return i.node.Kind == syntax.Array }

// IsEmptyList reports whether the item is a list with no entry.
func (i Item) IsEmptyList() bool { return i.IsList() && i.node.First == nil }

// IsTrue reports whether the item is the boolean true.
func (i Item) IsTrue() bool { return i.node != nil && i.node.Kind == syntax.Bool && i.Text == "true" }

// Int is the value of an integer.
func (i Item) Int() int64 { return i.node.Int() }

// IsPackaged reports whether a harness has the item from its package, and so cannot edit it.
func (i Item) IsPackaged() bool { return i.field.Packaged }

// Path is the file that the item names, or "" if that cannot be known.
func (i Item) Path() string { return i.table.ResolveField(i.field, i.Text) }

// Place is where the item is written.
func (i Item) Place() Place { return i.placeOf(i.node.Range) }

// KeyPlace is where its key is written.
func (i Item) KeyPlace() Place { return i.placeOf(i.node.KeyRange) }

// StatementPlace covers the key and the value.
func (i Item) StatementPlace() Place { return i.placeOf(i.node.Statement()) }

// Part is the place of Text[start:end].
func (i Item) Part(start, end int) Place {
	lead := strings.Index(i.node.Text, i.Text)
	return i.placeOf(i.tree().Locate(i.node).Range(lead+start, lead+end))
}

// Replace returns the edits that put a value, written as TOML, in the item's place.
func (i Item) Replace(literal string) []diag.Edit { return i.tree().Replace(i.node, literal) }

// Remove returns the edits that take out the item, with its key if it has one.
func (i Item) Remove() []diag.Edit { return i.tree().Remove(i.node) }

func (i Item) tree() *syntax.Tree { return i.table.TreeOf(i.field) }

func (i Item) placeOf(at diag.Range) Place {
	place := Place{Range: at, file: i.table.File}
	if i.field.Packaged {
		place.packagedIn, place.key = i.table, i.field.Key.Name
	}
	return place
}
