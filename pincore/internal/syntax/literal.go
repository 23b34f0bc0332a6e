package syntax

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

// Quote writes text as a TOML basic string.
func Quote(text string) string {
	var out strings.Builder
	out.Grow(len(text) + len(`""`))
	out.WriteByte('"')
	for _, r := range text {
		switch short := strings.IndexRune("\"\\\n\t\r", r); {
		case short >= 0:
			out.WriteByte('\\')
			out.WriteByte(`"\ntr`[short])
		case unicode.IsControl(r):
			fmt.Fprintf(&out, `\u%04X`, r)
		default:
			out.WriteRune(r)
		}
	}
	out.WriteByte('"')
	return out.String()
}

// QuoteList writes texts as a TOML array of strings.
func QuoteList(texts []string) string {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = Quote(text)
	}
	return "[" + strings.Join(quoted, ", ") + "]"
}

// QuoteKey writes one part of a key, in quotes only if it needs them.
func QuoteKey(name string) string {
	if name != "" && (&Tree{Text: name}).skipBare(0) == len(name) {
		return name
	}
	return Quote(name)
}

// maxShown is how much of a user's text a message repeats, in bytes.
const maxShown = 96

// Show quotes a user's text for a message: short, on one line, and with nothing invisible in it.
func Show(text string) string { return strconv.Quote(shorten(text)) }

// Clip is Show without the quotes, for text that is already TOML, such as a header.
func Clip(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return unicode.ReplacementChar
	}, shorten(text))
}

func shorten(text string) string {
	if len(text) <= maxShown {
		return text
	}
	return strings.ToValidUTF8(text[:maxShown], "") + "…"
}

// Locator maps offsets in a string's decoded value to the document. It is quickest when asked in order.
type Locator struct {
	tree            *Tree
	first, last     int
	escapes         bool
	source, decoded int
	// convert is set if the tree is a rendering, and gives the template's positions.
	convert func(diag.Range) diag.Range
}

// Locate returns the locator of a String node.
func (t *Tree) Locate(node *Node) *Locator {
	if t.Template != nil {
		if locator, found := t.Template.Locator(node); found {
			return &locator
		}
	}
	l := &Locator{tree: t, first: node.Range.Start + 1, last: node.Range.End - 1}
	l.escapes = t.at(node.Range.Start) == '"'
	if isMultiline(t.Slice(node.Range)) {
		l.first, l.last = l.first+2, l.last-2
		if t.LineEnd(l.first) == l.first {
			l.first = t.NextLine(l.first)
		}
	}
	l.source = l.first
	return l
}

// Through returns a locator whose results pass through convert.
func (l *Locator) Through(convert func(diag.Range) diag.Range) Locator {
	through := *l
	through.tree, through.convert = &Tree{Text: l.tree.Text}, convert
	return through
}

// Range returns where the bytes [start, end) of the value are written.
func (l *Locator) Range(start, end int) diag.Range {
	at := diag.Range{Start: l.offset(start), End: l.offset(end)}
	if l.convert != nil {
		return l.convert(at)
	}
	return at
}

func (l *Locator) offset(target int) int {
	if target < l.decoded {
		l.source, l.decoded = l.first, 0
	}
	for l.decoded < target && l.source < l.last {
		written, meant := 1, 1
		if rest := l.tree.Text[l.source:l.last]; l.escapes && rest[0] == '\\' {
			written, meant = escapeSizes(rest)
		}
		l.source, l.decoded = l.source+written, l.decoded+meant
	}
	return l.source
}

// escapeSizes gives the length of the valid escape that text starts with, as written and as decoded.
func escapeSizes(text string) (written, meant int) {
	if kind := strings.IndexByte("xuU", text[1]); kind >= 0 {
		written = 2 + 2<<kind
		point, _ := strconv.ParseInt(text[2:written], 16, 32)
		return written, utf8.RuneLen(rune(point))
	}
	if continued := strings.TrimLeft(text[1:], " \t\r\n"); len(continued) < len(text)-1 {
		return len(text) - len(continued), 0
	}
	return 2, 1
}

// Words splits broken text into what may be keys or names.
func Words(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r < 0x80 && !IsBare(byte(r)) })
}
