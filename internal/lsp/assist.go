package lsp

import (
	"strconv"
	"strings"

	"github.com/tliron/glsp"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/editor"
)

var markupKinds = [...]protocol.MarkupKind{
	editor.PlainText: protocol.MarkupKindPlainText,
	editor.Markdown:  protocol.MarkupKindMarkdown,
}

func (s *Server) hover(_ *glsp.Context, params *protocol.HoverParams) (*protocol.Hover, error) {
	s.keepTimely(params.TextDocument.URI)
	v, ok := s.view(params.TextDocument.URI)
	if !ok {
		return nil, nil
	}
	hover, ok := v.Hover(v.offset(params.Position), s.abilities.hover)
	if !ok {
		return nil, nil
	}
	return &protocol.Hover{
		Contents: protocol.MarkupContent{Kind: markupKinds[s.abilities.hover], Value: hover.Text},
		Range:    new(v.rangeOf(hover.Range)),
	}, nil
}

var completionKinds = [...]protocol.CompletionItemKind{
	editor.CompleteKey:         protocol.CompletionItemKindProperty,
	editor.CompleteValue:       protocol.CompletionItemKindEnumMember,
	editor.CompleteTable:       protocol.CompletionItemKindModule,
	editor.CompleteName:        protocol.CompletionItemKindReference,
	editor.CompletePlaceholder: protocol.CompletionItemKindVariable,
	editor.CompleteSnippet:     protocol.CompletionItemKindSnippet,
}

func (s *Server) completion(_ *glsp.Context, params *protocol.CompletionParams) (any, error) {
	v, ok := s.anyView(params.TextDocument.URI)
	if !ok || v.Ownership == pincore.Foreign {
		return nil, nil
	}
	proposals := v.Complete(v.offset(params.Position), s.abilities.completion)
	items := make([]protocol.CompletionItem, len(proposals))
	// Sort texts are compared as strings, so all get the same number of digits.
	firstRank := 10
	for firstRank < len(proposals) {
		firstRank *= 10
	}
	for i := range proposals {
		proposal := &proposals[i]
		items[i] = protocol.CompletionItem{
			Label:               proposal.Label,
			Kind:                &completionKinds[proposal.Kind],
			Detail:              optional(proposal.Detail),
			FilterText:          optional(proposal.Filter),
			SortText:            new(strconv.Itoa(firstRank + i)[1:]),
			TextEdit:            v.textEdit(proposal.Edit),
			AdditionalTextEdits: convert(proposal.Also, v.textEdit),
		}
		if proposal.Doc != "" {
			items[i].Documentation = protocol.MarkupContent{Kind: markupKinds[s.abilities.completion.Markup], Value: proposal.Doc}
		}
		if proposal.Snippet {
			items[i].InsertTextFormat = new(protocol.InsertTextFormatSnippet)
		}
	}
	return protocol.CompletionList{Items: items}, nil
}

func (s *Server) codeAction(_ *glsp.Context, params *protocol.CodeActionParams) (any, error) {
	v, ok := s.view(params.TextDocument.URI)
	if !ok {
		return nil, nil
	}
	selected, only := v.span(params.Range), params.Context.Only
	actions := []protocol.CodeAction{}
	if wants(only, protocol.CodeActionKindQuickFix) {
		actions = append(actions, v.quickFixes(selected, params.Context.Diagnostics)...)
	}
	for _, action := range v.Actions(selected) {
		if kind := protocol.CodeActionKindRefactorRewrite + "." + action.ID; wants(only, kind) {
			actions = append(actions, protocol.CodeAction{Title: action.Title, Kind: &kind, Edit: v.workspaceEdit(action.Edits)})
		}
	}
	return actions, nil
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
func (v view) quickFixes(selected diag.Range, named []protocol.Diagnostic) []protocol.CodeAction {
	namedRanges := make(map[diag.Range]bool, len(named))
	for _, d := range named {
		namedRanges[v.span(d.Range)] = true
	}
	var actions []protocol.CodeAction
	for _, d := range v.Diagnostics {
		if len(d.Fixes) == 0 || !d.Range.Touches(selected) && !namedRanges[d.Range] {
			continue
		}
		fixed := []protocol.Diagnostic{v.diagnostic(d)}
		for _, fix := range d.Fixes {
			actions = append(actions, protocol.CodeAction{
				Title:       fix.Title,
				Kind:        new(protocol.CodeActionKindQuickFix),
				Diagnostics: fixed,
				IsPreferred: new(fix.Confidence != diag.Optional),
				Edit:        v.workspaceEdit(fix.Edits),
			})
		}
	}
	return actions
}
