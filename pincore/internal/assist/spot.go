// Package assist answers an editor's questions about a checked file: hover, completion,
// actions and navigation. It only reads the config, and takes what it knows of the format
// from the schema, the rules and the catalog.
package assist

import (
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/catalog"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/fleet"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

// spot is a cursor, matched to the schema.
type spot struct {
	syntax.Cursor
	file *config.File
	tree *syntax.Tree
	// table holds the key at the cursor, and is nil if the format has no table there.
	// For a table that does not parse it is a stand-in, with what the text shows of it.
	table *config.Table
	// key declares the key at the cursor, or the one whose value it is in. It may be nil.
	key *schema.Key
}

func spotAt(file *config.File, offset int) *spot {
	s := &spot{Cursor: file.Tree.CursorAt(offset), file: file, tree: file.Tree}
	var name string
	path := s.Path
	switch s.Place {
	case syntax.InKey:
		name = s.text()
	case syntax.InValue:
		path, name = path[:len(path)-1], path[len(path)-1].Name
	default:
		return s
	}
	s.table = s.tableAt(path)
	if s.table == nil {
		return s
	}
	if strings.Contains(s.Brackets, "{") && s.Depth == len(path) {
		s.table = withEntries(s.table, s.Entries)
	}
	s.key = s.table.Schema.Key(name)
	return s
}

// text is the word at the cursor, decoded.
func (s *spot) text() string { return s.tree.Content(s.Word) }

func (s *spot) catalog() *catalog.Catalog { return s.file.Config.Catalog() }

// is reports whether the cursor is at one of these keys of a kind of table.
func (s *spot) is(kind *schema.Table, keys ...string) bool {
	return s.key != nil && s.table.Schema == kind && slices.Contains(keys, s.key.Name)
}

// tableAt follows keys down from the cursor's section.
func (s *spot) tableAt(path []syntax.Key) *config.Table {
	var table *config.Table
	if s.Section != nil {
		if s.Section.Broken {
			return nil
		}
		table = s.file.TableFor(s.Section.Table, s.Offset)
		if table == nil {
			path = slices.Concat(s.Section.Keys, path)
		}
	}
	if root := s.file.Format.Root; table == nil && root != nil {
		table = s.bound(root, s.tree.Root, nil)
	}
	if table == nil {
		if len(path) == 0 {
			return nil
		}
		kind := s.file.Format.TopLevel(path[0].Name)
		if kind == nil || !kind.Headerless || !slices.Contains(kind.In, s.file.Scope) {
			return nil
		}
		table, path = s.bound(kind, s.tree.Lookup(kind.Name), nil), path[1:]
	}
	for len(path) > 0 {
		key, node := table.Schema.Key(path[0].Name), entryIn(table, path[0].Name)
		path = path[1:]
		if key == nil || key.Table == nil || key.Type == schema.TableMap && len(path) == 0 {
			return nil
		}
		if key.Type == schema.TableMap {
			node, path = node.Child(path[0].Name), path[1:]
		}
		table = s.bound(key.Table, node, table)
	}
	return table
}

// entryIn is Node.Child, but prefers the entry that a variant of a template's table has.
func entryIn(table *config.Table, key string) *syntax.Node {
	if node := written(table, key); node != nil && table.VariantOf != nil {
		return node
	}
	return table.Node.Child(key)
}

// bound returns the table of node, or an empty stand-in.
func (s *spot) bound(kind *schema.Table, node *syntax.Node, owner *config.Table) *config.Table {
	if node != nil {
		if table := s.file.TableFor(node, s.Offset); table != nil {
			return table
		}
	}
	return &config.Table{Schema: kind, File: s.file, Node: node, Owner: owner}
}

// withEntries copies a table, adding the entries that a mistake kept out of the tree.
func withEntries(table *config.Table, entries []*syntax.Node) *config.Table {
	table = without(table, func(field *config.Field) bool { return field.Node == nil })
	for _, entry := range entries {
		if key := table.Schema.Key(entry.Key); key != nil && table.Field(key.Name) == nil {
			field := config.NewField(key, entry)
			if entry.Kind != syntax.String || key.Values != nil && key.Value(field.Text()) == nil {
				field.State = config.Uncertain
			}
			table.Fields = append(table.Fields, field)
		}
	}
	return table
}

// without copies a table, less some fields.
func without(table *config.Table, drop func(*config.Field) bool) *config.Table {
	copied := *table
	copied.Fields = slices.DeleteFunc(slices.Clone(table.Fields), drop)
	return &copied
}

func clientOf(harness *config.Table) pin.Client { return fleet.View(harness).WrittenClient() }

// written returns the node of a key that the table's own text sets, or nil.
func written(table *config.Table, key string) *syntax.Node {
	if field := table.Field(key); field != nil && !field.Packaged {
		return field.Node
	}
	return nil
}

// headerOf returns the header that opens a table, or nil if it has none.
func headerOf(table *config.Table) *syntax.Header {
	if table.Node == nil || table.Node.Form != syntax.Headed || table.Node.Kind != syntax.Table {
		return nil
	}
	return table.File.Tree.HeaderOf(table.Node)
}
