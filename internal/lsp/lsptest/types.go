package lsptest

import (
	"encoding/json"

	protocol "github.com/tliron/glsp/protocol_3_16"
)

// Object is a JSON object.
type Object = map[string]any

// These of glsp's types decode faithfully. Those with unions do not, and are declared again below.
type (
	// Position is a line and a UTF-16 column.
	Position = protocol.Position
	// Range is a pair of positions.
	Range = protocol.Range
	// Location is a range in a file.
	Location = protocol.Location
	// TextEdit replaces a range.
	TextEdit = protocol.TextEdit
	// WorkspaceEdit holds edits by URI.
	WorkspaceEdit = protocol.WorkspaceEdit
)

// Message is anything that the server sends.
type Message struct {
	ID     json.RawMessage
	Method string
	Params json.RawMessage
	Result json.RawMessage
	Error  *Error
}

// Error is a failed request's answer.
type Error struct {
	Code    int
	Message string
}

// Publication is the params of textDocument/publishDiagnostics.
type Publication struct {
	URI         string
	Version     *int
	Diagnostics []Diagnostic
}

// Diagnostic is one published finding.
type Diagnostic struct {
	Range              Range                                   `json:"range"`
	Severity           protocol.DiagnosticSeverity             `json:"severity"`
	Code               string                                  `json:"code"`
	Source             string                                  `json:"source"`
	Message            string                                  `json:"message"`
	RelatedInformation []protocol.DiagnosticRelatedInformation `json:"relatedInformation,omitempty"`
}

// Hover is the answer to textDocument/hover.
type Hover struct {
	Contents protocol.MarkupContent
	Range    Range
}

// CompletionItem is one proposal.
type CompletionItem struct {
	Label, Detail        string
	Kind                 protocol.CompletionItemKind
	Documentation        protocol.MarkupContent
	SortText, FilterText string
	InsertTextFormat     protocol.InsertTextFormat
	TextEdit             TextEdit
	AdditionalTextEdits  []TextEdit
}

// CodeAction is a quick fix or a rewrite.
type CodeAction struct {
	Title, Kind string
	Diagnostics []Diagnostic
	IsPreferred bool
	Edit        WorkspaceEdit
}

// InlayHint is a label shown inline.
type InlayHint struct {
	Position Position
	Label    string
}
