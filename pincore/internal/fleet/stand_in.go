package fleet

import (
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/rules"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
)

// StandIn finds agents in command lines and flags that outrank a pin, until the inspectors of programs and clients do.
func StandIn(form Table) []Influence {
	if form.Schema() != schema.Harness {
		return nil
	}
	var found []Influence
	if !form.MayRunModel() && rules.RunsModel(form.bound) {
		found = append(found, Influence{Source: "argv", Verdict: Unpinned, Place: form.Place(),
			Finding: diag.Diagnostic{Message: form.Title() + " runs a model without a pin"}})
	}
	if form.Pin().Exists() {
		for _, flag := range rules.OverridingArgs(form.bound) {
			name, _, _ := strings.Cut(flag, "=")
			found = append(found, Influence{Source: "args", Name: name, Verdict: Outranks, Place: form.Get("args").Place(),
				Finding: diag.Diagnostic{Message: name + " in args outranks the pin", Help: "remove it"}})
		}
	}
	return found
}
