package lsptest

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/internal/position"
)

// Document is an open buffer. Its methods take byte offsets into Text.
type Document struct {
	URI     string
	Text    string
	Version int
	client  *Client
}

// Open opens a buffer for a slash-separated name below Dir. The file need not exist.
func (c *Client) Open(name, text string) *Document {
	c.tb.Helper()
	return c.OpenURI(c.URI(name), text)
}

// OpenURI opens a buffer.
func (c *Client) OpenURI(uri, text string) *Document {
	c.tb.Helper()
	d := &Document{URI: uri, Text: text, Version: 1, client: c}
	c.open[uri] = d
	item := Object{"uri": uri, "languageId": "toml", "version": d.Version, "text": text}
	c.Notify("textDocument/didOpen", Object{"textDocument": item})
	return d
}

// Apply makes a workspace edit, whose documents must all be open.
func (c *Client) Apply(edit WorkspaceEdit) {
	c.tb.Helper()
	for _, uri := range slices.Sorted(maps.Keys(edit.Changes)) {
		if c.open[uri] == nil {
			c.tb.Fatalf("an edit is for %s, which is not open", uri)
		}
		c.open[uri].Edit(edit.Changes[uri]...)
	}
}

// Close closes the buffer.
func (d *Document) Close() {
	d.client.tb.Helper()
	delete(d.client.open, d.URI)
	d.client.Notify("textDocument/didClose", d.Params(nil))
}

// Diagnostics returns what the editor now shows for the document.
func (d *Document) Diagnostics() []Diagnostic { return d.client.Diagnostics(d.URI) }

// Find returns the offset of the first occurrence of text, which must be there.
func (d *Document) Find(text string) int {
	d.client.tb.Helper()
	offset := strings.Index(d.Text, text)
	if offset < 0 {
		d.client.tb.Fatalf("%q is not in\n%s", text, d.Text)
	}
	return offset
}

// Position converts an offset.
func (d *Document) Position(offset int) Position {
	line, column := position.NewIndex(d.Text).Position(offset, position.UTF16)
	return Position{Line: uint32(line), Character: uint32(column)}
}

// Range converts a pair of offsets.
func (d *Document) Range(start, end int) Range {
	return Range{Start: d.Position(start), End: d.Position(end)}
}

// Offset converts a position, which must lie in the text.
func (d *Document) Offset(at Position) int {
	d.client.tb.Helper()
	offset := position.NewIndex(d.Text).Offset(int(at.Line), int(at.Character), position.UTF16)
	if d.Position(offset) != at {
		d.client.tb.Fatalf("%v is not a position in %q", at, d.Text)
	}
	return offset
}

// Slice returns the text in a range.
func (d *Document) Slice(r Range) string {
	d.client.tb.Helper()
	return d.Text[d.Offset(r.Start):d.Offset(r.End)]
}

// Edit makes edits that all refer to the present text, as one change. They must not overlap.
func (d *Document) Edit(edits ...TextEdit) {
	d.client.tb.Helper()
	edits = slices.Clone(edits)
	slices.SortStableFunc(edits, func(a, b TextEdit) int {
		return cmp.Or(d.Offset(a.Range.Start)-d.Offset(b.Range.Start), d.Offset(a.Range.End)-d.Offset(b.Range.End))
	})
	changes, text, limit := []Object{}, d.Text, len(d.Text)
	for _, edit := range slices.Backward(edits) {
		start, end := d.Offset(edit.Range.Start), d.Offset(edit.Range.End)
		if start > end || end > limit {
			d.client.tb.Fatalf("edits overlap or are reversed: %+v", edits)
		}
		text, limit = text[:start]+edit.NewText+text[end:], start
		changes = append(changes, Object{"range": edit.Range, "text": edit.NewText})
	}
	d.Change(text, changes...)
}

// Replace edits the first occurrence of old.
func (d *Document) Replace(old, text string) {
	d.client.tb.Helper()
	start := d.Find(old)
	d.Edit(TextEdit{Range: d.Range(start, start+len(old)), NewText: text})
}

// SetText replaces the whole text.
func (d *Document) SetText(text string) {
	d.client.tb.Helper()
	d.Change(text, Object{"text": text})
}

// Change sends content changes as they are, and takes result for the new text.
func (d *Document) Change(result string, changes ...Object) {
	d.client.tb.Helper()
	d.Text = result
	d.Version++
	versioned := Object{"uri": d.URI, "version": d.Version}
	d.client.Notify("textDocument/didChange", Object{"textDocument": versioned, "contentChanges": changes})
}

// Params returns params that name the document, with more members.
func (d *Document) Params(more Object) Object {
	params := Object{"textDocument": Object{"uri": d.URI}}
	maps.Copy(params, more)
	return params
}

// At returns params that name the document and a position, with more members.
func (d *Document) At(offset int, more Object) Object {
	params := d.Params(more)
	params["position"] = d.Position(offset)
	return params
}

// Hover returns the hover at offset, or nil.
func (d *Document) Hover(offset int) *Hover {
	d.client.tb.Helper()
	return Ask[*Hover](d.client, "textDocument/hover", d.At(offset, nil))
}

// Complete returns the proposals at offset, in the order that an editor shows them.
func (d *Document) Complete(offset int) []CompletionItem {
	d.client.tb.Helper()
	items := Ask[struct{ Items []CompletionItem }](d.client, "textDocument/completion", d.At(offset, nil)).Items
	slices.SortStableFunc(items, func(a, b CompletionItem) int { return strings.Compare(a.SortText, b.SortText) })
	return items
}

// CodeActions returns the actions for a range, of the given kinds if there are any.
func (d *Document) CodeActions(r Range, only ...string) []CodeAction {
	d.client.tb.Helper()
	params := d.Params(Object{"range": r, "context": Object{"diagnostics": []Diagnostic{}, "only": only}})
	return Ask[[]CodeAction](d.client, "textDocument/codeAction", params)
}

// Definition returns where the name at offset is declared, or nil.
func (d *Document) Definition(offset int) *Location {
	d.client.tb.Helper()
	return Ask[*Location](d.client, "textDocument/definition", d.At(offset, nil))
}

// References returns the uses of the name at offset.
func (d *Document) References(offset int, withDeclaration bool) []Location {
	d.client.tb.Helper()
	params := d.At(offset, Object{"context": Object{"includeDeclaration": withDeclaration}})
	return Ask[[]Location](d.client, "textDocument/references", params)
}
