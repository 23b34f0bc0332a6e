package lsp

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

type editParams struct {
	harnessParams
	Changes []keyChange `json:"changes"`
	// The params may be a single change themselves.
	keyChange
}

type keyChange struct {
	Key       string  `json:"key"`
	Value     rawJSON `json:"value"`
	Operation string  `json:"operation"`
}

var operations = map[string]pincore.Operation{
	"":       pincore.Assign,
	"set":    pincore.Assign,
	"add":    pincore.AddItems,
	"remove": pincore.RemoveItems,
}

func (s *Server) edit(params *editParams) (*workspaceEdit, error) {
	changes, err := params.decodeChanges()
	if err != nil {
		return nil, invalidParams(err)
	}
	cost := ""
	edit, err := s.editConfig(params.TextDocument.URI, func(view) (map[string][]diag.Edit, error) {
		v, harness, err := s.harnessOf(params.harnessParams)
		if err != nil {
			return nil, err
		}
		if v.LosesModel(harness.Header.Start, changes...) {
			cost = "A pin replaces the plain model of " + harness.Name + ": " + pin.NotAppliedYet + "."
		}
		edits, err := v.EditHarness(harness.Header.Start, changes...)
		return map[string][]diag.Edit{v.Path: edits}, err
	})
	if err == nil && cost != "" {
		s.showWarning(cost)
	}
	return edit, err
}

func (p *editParams) decodeChanges() ([]pincore.Change, error) {
	written := p.Changes
	if written == nil || p.Key != "" {
		written = append(written, p.keyChange)
	}
	changes := make([]pincore.Change, len(written))
	for i, change := range written {
		operation, known := operations[change.Operation]
		if !known {
			return nil, fmt.Errorf("operation %q is not set, add or remove", change.Operation)
		}
		value, err := tomlValue(change.Value)
		if err != nil {
			return nil, err
		}
		changes[i] = pincore.Change{Key: change.Key, Value: value, Operation: operation}
	}
	return changes, nil
}

// tomlValue converts JSON to one of the types that a [pincore.Change] takes.
func tomlValue(data rawJSON) (any, error) {
	if string(data) == "null" {
		return nil, nil
	}
	decoders := []func(rawJSON) (any, bool){
		decodeAs[string], decodeAs[bool], decodeAs[int64], decodeAs[float64], decodeAs[[]string],
	}
	for _, decode := range decoders {
		if value, ok := decode(data); ok {
			return value, nil
		}
	}
	return nil, errors.New("value must be a string, a boolean, a number, a list of strings or null")
}

func decodeAs[T any](data rawJSON) (any, bool) {
	var value T
	err := json.Unmarshal(data, &value)
	return value, err == nil
}
