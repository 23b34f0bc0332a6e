package syntax

import (
	"strings"
	"unicode/utf8"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

// ReplaceText gives a Literal node a string as its value. A multi-line string stays one. Where it can,
// only the part that differs is written, so that the rest keeps its escapes and line breaks.
func (t *Tree) ReplaceText(node *Node, text string) []diag.Edit {
	old := t.Slice(node.Range)
	if node.Kind != String || !isMultiline(old) {
		return t.Replace(node, Quote(text))
	}
	text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\n", t.Newline())
	start, end := CommonEnds(node.Text, text)
	edit := diag.Edit{Range: t.Locate(node).Range(start, len(node.Text)-end), Text: text[start : len(text)-end]}
	if old[0] == '"' {
		edit.Text = escapeLines(edit.Text)
	}
	changed := Parse("k = " + t.Text[node.Range.Start:edit.Range.Start] + edit.Text + t.Text[edit.Range.End:node.Range.End])
	if len(changed.Errors) == 0 && changed.Root.First.Text == text {
		return []diag.Edit{edit}
	}
	return []diag.Edit{{Range: node.Range, Text: `"""` + t.Newline() + escapeLines(text) + `"""`}}
}

// escapeLines writes text for the inside of a """ string.
func escapeLines(text string) string {
	quoted := Quote(text)
	needless := strings.NewReplacer(`\\`, `\\`, `\r\n`, "\r\n", `\n`, "\n", `\t`, "\t", `\"`, `"`)
	return strings.ReplaceAll(needless.Replace(quoted[1:len(quoted)-1]), `"""`, `""\"`)
}

// CommonEnds counts the bytes that two texts share at their start and at their end. It splits no character or CRLF.
func CommonEnds(a, b string) (start, end int) {
	shorter := min(len(a), len(b))
	for start < shorter && a[start] == b[start] {
		start++
	}
	splits := func(i int) bool { return 0 < i && i < len(a) && (!utf8.RuneStart(a[i]) || a[i-1] == '\r') }
	for splits(start) {
		start--
	}
	for end < shorter-start && a[len(a)-1-end] == b[len(b)-1-end] {
		end++
	}
	for end > 0 && splits(len(a)-end) {
		end--
	}
	return start, end
}
