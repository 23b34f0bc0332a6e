package lsp

import (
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
		offset := v.offset(*params.Position)
		if harness, ok := v.HarnessAt(offset); ok {
			d := v.description(harness)
			d.Written = v.written(offset)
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

func (v view) written(offset int) object {
	values := object{}
	for _, key := range formKeys {
		switch value := v.ValueAt(offset, key).(type) {
		case string, bool:
			values[key] = value
		}
	}
	return values
}

// harnessParams names a harness by a position in its tables or, without one, by its name.
// Only a position tells two harnesses of one name apart.
type harnessParams struct {
	documentParams
	Position *protocol.Position `json:"position"`
	Harness  string             `json:"harness"`
}

// harnessOf finds the harness that params name, and the file that holds it.
func (s *Server) harnessOf(params harnessParams) (view, pincore.Harness, error) {
	v, err := s.configView(params.TextDocument.URI)
	if err != nil {
		return v, pincore.Harness{}, err
	}
	if params.Position == nil {
		harness, err := v.config.Harness(params.Harness)
		return v.sibling(harness.Path), harness, err
	}
	harness, found := v.HarnessAt(v.offset(*params.Position))
	if !found {
		return v, harness, errors.New("there is no harness at this position")
	}
	return v, harness, nil
}

type simulateParams struct {
	harnessParams
	ServedModel    string `json:"servedModel"`
	ServedProvider string `json:"servedProvider"`
}

func (s *Server) simulate(params *simulateParams) (any, error) {
	_, harness, err := s.harnessOf(params.harnessParams)
	if err != nil {
		return nil, err
	}
	return harness.Judge(pin.Call{Model: params.ServedModel, Provider: params.ServedProvider, At: s.now()})
}

// configView is [Server.view] for the methods that have no empty answer.
func (s *Server) configView(uri string) (view, error) {
	v, ok := s.view(uri)
	if !ok {
		return v, failure(codeRequestFailed, "%q is not an open harness config", uri)
	}
	return v, nil
}
