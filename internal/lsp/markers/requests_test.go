package markers_test

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/pin-lsp/pin-lsp/internal/lsp/lsptest"
)

var requests = map[string]func(e *editor, argument string){
	"hover":      (*editor).hover,
	"complete":   (*editor).complete,
	"actions":    (*editor).actions,
	"fix":        (*editor).fix,
	"references": (*editor).references,
	"rename":     (*editor).rename,
	"outline":    (*editor).outline,
	"links":      (*editor).links,
	"tokens":     (*editor).tokens,
	"hints":      (*editor).hints,
}

func (e *editor) printf(format string, args ...any) { fmt.Fprintf(&e.out, format+"\n", args...) }

func (e *editor) nameOf(uri string) string { return strings.TrimPrefix(uri, e.client.URI("")+"/") }

// show prints an edited document, and what the server then says of it.
func (e *editor) show(d *lsptest.Document) {
	hasLoneLineEnd := strings.ContainsAny(strings.ReplaceAll(d.Text, "\r\n", ""), "\r\n")
	if d == e.Document && e.isCRLF && hasLoneLineEnd {
		e.t.Errorf("line ends are mixed in %q", d.Text)
	}
	e.printf("=> %s\n%s", e.nameOf(d.URI), strings.TrimSuffix(strings.ReplaceAll(d.Text, "\r\n", "\n"), "\n"))
	for _, diagnostic := range d.Diagnostics() {
		e.printf("! line %d: %s", diagnostic.Range.Start.Line+1, diagnostic.Code)
	}
}

func (e *editor) hover(string) {
	if hover := e.Hover(e.cursor); hover != nil {
		e.printf("on %s\n\n%s", e.Slice(hover.Range), hover.Contents.Value)
	}
}

// complete lists the first proposals, and takes the one with the label, if one is given.
func (e *editor) complete(label string) {
	const maxListed = 12
	items := e.Complete(e.cursor)
	var labels, listed []string
	for _, item := range items {
		if slices.Contains(labels, item.Label) {
			e.t.Errorf("%s is offered twice", item.Label)
		}
		labels = append(labels, item.Label)
		if len(listed) < maxListed && e.matches(item) {
			listed = append(listed, strings.TrimSuffix(item.Label+" ("+item.Detail+")", " ()"))
		}
	}
	if label == "" {
		for _, line := range listed {
			e.printf("%s", line)
		}
		return
	}
	at := slices.Index(labels, label)
	if at < 0 || !e.matches(items[at]) {
		e.t.Fatalf("an editor would not show %q among %q", label, labels)
	}
	edit := items[at].TextEdit
	if items[at].InsertTextFormat == protocol.InsertTextFormatSnippet {
		edit.NewText = snippetPart.ReplaceAllString(edit.NewText, "$1$2$3")
	}
	e.Edit(append(items[at].AdditionalTextEdits, edit)...)
	e.show(e.Document)
}

// snippetPart matches an escape, a tab stop or a choice, and captures the text that it starts as.
var snippetPart = regexp.MustCompile(`\\([$\\])|\$\{\d+(?::([^}]*)|\|([^,|]*)[^|]*\|)?\}`)

// matches filters as an editor does, by the text from the start of the edit to the cursor.
func (e *editor) matches(item lsptest.CompletionItem) bool {
	filter := item.FilterText
	if filter == "" {
		filter = item.Label
	}
	return strings.HasPrefix(filter, e.Text[e.Offset(item.TextEdit.Range.Start):e.cursor])
}

// actions lists the rewrites, and takes the first whose title has the words.
func (e *editor) actions(words string) { e.takeAction("refactor", words) }

// fix does the same for the quick fixes.
func (e *editor) fix(words string) { e.takeAction("quickfix", words) }

func (e *editor) takeAction(kind, words string) {
	actions := e.CodeActions(e.Range(e.cursor, e.cursor), kind)
	for _, action := range actions {
		e.printf("%s: %s", action.Kind, action.Title)
	}
	hasWords := func(action lsptest.CodeAction) bool { return strings.Contains(action.Title, words) }
	if at := slices.IndexFunc(actions, hasWords); at >= 0 {
		e.client.Apply(actions[at].Edit)
		e.show(e.Document)
	}
}

func (e *editor) place(at lsptest.Location) string {
	d := e.documents[slices.IndexFunc(e.documents, func(d *lsptest.Document) bool { return d.URI == at.URI })]
	start := at.Range.Start
	return fmt.Sprintf("%s:%d:%d %s", e.nameOf(at.URI), start.Line+1, start.Character+1, d.Slice(at.Range))
}

