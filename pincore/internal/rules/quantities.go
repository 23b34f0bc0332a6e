package rules

import (
	"fmt"
	"math"
	"strconv"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/grammar"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// quantity reads a number, a duration or a size, written as a key of the type takes it.
func quantity(kind schema.Type, text string) (float64, *grammar.Error) {
	switch kind {
	case schema.Duration:
		duration, fault := grammar.ParseDuration(text)
		return float64(duration), fault
	case schema.Size:
		size, fault := grammar.ParseSize(text)
		return float64(size), fault
	}
	number, _ := strconv.ParseFloat(text, 64)
	return number, nil
}

func quantityOf(field *config.Field) (float64, *grammar.Error) {
	switch node := field.Node; {
	case node.Kind == syntax.String:
		return quantity(field.Key.Type, field.Text())
	case node.Kind == syntax.Float && field.Key.Type == schema.Size:
		// The daemon prints the float, and reads the result as a size.
		return quantity(schema.Size, fmt.Sprint(node.Number()))
	}
	return field.Node.Number(), nil
}

func checkQuantity(table *config.Table, field *config.Field) {
	key := field.Key
	value, fault := quantityOf(field)
	if fault != nil {
		reportInvalid(table, field, grammarFault(table, field, field.Node, fault))
		return
	}
	beyond := func(bound string, sign float64) bool {
		if bound == "" {
			return false
		}
		limit, _ := quantity(key.Type, bound)
		return (value-limit)*sign > 0
	}
	d := diag.Diagnostic{Code: diag.InvalidValue, Range: field.Node.Range}
	switch {
	case math.IsNaN(value) || math.IsInf(value, 0):
		d.Message = key.Name + " must be a finite number"
	case key.Positive && value <= 0, beyond(key.Min, -1), beyond(key.Max, 1):
		d.Message = key.Name + " is out of range: it must be " + key.Bounds()
	default:
		return
	}
	d.Help = "change it"
	if !key.Required {
		d.Help, d.Fixes = "change it, or remove it for the default", fixes(removal(table, field, diag.Optional))
	}
	reportInvalid(table, field, d)
}
