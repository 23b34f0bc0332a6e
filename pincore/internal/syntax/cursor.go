package syntax

import (
	"sort"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

// Place is the part of a statement that a cursor is in.
type Place uint8

// The places. Nowhere is a comment, or a spot where nothing could be written.
const (
	Nowhere Place = iota
	InHeader
	InKey
	InValue
)

// Word is a key part or a scalar as it is written, finished or not.
type Word struct {
	Range diag.Range
	// Quote is the opening delimiter of a string, and Unclosed says that the closing one is missing.
	Quote    string
	Unclosed bool
}

// Inside is the word without its quotes.
func (w Word) Inside() diag.Range {
	inside := diag.Range{Start: w.Range.Start + len(w.Quote), End: w.Range.End}
	if !w.Unclosed {
		inside.End -= len(w.Quote)
	}
	return inside
}

// Cursor says what an offset is in. It is read from the text, since a half-typed statement has no nodes.
type Cursor struct {
	Place  Place
	Offset int
	// Section is the header at or above the cursor, or nil.
	Section *Header
	// Word is the token at the cursor, and empty if there is none yet.
	Word
	// Path holds the keys between the section and the word: dotted parts, and the keys of
	// the inline tables around it. A value's ends with its own key. In a header it is the whole name.
	Path []Key
	// Brackets holds the opening brackets around the word, outermost first.
	Brackets string
	// Siblings are the other items or entries within the innermost of them, and Index counts the earlier ones.
	Siblings []*Node
	Index    int
	// Entries are the other entries of the innermost inline table, which is at Path[:Depth].
	Entries []*Node
	Depth   int
	// Next is the first byte after the word that is not a blank, or 0 if only a comment or nothing follows.
	Next byte
	// Repairs insert the commas and brackets that the statement lacks once the word is written.
	Repairs []diag.Edit
}

// CursorAt reads the statement that holds offset.
func (t *Tree) CursorAt(offset int) Cursor {
	if t.Refused || offset < 0 || offset > len(t.Text) || t.LineStart(offset) > offset || t.splitsCharacter(offset) {
		return Cursor{}
	}
	if t.hasAction(diag.Range{Start: offset, End: offset}) {
		return Cursor{}
	}
	section, line := t.HeaderAt(offset), diag.Range{Start: t.LineStart(offset), End: t.LineEnd(offset)}
	scan := cursorScan{Cursor: Cursor{Offset: offset, Section: section}}
	if section != nil && section.Range.Start >= line.Start {
		scan.tree, scan.pos = t.upTo(line, offset), section.Range.Start
		scan.header()
	} else {
		statement := t.statementAround(t.TableAt(offset), line)
		scan.tree, scan.pos = t.upTo(statement, offset), statement.Start
		scan.statements()
	}
	if after := scan.tree.skipSpace(scan.Range.End); !scan.tree.endsLine(after) {
		scan.Next = scan.tree.at(after)
	}
	return scan.Cursor
}

// upTo returns a tree of the text up to the end of a statement, for a scan with the cursor at offset.
func (t *Tree) upTo(statement diag.Range, offset int) *Tree {
	if t.hasAction(statement) {
		return &Tree{Text: t.Template.AsTOML(statement, offset)}
	}
	return &Tree{Text: t.Text[:statement.End]}
}

// splitsCharacter reports whether offset is inside a character or a CRLF.
func (t *Tree) splitsCharacter(offset int) bool {
	return t.at(offset)&0xc0 == 0x80 || t.at(offset-1) == '\r' && t.at(offset) == '\n'
}

// statementAround extends a line to the whole lines of the statement that it is part of.
func (t *Tree) statementAround(table *Node, line diag.Range) diag.Range {
	around := func(r diag.Range) diag.Range {
		return diag.Range{Start: min(line.Start, t.LineStart(r.Start)), End: max(line.End, t.LineEnd(r.End))}
	}
	i := sort.Search(len(t.Multiline), func(i int) bool { return t.Multiline[i].End >= line.Start })
	if i < len(t.Multiline) && t.Multiline[i].Start <= line.End {
		return around(t.Multiline[i])
	}
	for node := range table.Children() {
		if node.Form != Literal || node.Start > line.End || node.IsGap() {
			continue
		}
		if node.Range.End >= line.Start || node.Kind == Broken && t.awaitsItem(node, line.Start) {
			line = around(node.Statement())
		}
	}
	return line
}

// awaitsItem reports whether a broken statement stops after a comma or an opening bracket,
// with nothing but blanks and comments from there to offset.
func (t *Tree) awaitsItem(broken *Node, offset int) bool {
	for line := t.NextLine(broken.Range.End); line < offset; line = t.NextLine(line) {
		if !t.endsLine(line) {
			return false
		}
	}
	last, _, _ := strings.Cut(broken.Text[strings.LastIndexByte(broken.Text, '\n')+1:], "#")
	last = strings.TrimSpace(last)
	return last != "" && strings.IndexByte(",[{", last[len(last)-1]) >= 0
}

// Content decodes a word, as far as it can be.
func (t *Tree) Content(w Word) string {
	inside := t.Slice(w.Inside())
	if len(w.Quote) == len(`"""`) || w.Quote == `"` && strings.Contains(inside, `\`) {
		if node := Parse("k=" + w.Quote + inside + w.Quote).Root.First; node != nil && node.Kind == String {
			return node.Text
		}
	}
	return inside
}
