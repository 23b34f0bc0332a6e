package lsp

import (
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/editor"
)

// tokenTypes is the legend: a token's kind is its index here.
var tokenTypes = [...]protocol.SemanticTokenType{
	editor.TokenTable:       protocol.SemanticTokenTypeNamespace,
	editor.TokenName:        protocol.SemanticTokenTypeClass,
	editor.TokenKey:         protocol.SemanticTokenTypeProperty,
	editor.TokenEnum:        protocol.SemanticTokenTypeEnumMember,
	editor.TokenPlaceholder: protocol.SemanticTokenTypeVariable,
}

func (s *Server) semanticTokensFull(params *protocol.SemanticTokensParams) (*protocol.SemanticTokens, error) {
	v, ok := s.view(params.TextDocument.URI)
	if !ok {
		return nil, nil
	}
	return v.semanticTokens(diag.Range{End: len(v.Text)}), nil
}

func (s *Server) semanticTokensRange(params *protocol.SemanticTokensRangeParams) (any, error) {
	v, ok := s.view(params.TextDocument.URI)
	if !ok {
		return nil, nil
	}
	return v.semanticTokens(v.span(params.Range)), nil
}

// semanticTokens encodes the tokens that overlap within, each relative to the one before.
func (v view) semanticTokens(within diag.Range) *protocol.SemanticTokens {
	const numbersPerToken = 5
	tokens := v.Tokens()
	for len(tokens) > 0 && tokens[0].Range.End <= within.Start {
		tokens = tokens[1:]
	}
	for len(tokens) > 0 && tokens[len(tokens)-1].Range.Start >= within.End {
		tokens = tokens[:len(tokens)-1]
	}
	data := make([]uint32, 0, len(tokens)*numbersPerToken)
	var previous protocol.Position
	for _, token := range tokens {
		at := v.rangeOf(token.Range)
		if at.Start.Line != previous.Line {
			previous.Character = 0
		}
		data = append(data, at.Start.Line-previous.Line, at.Start.Character-previous.Character,
			at.End.Character-at.Start.Character, uint32(token.Kind), 0)
		previous = at.Start
	}
	return &protocol.SemanticTokens{Data: data}
}

type inlayHintParams struct {
	TextDocument protocol.TextDocumentIdentifier `json:"textDocument"`
	Range        protocol.Range                  `json:"range"`
}

type inlayHint struct {
	Position    protocol.Position `json:"position"`
	Label       string            `json:"label"`
	PaddingLeft bool              `json:"paddingLeft"`
}

func (s *Server) inlayHint(params *inlayHintParams) (any, error) {
	v, ok := s.currentView(params.TextDocument.URI)
	if !ok {
		return nil, nil
	}
	return convert(v.Hints(v.span(params.Range)), func(hint editor.Hint) inlayHint {
		return inlayHint{Position: v.position(hint.Offset), Label: hint.Label, PaddingLeft: true}
	}), nil
}
