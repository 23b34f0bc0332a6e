package rules

import (
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
)

// pass runs one rule over the whole config. The functions here make a pass of a rule about a smaller thing.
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

// eachTable runs a rule on the tables of every kind, in load order, and on their variants in a template.
func eachTable(rule tableRule) pass {
	return func(c *checker) {
		for _, file := range c.FilesToCheck() {
			c.runOn(file.Tables, rule)
			c.runOn(file.Variants, rule)
		}
	}
}

// each runs a rule on the tables of one kind.
func each(kind *schema.Table, rule tableRule) pass {
	return func(c *checker) {
		c.runOn(c.All(kind), rule)
		c.runOn(c.Variants(kind), rule)
	}
}

// eachField runs a rule on one key of a kind of table, wherever its value is valid.
func eachField(kind *schema.Table, key string, rule fieldRule) pass {
	if declared := kind.Key(key); declared == nil || declared.Name != key {
		panic(kind.Header + " has no key " + key)
	}
	return each(kind, func(c *checker, table *config.Table) {
		if field := table.Valid(key); field != nil {
			rule(c, table, field)
		}
	})
}

// eachList is eachField for a rule that judges each entry of a list alone. It also runs where a template writes
// some of the entries.
func eachList(kind *schema.Table, key string, rule fieldRule) pass {
	whereValid := eachField(kind, key, rule)
	wherePartlyKnown := each(kind, func(c *checker, table *config.Table) {
		if field := table.Field(key); isPartlyKnown(field) {
			rule(c, table, field)
		}
	})
	return func(c *checker) {
		whereValid(c)
		if c.HasTemplates() {
			wherePartlyKnown(c)
		}
	}
}

// eachFieldWithRole runs a rule on the valid fields that have a role, in tables of every kind.
func eachFieldWithRole(role schema.Role, rule fieldRule) pass {
	return eachTable(func(c *checker, table *config.Table) {
		for _, field := range table.Fields {
			if field.Key.Role == role && field.State == config.Valid {
				rule(c, table, field)
			}
		}
	})
}

func (c *checker) runOn(tables []*config.Table, rule tableRule) {
	for _, table := range tables {
		if !table.IsSkipped() {
			rule(c, table)
		}
	}
}
