package gotemplate

import (
	"strconv"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

// origin says where a piece of a rendering comes from.
type origin uint8

const (
	fromText origin = iota
	fromConstant
	// fromHome is {{ .chezmoi.homeDir }} at the start of a string.
	fromHome
	// fromOutput is a stand-in for unknown text within a line, and fromLines for any number of unknown lines.
	fromOutput
	fromLines
)

// item is a piece of text to render, or a block.
type item struct {
	source diag.Range
	text   string
	origin origin
	form   form
	broken bool
	fails  bool
	block  *block
}

func (r *reader) add(piece item) {
	arm := r.current()
	arm.items = append(arm.items, piece)
}

// addOutput writes a number for unknown text, since that is valid TOML in a key, in a string and as a value.
// Equal outputs get equal numbers, so that [harness.{{ .name }}.model_pin] finds its harness.
func (r *reader) addOutput(s scanned, m meaning) {
	const unlikelyDigits = "90817"
	piece := item{source: s.Range, origin: fromOutput, form: m.form, broken: s.Broken, fails: m.fails}
	if around := r.current(); m.fails && !around.isDead && len(r.failing) < maxSections {
		r.failing = append(r.failing, around.branch)
	}
	before, after := r.text[:s.Start], r.text[s.End:]
	opensString := strings.HasSuffix(before, `"`) || strings.HasSuffix(before, "'")
	if m.isHome && opensString && strings.IndexAny(after, `/"'`) == 0 {
		piece.text, piece.origin = "~", fromHome
	} else {
		piece.text = unlikelyDigits + strconv.Itoa(r.idOf(r.identity(s, m.text)))
	}
	r.add(piece)
}

// noteLines finds the outputs that stand for whole lines, and records how the items of an arm relate to the
// lines around its block.
func (r *reader) noteLines(items []item, b *block) {
	lacksHeader := true
	for i := range items {
		own := r.shapeOf(&items[i])
		b.startsInLine = b.startsInLine || i == 0 && own.startsInLine
		b.endsInLine = b.endsInLine || i == len(items)-1 && own.endsInLine
		b.hasHeader = b.hasHeader || own.hasHeader
		lacksHeader = lacksHeader && own.mayLackHeader
	}
	b.mayLackHeader = b.mayLackHeader || lacksHeader
}

// shape is how a text relates to the lines around it. For a block, each field holds if it does for some arm.
type shape struct {
	// startsInLine says that it goes on with the line before it, and endsInLine that it ends within a line.
	startsInLine, endsInLine bool
	hasHeader, mayLackHeader bool
}

func (r *reader) shapeOf(piece *item) shape {
	if inner := piece.block; inner != nil {
		for _, a := range inner.arms {
			if !a.isDead {
				r.noteLines(a.items, inner)
			}
		}
		return inner.shape
	}
	if piece.origin == fromOutput && r.standsAlone(Action{Range: piece.source}) {
		piece.text, piece.origin = "\n", fromLines
		if piece.fails {
			piece.origin = fromConstant
		}
	}
	text := strings.Trim(piece.text, " \t\r")
	hasHeader := hasHeaderLine(text)
	return shape{
		startsInLine:  text != "" && text[0] != '\n' && text[0] != '#',
		endsInLine:    text != "" && text[len(text)-1] != '\n',
		hasHeader:     hasHeader,
		mayLackHeader: !hasHeader && !piece.fails,
	}
}

func hasHeaderLine(text string) bool {
	for line := range strings.Lines(text) {
		if strings.HasPrefix(strings.TrimLeft(line, space), "[") {
			return true
		}
	}
	return false
}
