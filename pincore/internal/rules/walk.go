package rules

import (
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
)

// pass goes through the whole config. The functions here make a pass of rules about smaller things.
type pass func(*checker)

type (
	tableRule func(*checker, *config.Table)
	fieldRule func(*checker, *config.Table, *config.Field)
)

// stage is a group of passes that may change the same things. A test holds them to that.
type stage struct {
	mayChange changes
	passes    []pass
}

// changes is what a pass may change, besides adding diagnostics.
type changes uint8

const (
	// names: which tables are skipped, which names are uncertain, and whether the config is partial.
	names changes = 1 << iota
	// fields: a field's state may move down, and an unwritten key may become uncertain.
	fields
)

// eachFile runs a rule on the files that could be read to their end.
func eachFile(rule func(*checker, *config.File)) pass {
	return func(c *checker) {
		for _, file := range c.FilesToCheck() {
			if !file.Tree.Refused {
				rule(c, file)
			}
		}
	}
}

// step is a rule with the tables, or the one key, that it runs on.
type step struct {
	// kind is nil for every kind of table.
	kind    *schema.Table
	onTable tableRule
	// With a key, onField runs in place of onTable.
	key     *schema.Key
	onField fieldRule
	// takesPartlyKnown says that it also runs on a list of which a template writes some entries.
	takesPartlyKnown bool
}

// eachTable takes the steps, in order, on one table after the other. Its order is that of loading, with a template's
// variants after its tables. One walk for many steps is what keeps a large config in the processor's cache.
func eachTable(steps ...step) pass {
	return func(c *checker) {
		for _, file := range c.FilesToCheck() {
			c.walk(file.Tables, steps)
			c.walk(file.Variants, steps)
		}
	}
}

func (c *checker) walk(tables []*config.Table, steps []step) {
	for _, table := range tables {
		for i := range steps {
			switch s := &steps[i]; {
			case s.kind != nil && s.kind != table.Schema:
			case s.key == nil:
				if !table.IsSkipped() {
					s.onTable(c, table)
				}
			default:
				if field := table.FieldOf(s.key); field != nil && s.takes(field) && !table.IsSkipped() {
					s.onField(c, table, field)
				}
			}
		}
	}
}

func (s *step) takes(field *config.Field) bool {
	return field.State == config.Valid || s.takesPartlyKnown && isPartlyKnown(field)
}

// onAny runs a rule on the tables of every kind.
func onAny(rule tableRule) step { return step{onTable: rule} }

// on runs a rule on the tables of one kind.
func on(kind *schema.Table, rule tableRule) step { return step{kind: kind, onTable: rule} }

// onField runs a rule on one key of a kind of table, wherever its value is valid.
func onField(kind *schema.Table, key string, rule fieldRule) step {
	declared := kind.Key(key)
	if declared == nil || declared.Name != key {
		panic(kind.Header + " has no key " + key)
	}
	return step{kind: kind, key: declared, onField: rule}
}

// onList is onField for a rule that judges each entry of a list alone.
func onList(kind *schema.Table, key string, rule fieldRule) step {
	s := onField(kind, key, rule)
	s.takesPartlyKnown = true
	return s
}

// onRole runs a rule on the valid fields that have a role, in tables of every kind.
func onRole(role schema.Role, rule fieldRule) step {
	return onAny(func(c *checker, table *config.Table) {
		for _, field := range table.Fields {
			if field.Key.Role == role && field.State == config.Valid {
				rule(c, table, field)
			}
		}
	})
}
