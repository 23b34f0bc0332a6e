// Package editor defines the answers that pincore gives an editor: hovers, completions,
// symbols and the like. All positions are byte offsets.
package editor

import "github.com/pin-lsp/pin-lsp/pincore/diag"

// Markup is the form that documentation is written in.
type Markup uint8

// The forms of documentation.
const (
	PlainText Markup = iota
	Markdown
)

// Hover explains the text in Range.
type Hover struct {
	Range diag.Range
	Text  string
}

// CompletionKind says what a completion inserts.
type CompletionKind uint8

// The kinds of completion.
const (
	CompleteKey CompletionKind = iota
	CompleteValue
	CompleteTable
	CompleteName
	CompletePlaceholder
	CompleteSnippet
)

// CompletionOptions says what the editor can show and insert.
type CompletionOptions struct {
	Markup Markup
	// Snippets allows tab stops, in the snippet syntax of the Language Server Protocol.
	Snippets bool
}

// Completion is one proposal. A list of them is ordered best first.
type Completion struct {
	Label  string
	Kind   CompletionKind
	Detail string
	Doc    string
	// Filter is what the editor matches against the text from the start of Edit to the cursor.
	// It is empty where that is the label.
	Filter string
	// IsTyped says that the user has typed this proposal in full. It is the first, and the one to select.
	IsTyped bool
	// Edit replaces the whole token at the cursor, and stays within its line.
	Edit diag.Edit
	// Snippet says that the text of Edit is in snippet syntax.
	Snippet bool
	// Also holds edits elsewhere in the file that go with Edit.
	Also []diag.Edit
}

// Action is a change that no diagnostic asks for, such as turning a plain model into a pin.
type Action struct {
	// ID is a stable name, such as "add-pin".
	ID    string
	Title string
	// Edits change the file that was asked. An action on the whole config has ConfigEdits instead, by path.
	Edits       []diag.Edit
	ConfigEdits map[string][]diag.Edit
	// Refusal says why the action cannot be taken now. It then has no edits.
	Refusal string
}

// SymbolKind says what a symbol declares.
type SymbolKind uint8

// The kinds of symbol.
const (
	SymbolHarness SymbolKind = iota
	SymbolPin
	SymbolSource
	SymbolProfile
	SymbolTable
)

// Symbol is an entry of a file's outline. Its Name is never empty.
type Symbol struct {
	Name   string
	Detail string
	Kind   SymbolKind
	// Range covers the whole declaration, NameRange and the children included.
	Range     diag.Range
	NameRange diag.Range
	Children  []Symbol
}

// Link is a path in the text, with the file that it resolves to.
type Link struct {
	Range diag.Range
	Path  string
}

// TokenKind is the part that a token plays.
type TokenKind uint8

// The kinds of token.
const (
	TokenTable TokenKind = iota
	TokenName
	TokenKey
	TokenEnum
	TokenPlaceholder
)

// Token is a span to colour by meaning. Tokens are ordered, do not overlap, and stay within a line.
type Token struct {
	Range diag.Range
	Kind  TokenKind
}

// Hint is a label to show inline at Offset.
type Hint struct {
	Offset int
	Label  string
}
