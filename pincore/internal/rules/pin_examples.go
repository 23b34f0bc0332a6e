package rules

import (
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
)

// exampleKeys are the keys of a pin whose example, which fixes and completion insert, is no real value.
var exampleKeys = [...]string{"model", "providers", "gateway_model"}

func isExample(key *schema.Key, text string) bool {
	return text == strings.Trim(key.Example, `["]`)
}

func checkExampleValues(_ *checker, table *config.Table) {
	for _, key := range exampleKeys {
		field := table.Valid(key)
		for item, text := range field.Strings() {
			if isExample(field.Key, text) {
				reportField(table, field, diag.Diagnostic{
					Code: diag.PinPlaceholder, Range: item.Range,
					Message: config.Show(text) + " is only a placeholder, so no call would match this pin",
					Help:    "replace it with the real value of " + key,
				})
			}
		}
	}
}
