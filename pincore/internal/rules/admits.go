package rules

import (
	"cmp"
	"slices"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

// The functions here ask the rules what would happen, for completion, fixes and edits.

// Admits reports whether the table could take the key, or take it with this value, without
// an error that its scope or its other keys would cause. An empty value stands for a typical one.
func Admits(table *config.Table, key, value string) bool {
	trial, field := supposing(table, key, value)
	if field.Key.Status != schema.Current || outOfScope(field, table.File.Scope) {
		return false
	}
	if pinned := cmp.Or(trial.Pin, trial); pinned.Schema == schema.Pin {
		harness := trial
		if trial == pinned {
			harness = pinned.Owner
		}
		client, route := harness.Client(), pinned.Field("route").Text()
		isKnown := schema.Harness.Key("harness").Value(client.Kind) != nil
		switch {
		case key == "allow_fallbacks":
			return value != "true"
		case !isKnown:
		case key == "route":
			return value == "" || client.Offers(value)
		case key == "harness" && slices.Contains(pin.Routes[:], route) && !client.Offers(route):
			return false
		case key == "transcripts" && value != "" && slices.Contains(pin.Routes[:], route) && client.Evidence(route) == pin.NoEvidence:
			return false
		case key == "attest" && value == pin.AttestFull && client.Witness() != "" && slices.Contains(pin.Routes[:], route):
			return client.Evidence(route) == pin.ModelAndProvider
		}
	}
	if key == schema.Pin.Name && trial.Sound("harness") != nil && len(trial.Client().Routes()) == 0 {
		return false
	}
	admitted := true
	breaches(trial, func(r *relation, subject string, _ *config.Field) {
		admitted = admitted && (r.shape == requires || subject != key && !slices.Contains(r.condition.keys, key))
	})
	return admitted
}

// Required reports whether the table would be refused for lacking the key.
func Required(table *config.Table, key string) bool {
	return slices.ContainsFunc(relationsOf(table.Schema), func(r relation) bool {
		return r.shape == requires && slices.Contains(r.keys, key) && r.condition.holds(table) == yes
	})
}

// IsFired reports whether a harness has a schedule or triggers.
func IsFired(harness *config.Table) bool { return fired.holds(harness) == yes }

// Conflict returns the error with the code that giving the key this value would cause, if any.
func Conflict(table *config.Table, key, value string, code diag.Code) (d diag.Diagnostic, found bool) {
	trial, _ := supposing(table, key, value)
	breaches(trial, func(r *relation, subject string, field *config.Field) {
		if r.shape == excludes && r.code == code && subject == key {
			d, found = conflict(r, trial, field), true
		}
	})
	return d, found
}

// supposing returns a copy of the table in which the key has the value.
func supposing(table *config.Table, key, value string) (*config.Table, *config.Field) {
	declared := table.Schema.Key(key)
	node := &syntax.Node{Key: key, Kind: syntax.String, Text: cmp.Or(value, "…")}
	switch declared.Type {
	case schema.Bool:
		node.Kind, node.Text = syntax.Bool, cmp.Or(value, "false")
		if key == "auto_accept" {
			node.Text = cmp.Or(value, "true") // Nobody adds it to say false.
		}
	case schema.Strings:
		node = &syntax.Node{Key: key, Kind: syntax.Array, First: node}
	}
	trial := *table
	trial.Fields = slices.DeleteFunc(slices.Clone(table.Fields), func(field config.Field) bool { return field.Key == declared })
	trial.Fields = append(trial.Fields, config.Field{Key: declared, Node: node})
	field := &trial.Fields[len(trial.Fields)-1]
	if value != "" && declared.Space.Unset(value) {
		field.State = config.Unset
	}
	return &trial, field
}
