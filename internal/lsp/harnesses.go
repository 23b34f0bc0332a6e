package lsp

import (
	"encoding/json"
	"errors"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

type describeParams struct {
	documentParams
	Position *protocol.Position `json:"position"`
}

type description struct {
	pincore.Harness
	URI     string         `json:"uri"`
	Range   protocol.Range `json:"range"`
	Faulty  bool           `json:"faulty"`
	Witness string         `json:"witness"`
	Summary string         `json:"summary,omitempty"`
	Written object         `json:"written,omitzero"`
}

// formKeys are the keys that a harness's form shows as they are written.
var formKeys = [...]string{"description", "workdir", "prompt", "enabled", "model"}

func (s *Server) describe(params *describeParams) (any, error) {
	descriptions := []description{}
	v, ok := s.view(params.TextDocument.URI)
	switch {
	case !ok:
	case params.Position == nil:
		descriptions = convert(v.config.Harnesses(), v.description)
	default:
		if harness, ok := v.HarnessAt(v.offset(*params.Position)); ok {
			d := v.description(harness)
			d.Written = v.written(harness.Name)
			descriptions = append(descriptions, d)
		}
	}
	return object{"harnesses": descriptions}, nil
}

func (v view) description(harness pincore.Harness) description {
	header := v.location(diag.Location{Path: harness.Path, Range: harness.Header})
	d := description{
		Harness: harness,
		URI:     header.URI,
		Range:   header.Range,
		Faulty:  harness.Faulty,
		Witness: pin.Client{Kind: harness.Kind, Transcripts: harness.Transcripts}.Witness(),
	}
	if harness.Pin != nil {
		d.Summary = harness.Pin.Summary()
	}
	return d
}

func (v view) written(harness string) object {
	values := object{}
	for _, key := range formKeys {
		switch value := v.config.Value(harness, key).(type) {
		case string, bool:
			values[key] = value
		}
	}
	return values
}

type harnessParams struct {
	documentParams
	Harness string `json:"harness"`
}

type simulateParams struct {
	harnessParams
	ServedModel    string `json:"servedModel"`
	ServedProvider string `json:"servedProvider"`
}

func (s *Server) simulate(params *simulateParams) (any, error) {
	v, err := s.configView(params.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	harness, err := v.config.Harness(params.Harness)
	if err != nil {
		return nil, err
	}
	return harness.Judge(pin.Call{Model: params.ServedModel, Provider: params.ServedProvider, At: s.now()})
}

type editParams struct {
	harnessParams
	Key   string  `json:"key"`
	Value rawJSON `json:"value"`
}

func (s *Server) edit(params *editParams) (any, error) {
	value, err := tomlValue(params.Value)
	if err != nil {
		return nil, invalidParams(err)
	}
	v, err := s.configView(params.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	file, edits, err := v.config.Edit(params.Harness, params.Key, value)
	if err != nil {
		return nil, err
	}
	return v.sibling(file.Path).workspaceEdit(edits), nil
}

// tomlValue converts JSON to one of the types that [pincore.Config.Edit] takes.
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

// configView is [Server.view] for the methods that have no empty answer.
func (s *Server) configView(uri string) (view, error) {
	v, ok := s.view(uri)
	if !ok {
		return v, failure(codeRequestFailed, "%q is not an open harness config", uri)
	}
	return v, nil
}
