package secret

import (
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

const (
	// pieceLength is how many letters and digits in a row identify a secret.
	pieceLength = 8
	// shortestWord is the length below which a secret is hidden only in its own place.
	shortestWord = 4
	// longestWithSigns bounds the search for a secret that has too few letters and digits for a piece.
	longestWithSigns = 24
)

// piece is pieceLength letters and digits, in lower case, packed into a number.
type piece uint64

// Source is a part of a text, with the spans of its secrets.
type Source struct {
	Text   string
	Within diag.Range
	Spans  []diag.Range
}

// FindInText returns a file that has no tree, with its secrets.
func FindInText(text string) Source { return Source{text, diag.Range{End: len(text)}, Find(text)} }

// Set recognises the secrets of some files in any other text. It compares only letters and
// digits, in any case, so it also finds a secret that was cut short, escaped or respelt.
// A nil Set is empty.
type Set struct {
	pieces map[piece]bool
	// short holds the secrets that are too short to have a piece.
	short map[string]bool
	// withSigns holds those of them that are not one word, such as "p@s$w0rd". They match only as they are written.
	withSigns map[string]bool
	// written holds every secret, however short or common. These match only in a secret's place, as in a URL.
	written map[string]bool
}

// NewSet gathers the secrets of a config's own files, and adds the sets of other files. What the own files also show
// in the open, such as a model id that is repeated in a header, is left out; but another file cannot lay open a
// secret of the config. It returns nil if there is no secret.
func NewSet(own []Source, others ...*Set) *Set {
	hasSecret := func(source Source) bool { return len(source.Spans) > 0 }
	others = slices.DeleteFunc(slices.Clone(others), func(other *Set) bool { return other == nil })
	if !slices.ContainsFunc(own, hasSecret) && len(others) == 0 {
		return nil
	}
	s := &Set{map[piece]bool{}, map[string]bool{}, map[string]bool{}, map[string]bool{}}
	for _, other := range others {
		maps.Copy(s.pieces, other.pieces)
		maps.Copy(s.short, other.short)
		maps.Copy(s.withSigns, other.withSigns)
		maps.Copy(s.written, other.written)
	}
	for _, source := range own {
		for _, span := range source.Spans {
			s.add(source.Text[span.Start:span.End])
		}
	}
	for _, source := range own {
		done := source.Within.Start
		for _, span := range source.Spans {
			s.remove(source.Text[done:span.Start])
			done = span.End
		}
		s.remove(source.Text[done:source.Within.End])
	}
	return s
}

func (s *Set) add(secret string) {
	s.written[secret] = true
	if scheme, rest, found := strings.Cut(secret, " "); found && isScheme(scheme) {
		secret = rest
	}
	hasPiece := false
	for p := range piecesOf(secret) {
		s.pieces[p], hasPiece = true, true
	}
	switch word := strings.Trim(secret, `"'`); {
	case hasPiece || len(word) < shortestWord:
	case nameByte.skip(word, 0) == len(word):
		s.short[strings.ToLower(word)] = true
	case len(word) <= longestWithSigns:
		s.withSigns[word] = true
	}
}

func (s *Set) remove(open string) {
	for p := range piecesOf(open) {
		delete(s.pieces, p)
	}
	for _, span := range s.shortIn(open) {
		delete(s.short, strings.ToLower(open[span.Start:span.End]))
		delete(s.withSigns, open[span.Start:span.End])
	}
}

// piecesOf yields each piece of text, with its span.
func piecesOf(text string) iter.Seq2[piece, diag.Range] {
	return func(yield func(piece, diag.Range) bool) {
		var (
			p      piece
			starts [pieceLength]int
			count  int
		)
		for i := range len(text) {
			// The bytes of other scripts count as letters.
			if !alphanumeric.has(text[i]) && text[i] < 0x80 {
				continue
			}
			p = p<<8 | piece(toLower(text[i]))
			starts[count%pieceLength] = i
			count++
			if count >= pieceLength && !yield(p, diag.Range{Start: starts[count%pieceLength], End: i + 1}) {
				return
			}
		}
	}
}

// shortIn returns the parts of text that are short secrets.
func (s *Set) shortIn(text string) (spans []diag.Range) {
	for start := 0; start < len(text) && len(s.short) > 0; start++ {
		end := nameByte.skip(text, start)
		if s.short[strings.ToLower(text[start:end])] {
			spans = append(spans, diag.Range{Start: start, End: end})
		}
		start = end
	}
	for start := 0; start < len(text) && len(s.withSigns) > 0; start++ {
		for end := start + shortestWord; end <= min(start+longestWithSigns, len(text)); end++ {
			if s.withSigns[text[start:end]] {
				spans = append(spans, diag.Range{Start: start, End: end})
			}
		}
	}
	return spans
}

// IsIn reports whether text holds one of the secrets.
func (s *Set) IsIn(text string) bool { return len(s.find(text)) > 0 }

// Clean replaces each byte of a secret in text with '*'.
func (s *Set) Clean(text string) string {
	spans := s.find(text)
	if len(spans) == 0 {
		return text
	}
	// A piece may start or end inside a character.
	return strings.ToValidUTF8(Hide(text, 0, spans), "*")
}

func (s *Set) find(text string) []diag.Range {
	if s == nil {
		return nil
	}
	spans := s.shortIn(text)
	for p, span := range piecesOf(text) {
		if s.pieces[p] {
			spans = append(spans, span)
		}
	}
	spans = slices.DeleteFunc(merge(spans), func(span diag.Range) bool { return isProse(text, span) })
	for _, span := range append(findByPlace(text, nil), Password(text)) {
		if s.written[text[span.Start:span.End]] {
			spans = append(spans, span)
		}
	}
	return merge(spans)
}

// isProse reports whether a span is a few plain words within a sentence. Those are a message's
// own, as "required" is after a prompt with "password: required"; a message quotes what it repeats.
func isProse(text string, span diag.Range) bool {
	word := text[span.Start:span.End]
	start := lower.skipBack(text, span.Start)
	inSentence := start > 1 && text[start-1] == ' ' && (letter.has(text[start-2]) || text[start-2] == ',')
	return inSentence && classesIn(word) == lower && len(word) <= longestWord
}
