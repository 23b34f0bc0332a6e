package rules

import (
	"slices"
	"sync"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
)

// The builders with which relation_table.go writes its rows.

func whenSet(keys ...string) subject {
	return subject{keys: keys, test: isSet, templated: isSetByTemplate}
}

func whenPresent(keys ...string) subject {
	return subject{keys: keys, test: isPresent, templated: isPresent}
}

func whenTrue(key string) subject { return subject{keys: []string{key}, test: isSet, byValue: true} }

func whenOneOf(key string, values ...string) subject {
	isListed := func(field *config.Field) bool { return slices.Contains(values, field.Text()) }
	return subject{keys: []string{key}, test: isListed, byValue: true}
}

func (s subject) needs(c condition, reason string) relation {
	return relation{subject: s, shape: needs, condition: c, reason: reason}
}

func (s subject) excludes(c condition, reason string) relation {
	return relation{subject: s, shape: excludes, condition: c, reason: reason}
}

func (c condition) requires(reason string, keys ...string) relation {
	return relation{subject: subject{keys: keys}, shape: requires, condition: c, reason: reason}
}

func (r relation) coded(code diag.Code) relation {
	r.code = code
	return r
}

func (r relation) helped(help string) relation {
	r.help = help
	return r
}

func (r relation) costing(cost string) relation {
	r.cost = cost
	return r
}

func (r relation) needlessIf(isNeedless func(*config.Table, *config.Field) bool) relation {
	r.isNeedless = isNeedless
	return r
}

func (r relation) needless() relation {
	return r.needlessIf(func(*config.Table, *config.Field) bool { return true })
}

func (r relation) fixed(fixes func(*checker, *config.Table, string) []diag.Fix) relation {
	r.fixes = fixes
	return r
}

// relationIndex holds the relations of one kind of table, and finds those that a table breaks.
type relationIndex struct {
	all []relation
	// These are positions in all. Any table may break a requirement; the others need one of their keys.
	requirements []int
	// byKey is in the order of the table's keys.
	byKey [][]int
}

// relationIndexes maps each *schema.Table to its *relationIndex, which is built at first use.
var relationIndexes sync.Map

func relationsOf(kind *schema.Table) *relationIndex {
	index, built := relationIndexes.Load(kind)
	if !built {
		index, _ = relationIndexes.LoadOrStore(kind, newRelationIndex(kind))
	}
	return index.(*relationIndex)
}

// newRelationIndex puts the relation that the schema's required keys make before the declared ones.
func newRelationIndex(kind *schema.Table) *relationIndex {
	var required []string
	for i := range kind.Keys {
		if kind.Keys[i].Required {
			required = append(required, kind.Keys[i].Name)
		}
	}
	always := condition{holds: func(*config.Table) truth { return yes }}
	index := &relationIndex{byKey: make([][]int, len(kind.Keys))}
	index.all = append([]relation{always.requires("", required...)}, declaredRelations(kind)...)
	for position, r := range index.all {
		if r.shape == requires {
			index.requirements = append(index.requirements, position)
			continue
		}
		for _, name := range r.keys {
			key := kind.Position(kind.Key(name))
			index.byKey[key] = append(index.byKey[key], position)
		}
	}
	return index
}

// brokenBy lists the positions of the relations that the table breaks, in order.
func (x *relationIndex) brokenBy(table *config.Table) []int {
	var positions []int
	for _, position := range x.requirements {
		r := &x.all[position]
		if r.condition.holds(table) == yes && lacksAny(table, r.keys) {
			positions = append(positions, position)
		}
	}
	for _, field := range table.Fields {
		for _, position := range x.byKey[table.Schema.Position(field.Key)] {
			if x.all[position].isViolatedBy(table, field) {
				positions = append(positions, position)
			}
		}
	}
	if len(positions) < 2 {
		return positions
	}
	slices.Sort(positions)
	return slices.Compact(positions)
}

func lacksAny(table *config.Table, keys []string) bool {
	for _, key := range keys {
		if lacks(table.Field(key)) {
			return true
		}
	}
	return false
}
