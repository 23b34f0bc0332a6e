package fleet

import (
	"iter"
	"slices"

	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// Value is all that a key may be: any of [Value.Known], and whatever the fields allow besides.
// Something holds of the key only if it holds of each.
type Value struct {
	Key *schema.Key
	// Absent says that the key may be left out, or be blank where that means the same.
	Absent bool
	// Unknown says that it may have a value, or a list may have an entry, that cannot be seen.
	Unknown bool
	// Unread says that it is Unknown only because a file of the daemon's machine, or a record's field, was not read.
	Unread bool
	// Reported says that it may have a value which is not known because of an error. Nothing more should be said of it.
	Reported bool

	table *config.Table
	field *config.Field
}

// Get returns what a key of the table's schema may be.
func (t Table) Get(key string) Value {
	field := t.bound.Field(key)
	if field == nil {
		return Value{Absent: true, table: t.bound}
	}
	return t.valueOf(field)
}

// Keys yields the keys that may be written.
func (t Table) Keys() iter.Seq[*schema.Key] {
	return func(yield func(*schema.Key) bool) {
		for _, field := range t.bound.Fields {
			if !yield(field.Key) {
				return
			}
		}
	}
}

// Sure is [Value.Sure] for one of [Table.Keys].
func (t Table) Sure(key *schema.Key) (Item, bool) {
	return Value{Key: key, table: t.bound, field: t.bound.FieldOf(key)}.Sure()
}

func (t Table) valueOf(field *config.Field) Value {
	v := Value{Key: field.Key, table: t.bound, field: field}
	switch {
	case field.State == config.Valid:
	case field.State == config.Unset:
		v.Absent = true
	case field.IsTemplated():
		v.Absent, v.Unknown = field.MayBeLeftOut(), field.HasUnknownPart()
	case field.State == config.Invalid, t.bound.File.IsRefusedByDaemon():
		v.Reported = true
	default:
		v.Absent, v.Unknown, v.Unread = true, true, t.bound.HasUnreadPackage() || t.bound.IsRecord()
	}
	return v
}

// Sure returns the key's value if it is written, and can be no other.
func (v Value) Sure() (Item, bool) {
	if v.field == nil || v.field.State != config.Valid {
		return Item{}, false
	}
	if text := v.field.Text(); text != "" {
		return Item{Text: text, isString: true, node: v.field.Node, table: v.table, field: v.field}, true
	}
	return v.item(v.field.Node), true
}

// IsAbsent reports whether the key is surely left out.
func (v Value) IsAbsent() bool { return v.field == nil || v.field.State == config.Unset }

// IsSettled reports whether the key is surely left out, or surely has one known value.
func (v Value) IsSettled() bool { return v.IsAbsent() || v.field.State == config.Valid }

// IsWithinKnown reports whether all that is Unknown of the key lies in the entries of its [Value.Known] lists.
func (v Value) IsWithinKnown() bool {
	if !v.Unknown {
		return true
	}
	isUnknown := func(node *syntax.Node) bool { return node.Kind == syntax.Unknown }
	return len(v.field.KnownChoices()) > 0 && !slices.ContainsFunc(v.field.Choices(), isUnknown)
}

// Partial returns the key's one value if that is Unknown, so that the text around its actions can be read.
func (v Value) Partial() (Item, bool) {
	isOnly := v.field.IsTemplated() && v.field.Choices() == nil && v.field.Node != nil
	if !isOnly || v.field.Node.Kind != syntax.Unknown || v.field.Node.Text == "" {
		return Item{}, false
	}
	return v.item(v.field.Node), true
}

// Known yields the known values that the key may have. A list among them may have Unknown entries.
func (v Value) Known() iter.Seq[Item] {
	return func(yield func(Item) bool) {
		if sure, isSure := v.Sure(); isSure {
			yield(sure)
			return
		}
		for _, node := range v.field.KnownChoices() {
			if !yield(v.item(node)) {
				return
			}
		}
	}
}

// Strings yields each known string that the key may be, or that its list may hold.
func (v Value) Strings() iter.Seq[Item] {
	return func(yield func(Item) bool) {
		for known := range v.Known() {
			for entry := range known.Entries() {
				if !entry.Unknown && !yield(entry) {
					return
				}
			}
		}
	}
}

// Texts lists the texts of Strings.
func (v Value) Texts() []string {
	var texts []string
	for item := range v.Strings() {
		texts = append(texts, item.Text)
	}
	return texts
}

// IsEmpty reports whether the key is surely left out, or an empty list.
func (v Value) IsEmpty() bool {
	sure, isSure := v.Sure()
	return v.IsAbsent() || isSure && sure.IsEmptyList()
}

// MayBeEmpty reports whether the key may be left out, or be an empty list.
func (v Value) MayBeEmpty() bool {
	return v.Absent || slices.ContainsFunc(slices.Collect(v.Known()), Item.IsEmptyList)
}

// Place is where the value is written or, failing that, the table's header.
func (v Value) Place() Place {
	if written, isWritten := v.Written(); isWritten {
		return written.Place()
	}
	return Table{v.table}.Place()
}

func (v Value) item(node *syntax.Node) Item {
	item := Item{Text: node.Text, Unknown: node.Kind <= syntax.Unknown, node: node, table: v.table, field: v.field}
	if node.Kind == syntax.String {
		item.Text, item.isString = v.Key.Clean(node.Text), true
	}
	return item
}
