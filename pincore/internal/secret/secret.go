// Package secret finds passwords and credentials, so that they can be masked. It goes by their
// look (random.go) and by their place (names.go, values.go and tree.go), and by a few known prefixes.
// A [Set] then removes what was found from any text that is about to be shown.
package secret

import (
	"slices"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

// Find returns the spans of text that are likely secrets, in order and without overlap.
// It works on plain text, since a secret may stand in a comment or a broken line.
func Find(text string) []diag.Range { return find(text, nil) }

func find(text string, known names) []diag.Range {
	found := merge(append(findByPlace(text, known), findRandom(text)...))
	return slices.DeleteFunc(found, func(span diag.Range) bool { return isInModelID(text, span) })
}

// HoldsCredential reports whether text surely holds a literal credential. It is stricter than
// [Find], which also hides random text that may be only an id.
func HoldsCredential(text string) bool {
	return slices.ContainsFunc(findByPlace(text, nil), func(span diag.Range) bool {
		return IsLiteral(text[span.Start:span.End])
	})
}

// LooksRandom reports whether text holds something that is a secret by its look alone.
func LooksRandom(text string) bool {
	for start := 0; start < len(text); start++ {
		end := nameByte.skip(text, start)
		if IsToken(text[start:end]) {
			return true
		}
		start = end
	}
	return len(findRandom(text)) > 0
}

// Mask hides the secrets that Find sees in text.
func Mask(text string) string { return Hide(text, 0, Find(text)) }

// Hide replaces each byte of the spans with '*'. The text starts at offset base, and keeps its line ends.
func Hide(text string, base int, spans []diag.Range) string {
	if len(spans) == 0 {
		return text
	}
	hidden := []byte(text)
	for _, span := range spans {
		for i := max(span.Start-base, 0); i < min(span.End-base, len(hidden)); i++ {
			if hidden[i] != '\n' && hidden[i] != '\r' {
				hidden[i] = '*'
			}
		}
	}
	return string(hidden)
}

// merge sorts spans, joins those that overlap, and drops the empty ones.
func merge(spans []diag.Range) []diag.Range {
	slices.SortStableFunc(spans, func(a, b diag.Range) int { return a.Start - b.Start })
	var merged []diag.Range
	for _, span := range spans {
		switch last := len(merged) - 1; {
		case span.End <= span.Start:
		case last >= 0 && span.Start <= merged[last].End:
			merged[last].End = max(merged[last].End, span.End)
		default:
			merged = append(merged, span)
		}
	}
	return merged
}

// class is a set of kinds of byte.
type class uint8

const (
	lower class = 1 << iota
	upper
	digit
	// joiner is "-" or "_", which join the words of a name.
	joiner
	plus
	// divider is "/" or ".", which divide a path, a host name or a JWT, and also occur in base64.
	divider

	letter       = lower | upper
	alphanumeric = letter | digit
	nameByte     = alphanumeric | joiner
	tokenByte    = nameByte | plus
)

var classes = func() (table [256]class) {
	for c := range byte(26) {
		table['a'+c], table['A'+c] = lower, upper
	}
	for c := range byte(10) {
		table['0'+c] = digit
	}
	table['-'], table['_'], table['+'], table['/'], table['.'] = joiner, joiner, plus, divider, divider
	return table
}()

func (c class) has(b byte) bool { return classes[b]&c != 0 }

// skip returns the end of the run of bytes of the class that starts at offset.
func (c class) skip(text string, offset int) int {
	for offset < len(text) && c.has(text[offset]) {
		offset++
	}
	return offset
}

// skipBack returns the start of the run of bytes of the class that ends at offset.
func (c class) skipBack(text string, offset int) int {
	for offset > 0 && c.has(text[offset-1]) {
		offset--
	}
	return offset
}

// classesIn returns the kinds of byte that text holds.
func classesIn(text string) (all class) {
	for i := range len(text) {
		all |= classes[text[i]]
	}
	return all
}

func toLower(b byte) byte {
	if upper.has(b) {
		return b + 'a' - 'A'
	}
	return b
}
