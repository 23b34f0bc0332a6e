package edit

import (
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
)

// target is the value that a key must have in the end. Nil means that the key must go.
type target struct {
	key   string
	value any
}

// targetsOf works out the final value of each key that the changes touch.
func targetsOf(harness *config.Table, changes []Change) []target {
	var targets []target
	indexOf := func(key string) int {
		return slices.IndexFunc(targets, func(t target) bool { return t.key == key })
	}
	for _, change := range changes {
		if change.Key == schema.Pin.Name {
			targets = slices.DeleteFunc(targets, target.isInPin)
			for _, name := range schema.Pin.KeyNames() {
				targets = append(targets, target{schema.PinPrefix + name, nil})
			}
		}
		if i := indexOf(change.Key); i >= 0 {
			targets[i].value = change.appliedTo(targets[i].value)
			continue
		}
		// A list that a package supplies is the starting point too.
		current := ValueOf(fieldOf(harness, change.Key))
		value := change.appliedTo(current)
		if value == nil && current != nil && change.Operation == RemoveItems && fieldOf(harness, change.Key).Packaged {
			value = []string{}
		}
		targets = append(targets, target{change.Key, value})
	}
	if i := indexOf(schema.Pin.Name); i >= 0 {
		if slices.ContainsFunc(targets, target.fillsPin) {
			targets = slices.Delete(targets, i, i+1) // The pin is replaced, key by key.
		} else {
			targets = slices.DeleteFunc(targets, target.isInPin)
		}
	}
	pinnedModel := indexOf(schema.PinPrefix + "model")
	if harness.Pin == nil && pinnedModel >= 0 && targets[pinnedModel].value != nil && indexOf("model") < 0 {
		targets = append(targets, target{"model", nil})
	}
	return targets
}

func (t target) isInPin() bool  { return strings.HasPrefix(t.key, schema.PinPrefix) }
func (t target) fillsPin() bool { return t.isInPin() && t.value != nil }
