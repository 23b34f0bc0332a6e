// Package spell finds the word that a misspelling was meant to be.
package spell

import (
	"math/bits"
	"unicode"
	"unicode/utf8"
)

const (
	// maxFuzzy is the longest word that is compared by edit distance, which
	// keeps one bit for each of its letters.
	maxFuzzy = 64
	// maxWord is the length in bytes past which a word matches nothing.
	maxWord = 1024
	// maxEdits is the most edits that any misspelling may be from its word.
	maxEdits = 3
)

// Nearest returns the candidate that word is plausibly a misspelling of.
// Letter case, "-" and "_" are ignored, and the earliest of equally near
// candidates wins. Use an Index to look up many words.
func Nearest(word string, candidates []string) (string, bool) {
	return NewIndex(candidates).Nearest(word, nil)
}

// Near reports whether word is known, or plausibly a misspelling of it.
func Near(word, known string) bool {
	a, b := appendFolded(make([]byte, 0, maxFuzzy), word), appendFolded(make([]byte, 0, maxFuzzy), known)
	if len(a) == 0 || len(b) == 0 {
		return false
	}
	return newPattern(a).distance(b) <= allowedEdits(max(len(a), len(b)))
}

// Index holds candidates ready for many look-ups. It is safe for concurrent use.
type Index struct {
	candidates []string
	folded     []byte
	entries    []entry
}

// entry is one candidate's place in Index.folded, and the letters it uses.
type entry struct {
	letters       uint64
	start, length int32
}

// NewIndex prepares candidates, which must not change afterwards.
func NewIndex(candidates []string) *Index {
	size := 0
	for _, candidate := range candidates {
		size += min(len(candidate), maxWord)
	}
	index := &Index{candidates, make([]byte, 0, size), make([]entry, len(candidates))}
	for i, candidate := range candidates {
		start := len(index.folded)
		index.folded = appendFolded(index.folded, candidate)
		folded := index.folded[start:]
		index.entries[i] = entry{letterSet(folded), int32(start), int32(len(folded))}
	}
	return index
}

// Candidates returns the words that the index was made from. They must not be changed.
func (x *Index) Candidates() []string { return x.candidates }

// Nearest is the package's Nearest over the candidates that accept allows.
// A nil accept allows all; otherwise it is asked only about near ones.
func (x *Index) Nearest(word string, accept func(candidate string) bool) (string, bool) {
	folded := appendFolded(make([]byte, 0, maxFuzzy), word)
	if len(folded) == 0 {
		return "", false
	}
	p := newPattern(folded)
	letters := letterSet(folded)
	best, limit := -1, allowedEdits(len(folded)+maxEdits)
	for i, e := range x.entries {
		// An edit adds at most one letter and removes at most one.
		if bits.OnesCount64(letters&^e.letters) > limit || bits.OnesCount64(e.letters&^letters) > limit {
			continue
		}
		length := int(e.length)
		allowed := min(limit, allowedEdits(max(length, len(folded))))
		if length == 0 || length > len(folded)+allowed || length < len(folded)-allowed {
			continue
		}
		edits := p.distance(x.folded[e.start : e.start+e.length])
		if edits > allowed || accept != nil && !accept(x.candidates[i]) {
			continue
		}
		if best, limit = i, edits-1; edits == 0 {
			break
		}
	}
	if best < 0 {
		return "", false
	}
	return x.candidates[best], true
}

// allowedEdits grows with the length of the longer word, because any two
// short words are only a few edits apart.
func allowedEdits(length int) int {
	switch {
	case length < 3:
		return 0
	case length < 7:
		return 1
	case length < 15:
		return 2
	}
	return maxEdits
}

// appendFolded appends one byte for each letter that counts. Letters outside
// ASCII share 128 values, which is close enough for a suggestion.
func appendFolded(folded []byte, word string) []byte {
	if len(word) > maxWord {
		return folded
	}
	for _, r := range word {
		switch r = unicode.ToLower(r); {
		case r == '-' || r == '_':
		case r < utf8.RuneSelf:
			folded = append(folded, byte(r))
		default:
			folded = append(folded, byte(r)|utf8.RuneSelf)
		}
	}
	return folded
}

// letterSet gives the ASCII letters and digits a bit each; other bytes share.
func letterSet(folded []byte) (set uint64) {
	for _, b := range folded {
		set |= 1 << (b&31 | b>>1&32)
	}
	return set
}
