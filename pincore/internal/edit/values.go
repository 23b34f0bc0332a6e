package edit

import (
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// holderOf returns the table that holds a key, which is the harness or its pin, and the key's name there.
func holderOf(harness *config.Table, key string) (*config.Table, string) {
	if own, inPin := strings.CutPrefix(key, schema.PinPrefix); inPin && harness != nil {
		return harness.Pin, own
	}
	return harness, key
}

// fieldOf returns the field for a key of a harness or of its pin, or nil.
func fieldOf(harness *config.Table, key string) *config.Field {
	table, own := holderOf(harness, key)
	return table.Field(own)
}

// WrittenValue is the value that the harness's own text gives a key, as [ValueOf] returns it.
func WrittenValue(harness *config.Table, key string) any {
	if field := fieldOf(harness, key); field != nil && !field.Packaged {
		return ValueOf(field)
	}
	return nil
}

// ValueOf returns a string, bool, int64, float64 or []string. It is nil if the field is absent, or holds something else.
func ValueOf(field *config.Field) any {
	if field == nil || field.Node == nil {
		return nil
	}
	switch node := field.Node; node.Kind {
	case syntax.String:
		return node.Text
	case syntax.Bool:
		return node.Text == "true"
	case syntax.Integer:
		return node.Int()
	case syntax.Float:
		return node.Number()
	case syntax.Array:
		return field.List()
	}
	return nil
}

// writtenNodes lists where a table's own text gives a field its value. A template may do so in each branch.
func writtenNodes(field *config.Field) []*syntax.Node {
	switch {
	case field == nil || field.Packaged:
		return nil
	case field.Choices() != nil:
		isSame := func(a, b *syntax.Node) bool { return a.Range == b.Range }
		return slices.CompactFunc(slices.Clone(field.Choices()), isSame)
	case field.Node != nil:
		return []*syntax.Node{field.Node}
	}
	return nil
}
