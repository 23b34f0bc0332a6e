package lsp

import (
	"slices"
	"strconv"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/editor"
)

var markupKinds = [...]protocol.MarkupKind{
	editor.PlainText: protocol.MarkupKindPlainText,
	editor.Markdown:  protocol.MarkupKindMarkdown,
}

func (v view) hover(params *protocol.HoverParams) *protocol.Hover {
	v = v.withCurrentClock()
	hover, ok := v.Hover(v.offset(params.Position), v.server.abilities.hover)
	if !ok {
		return nil
	}
	return &protocol.Hover{
		Contents: protocol.MarkupContent{Kind: markupKinds[v.server.abilities.hover], Value: hover.Text},
		Range:    new(v.rangeOf(hover.Range)),
	}
}

var completionKinds = [...]protocol.CompletionItemKind{
	editor.CompleteKey:         protocol.CompletionItemKindProperty,
	editor.CompleteValue:       protocol.CompletionItemKindEnumMember,
	editor.CompleteTable:       protocol.CompletionItemKindModule,
	editor.CompleteName:        protocol.CompletionItemKindReference,
	editor.CompletePlaceholder: protocol.CompletionItemKindVariable,
	editor.CompleteSnippet:     protocol.CompletionItemKindSnippet,
}

// completionKind keeps to the protocol's first kinds, unless the client lists a later one.
func (s *Server) completionKind(kind editor.CompletionKind) protocol.CompletionItemKind {
	wanted := completionKinds[kind]
	isListed := slices.Contains(s.abilities.completionKinds, any(float64(wanted)))
	if wanted <= protocol.CompletionItemKindReference || isListed {
		return wanted
	}
	return protocol.CompletionItemKindValue
}

// completionItem adds to glsp's the label details of LSP 3.17. VS Code shows those on every row of the list,
// and the detail only on the selected one.
type completionItem struct {
	protocol.CompletionItem
	LabelDetails labelDetails `json:"labelDetails,omitzero"`
}

type labelDetails struct {
	Description string `json:"description"`
}

type completionList struct {
	IsIncomplete bool             `json:"isIncomplete"`
	Items        []completionItem `json:"items"`
}

func (v view) completion(params *protocol.CompletionParams) any {
	if v.Ownership == pincore.Foreign {
		return nil
	}
	proposals := v.Complete(v.offset(params.Position), v.server.abilities.completion)
	items := make([]completionItem, len(proposals))
	// Sort texts are compared as strings, so all get the same number of digits.
	firstRank := 10
	for firstRank < len(proposals) {
		firstRank *= 10
	}
	for i := range proposals {
		proposal := &proposals[i]
		items[i].CompletionItem = protocol.CompletionItem{
			Label:               proposal.Label,
			Kind:                new(v.server.completionKind(proposal.Kind)),
			Detail:              optional(proposal.Detail),
			FilterText:          optional(proposal.Filter),
			SortText:            new(strconv.Itoa(firstRank + i)[1:]),
			TextEdit:            v.textEdit(proposal.Edit),
			AdditionalTextEdits: convert(proposal.Also, v.textEdit),
		}
		if v.server.abilities.labelDetails {
			items[i].LabelDetails.Description = proposal.Detail
		}
		if proposal.Doc != "" {
			markup := markupKinds[v.server.abilities.completion.Markup]
			items[i].Documentation = protocol.MarkupContent{Kind: markup, Value: proposal.Doc}
		}
		if proposal.IsTyped {
			items[i].Preselect = new(true)
		}
		if proposal.Snippet {
			items[i].InsertTextFormat = new(protocol.InsertTextFormatSnippet)
		}
	}
	// The next letter may finish a value that this list lacks, so the editor must ask again.
	return completionList{IsIncomplete: len(items) > 0, Items: items}
}
