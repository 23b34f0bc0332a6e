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

type rangeParams struct {
	Range protocol.Range `json:"range"`
}

func (v view) allTokens(*documentParams) *protocol.SemanticTokens {
	return v.semanticTokens(diag.Range{End: len(v.Text)})
}

func (v view) tokensInRange(params *rangeParams) *protocol.SemanticTokens {
	return v.semanticTokens(v.span(params.Range))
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

type inlayHint struct {
	Position    protocol.Position `json:"position"`
	Label       string            `json:"label"`
	PaddingLeft bool              `json:"paddingLeft"`
}

func (v view) inlayHints(params *rangeParams) []inlayHint {
	v = v.withCurrentClock()
	return convert(v.Hints(v.span(params.Range)), func(hint editor.Hint) inlayHint {
		return inlayHint{Position: v.position(hint.Offset), Label: hint.Label, PaddingLeft: true}
	})
}
