package litellm

import (
	"cmp"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

// Effect is what a [Concern] does to a call.
type Effect uint8

const (
	// Unknown may be anything.
	Unknown Effect = iota
	// FallsBack sends a failed call to another entry or model.
	FallsBack
	// Copies sends each call to a second entry too.
	Copies
	// StopsGateway is a mistake with which LiteLLM does not start.
	StopsGateway
)

// Concern is a part of a config that is not known to be harmless.
type Concern struct {
	Name   string
	At     diag.Location
	Effect Effect
	// Reason has the key as its subject, as in "is not known to be harmless".
	Reason string
	// Content changes when the effect may. It may hold secrets.
	Content string
}

const fromEnvironment = "comes from the gateway's environment"

func concern(key Key, effect Effect, reason string) Concern {
	return Concern{
		Name: cmp.Or(key.Name, "config"), At: key.At, Effect: effect, Reason: reason, Content: key.Content(),
	}
}

// unless returns the concern for a key that is not understood, or none if it is harmless.
func unless(isHarmless bool, key Key, reason string) []Concern {
	if isHarmless {
		return nil
	}
	return []Concern{concern(key, Unknown, reason)}
}
