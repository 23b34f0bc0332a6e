package pincore

import (
	"errors"
	"fmt"
	"math"
	"strconv"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/rules"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// Value returns a harness's key as it is written, unmasked: a string, bool, int64, float64
// or []string. It is nil if the key is absent, or holds something else.
func (c *Config) Value(harness, key string) any {
	if field := c.loaded.Find(schema.Harness, harness).Field(key); field != nil && !field.Packaged {
		return valueOf(field)
	}
	return nil
}

func valueOf(field *config.Field) any {
	if field == nil || field.Node == nil {
		return nil
	}
	switch node := field.Node; node.Kind {
	case syntax.String:
		return node.Text
	case syntax.Bool:
		return node.Text == "true"
	case syntax.Integer:
		return node.Int()
	case syntax.Float:
		return node.Number()
	case syntax.Array:
		return field.List()
	}
	return nil
}

// Edit returns the edits that set one key of a harness, or remove it if value is nil, and
// the file to make them in with [diag.Apply]. Every other byte stays, the pin included.
// The value has one of the types that [Config.Value] gives, or is an int.
//
// The pin itself is read-only here, and setting model beside it fails with the checker's own message.
func (c *Config) Edit(harness, key string, value any) (*File, []diag.Edit, error) {
	table, err := c.harnessTable(harness)
	if err != nil {
		return nil, nil, err
	}
	file, field := c.File(table.File.Path), table.Field(key)
	switch declared := schema.Harness.Key(key); {
	case declared == nil || declared.Name != key || declared.Status != schema.Current && value != nil:
		return nil, nil, fmt.Errorf("a harness has no key %s", config.Show(key))
	case declared.Table != nil:
		return nil, nil, errors.New("model_pin is read-only here; change it in the file")
	case value == nil && (field == nil || field.Node == nil || field.Packaged):
		return file, nil, nil
	case value == nil:
		return file, table.File.Tree.Remove(field.Node), nil
	}
	if model, _ := value.(string); model != "" {
		if conflict, found := rules.Conflict(table, key, model, diag.PinModelConflict); found {
			return nil, nil, errors.New(conflict.Text())
		}
	}
	literal, err := literalOf(value)
	if err != nil {
		return nil, nil, err
	}
	if current, err := literalOf(c.Value(harness, key)); err == nil && current == literal {
		return file, nil, nil
	}
	edits := table.Set(key, literal)
	if edits == nil {
		return nil, nil, fmt.Errorf("%s cannot be set until the error about it is mended", key)
	}
	return file, edits, nil
}

func literalOf(value any) (string, error) {
	switch value := value.(type) {
	case string:
		return syntax.Quote(value), nil
	case []string:
		return syntax.QuoteList(value), nil
	case bool, int, int64:
		return fmt.Sprint(value), nil
	case float64:
		if math.Abs(value) < 1e18 {
			return strconv.FormatFloat(value, 'f', -1, 64), nil
		}
	}
	return "", fmt.Errorf("this %T is not a value that a harness's key takes", value)
}
