package lsp

import (
	"strings"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

// codeAction differs from glsp's in holding our [diagnostic].
type codeAction struct {
	Title       string                  `json:"title"`
	Kind        protocol.CodeActionKind `json:"kind"`
	Diagnostics []diagnostic            `json:"diagnostics,omitempty"`
	IsPreferred bool                    `json:"isPreferred"`
	Edit        *workspaceEdit          `json:"edit"`
}

func (s *Server) codeAction(params *protocol.CodeActionParams) (any, error) {
	v, ok := s.view(params.TextDocument.URI)
	if !ok {
		return nil, nil
	}
	selected, only := v.span(params.Range), params.Context.Only
	actions := []codeAction{}
	if wants(only, protocol.CodeActionKindQuickFix) {
		actions = v.quickFixes(selected, params.Context.Diagnostics)
	}
	for _, action := range v.Actions(selected) {
		if kind := protocol.CodeActionKindRefactorRewrite + "." + action.ID; wants(only, kind) {
			actions = append(actions, codeAction{Title: action.Title, Kind: kind, Edit: v.workspaceEdit(action.Edits)})
		}
	}
	switch {
	case s.abilities.actionLiterals:
		return actions, nil
	case s.abilities.appliesEdits:
		return convert(actions, v.command), nil
	}
	return []protocol.Command{}, nil
}

// wants reports whether kind is one of only, or lies below one. An empty list wants all.
func wants(only []protocol.CodeActionKind, kind protocol.CodeActionKind) bool {
	for _, wanted := range only {
		if wanted == protocol.CodeActionKindEmpty || strings.HasPrefix(kind+".", wanted+".") {
			return true
		}
	}
	return len(only) == 0
}

// quickFixes lists the fixes of the diagnostics that touch the selection, and of those that
// the client names: some name all on the cursor's line.
func (v view) quickFixes(selected diag.Range, named []protocol.Diagnostic) []codeAction {
	namedRanges := make(map[diag.Range]bool, len(named))
	for _, d := range named {
		namedRanges[v.span(d.Range)] = true
	}
	actions := []codeAction{}
	for i := range v.Diagnostics {
		d := &v.Diagnostics[i]
		if len(d.Fixes) == 0 || !d.Range.Touches(selected) && !namedRanges[d.Range] {
			continue
		}
		fixed := []diagnostic{v.diagnostic(*d)}
		for _, fix := range d.Fixes {
			actions = append(actions, codeAction{
				Title:       fix.Title,
				Kind:        protocol.CodeActionKindQuickFix,
				Diagnostics: fixed,
				IsPreferred: fix.Confidence != diag.Optional,
				Edit:        v.workspaceEdit(fix.Edits),
			})
		}
	}
	return actions
}
