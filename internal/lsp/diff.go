package lsp

import (
	"errors"
	"fmt"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/pin-lsp/pin-lsp/pincore"
)

type diffParams struct {
	documentParams
	// Before is a file of the earlier config. Without it, every harness is new.
	Before *protocol.TextDocumentIdentifier `json:"before"`
}

type pinChange struct {
	pincore.Difference
	// Location is nil for what is only in the earlier config.
	Location *protocol.Location `json:"location,omitempty"`
}

func (s *Server) diff(params *diffParams) (any, error) {
	v, err := s.configView(params.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	var before *pincore.Config
	if params.Before != nil {
		if before = s.configWith(params.Before.URI); before == nil {
			return nil, errors.New("the earlier text is not a harness config")
		}
	}
	differences, err := pincore.Compare(before, v.config.Config)
	if unreadable, ok := errors.AsType[*pincore.UnreadableError](err); ok && unreadable.Config == before {
		err = fmt.Errorf("in the earlier text, %w", err) // The user cannot see that text.
	}
	if err != nil {
		return nil, err
	}
	changes := convert(differences, func(d pincore.Difference) pinChange {
		if d.InOld {
			return pinChange{Difference: d}
		}
		return pinChange{d, new(v.location(d.At))}
	})
	return object{"changes": changes}, nil
}

// configWith returns the config that has a file, open or not, or nil.
func (s *Server) configWith(uri string) *pincore.Config {
	s.finishWork()
	at := locate(uri)
	r := s.rootNamed(at.root)
	for _, member := range r.Members(r.RealPath(at.path)) {
		if member.Config.IsConfig() {
			return member.Config.Config
		}
	}
	return nil
}
