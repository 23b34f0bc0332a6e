package report

import (
	"strings"

	"github.com/rivo/uniseg"

	"github.com/pin-lsp/pin-lsp/internal/report/inert"
	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

const (
	ellipsis = "..."
	// bytesPerColumn bounds how much of a very long line is looked at.
	bytesPerColumn = 8
)

// snippet is a line as it is shown, with the columns to underline.
type snippet struct {
	text           string
	indent, length int
}

// excerpt fits a line into room columns, around the start of mark. A line of a binary or
// UTF-16 file is not legible, and no secret in it would have been recognised.
func excerpt(masked func(diag.Range) string, line, mark diag.Range, room int) (s snippet, legible bool) {
	clamp := func(offset int) int { return min(max(offset, line.Start), line.End) }
	start := clamp(mark.Start)
	from, to := clamp(start-room*bytesPerColumn), clamp(start+room*bytesPerColumn)
	raw := masked(diag.Range{Start: from, End: to})
	if strings.Contains(raw, "\x00") {
		return snippet{}, false
	}
	// Escaping looks only to the left, so each of these is a prefix of the whole.
	columnOf := func(offset int) int { return uniseg.StringWidth(visible(raw[:min(offset, to)-from])) }
	first, last, width := columnOf(start), columnOf(max(clamp(mark.End), start)), columnOf(to)
	s = snippet{text: visible(raw), indent: first}
	if width > room || from > line.Start || to < line.End {
		left := max(0, min(first-room/3, width-room))
		if left <= len(ellipsis) || last <= room-len(ellipsis) {
			left = 0
		}
		s, last = window(s.text, first, last, left, left+room)
	}
	s.length = max(last-s.indent, 1)
	return s, true
}

func visible(text string) string {
	return strings.ReplaceAll(inert.Fragment(text, "\t"), "\t", "    ")
}

// window keeps the columns from left to right, with an ellipsis in place of each cut end.
// It returns where the columns first and last have moved to.
func window(text string, first, last, left, right int) (s snippet, end int) {
	var prefix, suffix string
	if left > 0 {
		prefix, left = ellipsis, left+len(ellipsis)
	}
	if uniseg.StringWidth(text) > right {
		suffix, right = ellipsis, right-len(ellipsis)
	}
	cutAt, cutWidth := fit(text, left)
	keptEnd, keptWidth := fit(text[cutAt:], right-left)
	shift := len(prefix) - cutWidth
	kept := text[cutAt : cutAt+keptEnd]
	return snippet{text: prefix + kept + suffix, indent: first + shift}, min(last, cutWidth+keptWidth) + shift
}

// fit returns the length and the width of the longest run of whole characters that starts text and fits in columns.
func fit(text string, columns int) (length, width int) {
	for state := -1; length < len(text); {
		cluster, _, clusterWidth, next := uniseg.FirstGraphemeClusterInString(text[length:], state)
		if width+clusterWidth > columns {
			break
		}
		length, width, state = length+len(cluster), width+clusterWidth, next
	}
	return length, width
}
