package config

import (
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// spareMemory hands out tables and fields from a few large allocations. With one allocation
// for each, a keystroke in a large file is about 5% slower.
type spareMemory struct {
	// batch is how many tables to allocate at once.
	batch  int
	tables []Table
	fields []Field
	lists  []*Field
}

const fieldsPerTable = 4

// table returns an empty table with room for width fields.
func (s *spareMemory) table(width int) *Table {
	taken := take(&s.tables, 1, s.batch)
	taken[0].Fields = take(&s.lists, width, fieldsPerTable*s.batch)[:0]
	return &taken[0]
}

func (s *spareMemory) field(key *schema.Key, node *syntax.Node) *Field {
	taken := take(&s.fields, 1, fieldsPerTable*s.batch)
	taken[0] = Field{Key: key, Node: node, text: textOf(key, node)}
	return &taken[0]
}

// take removes count items from spare, which it first refills if it holds too few.
func take[T any](spare *[]T, count, batch int) []T {
	if len(*spare) < count {
		*spare = make([]T, max(count, batch))
	}
	taken := (*spare)[:count:count]
	*spare = (*spare)[count:]
	return taken
}
