package rules

import (
	"cmp"
	"slices"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// The functions here ask the rules what would happen, for completion, fixes and edits.

// Admits reports whether the table could take the key, or take it with this value, without
// an error that its scope or its other keys would cause. An empty value stands for a typical one.
func Admits(table *config.Table, key, value string) bool {
	trial, field := withValue(table, key, value)
	if field.Key.Status != schema.Current || outOfScope(field, table.File.Scope) {
		return false
	}
	if pinTable := pinOf(trial); pinTable != nil {
		for _, limit := range pinLimits {
			if slices.Contains(limit.keys, key) && limit.isBroken(pinTable) {
				return false
			}
		}
	}
	if key == schema.Pin.Name && trial.Valid("harness") != nil && len(ClientOf(trial).Routes()) == 0 {
		return false
	}
	admitted := true
	violations(trial, func(r *relation, subject string, _ *config.Field) {
		admitted = admitted && (r.shape == requires || subject != key && !slices.Contains(r.condition.keys, key))
	})
	return admitted
}

// pinOf returns the table if it is a pin, a copy of its pin with the table as owner if it has one, and else nil.
func pinOf(table *config.Table) *config.Table {
	switch {
	case table.Schema == schema.Pin:
		return table
	case table.Pin == nil:
		return nil
	}
	copied := *table.Pin
	copied.Owner = table
	return &copied
}

// Required reports whether the table would be refused for lacking the key.
func Required(table *config.Table, key string) bool {
	index := relationsOf(table.Schema)
	return slices.ContainsFunc(index.requirements, func(position int) bool {
		r := &index.all[position]
		return slices.Contains(r.keys, key) && r.condition.holds(table) == yes
	})
}

// IsFired reports whether a harness has a schedule or triggers.
func IsFired(harness *config.Table) bool { return fired.holds(harness) == yes }

// Conflict returns the error with the code that giving the key this value would cause, if any.
func Conflict(table *config.Table, key, value string, code diag.Code) (d diag.Diagnostic, found bool) {
	trial, _ := withValue(table, key, value)
	violations(trial, func(r *relation, subject string, field *config.Field) {
		if r.shape == excludes && r.code == code && subject == key {
			d, found = conflict(r, trial, field), true
		}
	})
	return d, found
}

// withValue returns a copy of the table in which the key has the value.
func withValue(table *config.Table, key, value string) (*config.Table, *config.Field) {
	declared := table.Schema.Key(key)
	node := &syntax.Node{Key: key, Kind: syntax.String, Text: cmp.Or(value, "…")}
	switch declared.Type {
	case schema.Bool:
		node.Kind, node.Text = syntax.Bool, cmp.Or(value, declared.Example, "false")
	case schema.Strings:
		node = &syntax.Node{Key: key, Kind: syntax.Array, First: node}
	}
	trial := *table
	trial.Fields = slices.DeleteFunc(slices.Clone(table.Fields), func(field *config.Field) bool {
		return field.Key == declared
	})
	field := config.NewField(declared, node)
	trial.Fields = append(trial.Fields, field)
	if value != "" && declared.Space.Unset(value) {
		field.State = config.Unset
	}
	return &trial, field
}