func (e *editor) references(string) {
	uses := e.References(e.cursor, false)
	if declared := e.Definition(e.cursor); declared != nil {
		e.printf("declared at %s", e.place(*declared))
		if all := e.References(e.cursor, true); len(all) != len(uses)+1 || !slices.Contains(all, *declared) {
			e.t.Errorf("with the declaration, the references are %v", all)
		}
	}
	for _, use := range uses {
		e.printf("used at %s", e.place(use))
	}
}

func (e *editor) rename(name string) {
	prepared := lsptest.Ask[*protocol.RangeWithPlaceholder](e.client, "textDocument/prepareRename", e.At(e.cursor, nil))
	if prepared != nil {
		e.printf("renaming %s", prepared.Placeholder)
	}
	response := e.client.Request("textDocument/rename", e.At(e.cursor, lsptest.Object{"newName": name}))
	if response.Error != nil {
		e.printf("refused: %s", response.Error.Message)
		return
	}
	var edit lsptest.WorkspaceEdit
	if err := json.Unmarshal(response.Result, &edit); err != nil {
		e.t.Fatal(err)
	}
	e.client.Apply(edit)
	for _, d := range e.documents {
		if edit.Changes[d.URI] != nil {
			e.show(d)
		}
	}
}

func (e *editor) outline(query string) {
	var walk func(symbols []protocol.DocumentSymbol, indent string)
	walk = func(symbols []protocol.DocumentSymbol, indent string) {
		for _, symbol := range symbols {
			detail := ""
			if symbol.Detail != nil {
				detail = " (" + *symbol.Detail + ")"
			}
			first, last := symbol.Range.Start.Line+1, symbol.Range.End.Line+1
			e.printf("%s%s%s: lines %d-%d, at %s", indent, symbol.Name, detail, first, last, e.Slice(symbol.SelectionRange))
			walk(symbol.Children, indent+"  ")
		}
	}
	walk(lsptest.Ask[[]protocol.DocumentSymbol](e.client, "textDocument/documentSymbol", e.Params(nil)), "")
	for _, fold := range lsptest.Ask[[]protocol.FoldingRange](e.client, "textDocument/foldingRange", e.Params(nil)) {
		e.printf("fold %d-%d", fold.StartLine+1, fold.EndLine+1)
	}
	found := lsptest.Ask[[]protocol.SymbolInformation](e.client, "workspace/symbol", lsptest.Object{"query": query})
	for _, symbol := range found {
		e.printf("search finds %s in %s", symbol.Name, e.nameOf(symbol.Location.URI))
	}
}

func (e *editor) links(string) {
	for _, link := range lsptest.Ask[[]protocol.DocumentLink](e.client, "textDocument/documentLink", e.Params(nil)) {
		written, target := e.Slice(link.Range), e.nameOf(*link.Target)
		if strings.HasPrefix(written, "~/") && strings.HasSuffix(target, written[1:]) && !strings.Contains(target, "~") {
			target = "HOME" + written[1:]
		}
		e.printf("%s -> %s", written, target)
	}
}

func (e *editor) tokens(string) {
	legend := e.capabilities["semanticTokensProvider"].(lsptest.Object)["legend"].(lsptest.Object)["tokenTypes"].([]any)
	var start lsptest.Position
	tokens := lsptest.Ask[protocol.SemanticTokens](e.client, "textDocument/semanticTokens/full", e.Params(nil))
	for token := range slices.Chunk(tokens.Data, 5) {
		if token[0] > 0 {
			start = lsptest.Position{Line: start.Line + token[0]}
		}
		start.Character += token[1]
		end := lsptest.Position{Line: start.Line, Character: start.Character + token[2]}
		e.printf("%d: %s %s", start.Line+1, legend[token[3]], e.Slice(lsptest.Range{Start: start, End: end}))
	}
}

// hints shows the hints from the cursor on.
func (e *editor) hints(string) {
	params := e.Params(lsptest.Object{"range": e.Range(e.cursor, len(e.Text))})
	for _, hint := range lsptest.Ask[[]lsptest.InlayHint](e.client, "textDocument/inlayHint", params) {
		before := lsptest.Range{Start: lsptest.Position{Line: hint.Position.Line}, End: hint.Position}
		e.printf("%s «%s»", e.Slice(before), hint.Label)
	}
}
