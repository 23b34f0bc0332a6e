// Package spell finds the word that a misspelling was meant to be.
package spell

import (
	"math/bits"
	"slices"
	"strings"
	"unicode"

	"github.com/hbollon/go-edlib"
)

const (
	// maxFuzzy is the length in bytes past which a word matches only itself.
	maxFuzzy = 64
	// maxWord is the length in bytes past which a word matches nothing.
	maxWord = 1024
	// maxEdits is the most edits that any misspelling may be from its word.
	maxEdits = 3
)

// Nearest returns the candidate that word is plausibly a misspelling of. Letter case, "-" and "_" are ignored,
// and the earliest of equally near candidates wins. A candidate that [Contradicts] the word is never returned.
// Use an Index to look up many words.
func Nearest(word string, candidates []string) (string, bool) {
	return NewIndex(candidates).Nearest(word, nil)
}

// Near reports whether word is known, or plausibly a misspelling of it.
func Near(word, known string) bool {
	return Resembles(word, known) && !Contradicts(word, known)
}

// IsTypo reports whether word is known, but for letter case, separators and at most one wrong keystroke.
// Among names that users choose, and among many that look alike, only that is ground for a preferred fix.
func IsTypo(word, known string) bool {
	_, isOneEdit := newSpelling(word).editsTo(newSpelling(known), 1)
	return isOneEdit && !Contradicts(word, known) && !DiffersInShortWord(word, known)
}

// DiffersInShortWord reports whether two names differ in a word so short that one letter makes it another word,
// as in job-a and job-b, or amp and omp. Swapped letters do not count.
func DiffersInShortWord(a, b string) bool {
	if fold(a) == fold(b) {
		return false
	}
	others := splitWords(b)
	for i, word := range splitWords(a) {
		if i >= len(others) {
			return len(word) == 1
		}
		letters, otherLetters := []byte(word), []byte(others[i])
		slices.Sort(letters)
		slices.Sort(otherLetters)
		if len(word) <= 3 && len(word) == len(others[i]) && !slices.Equal(letters, otherLetters) {
			return true
		}
	}
	return len(others) > len(splitWords(a)) && len(others[len(others)-1]) == 1
}

// Resembles reports whether two words are spelt alike, whatever they mean. It is no ground for a fix.
func Resembles(word, known string) bool {
	_, ok := newSpelling(word).editsTo(newSpelling(known), maxEdits)
	return ok
}

// Similar returns every name that word is a misspelling of, the start of, or one of the words of.
func Similar(word string, names []string) []string {
	var similar []string
	lower := strings.ToLower(word)
	for _, name := range names {
		isPart := strings.HasPrefix(name, lower) || slices.Contains(splitWords(name), lower)
		if Near(word, name) || isPart && word != "" {
			similar = append(similar, name)
		}
	}
	return similar
}

// Index holds candidates ready for many look-ups. It is safe for concurrent use.
type Index struct {
	candidates []string
	spellings  []spelling
}

// NewIndex prepares candidates, which must not change afterwards.
func NewIndex(candidates []string) *Index {
	index := &Index{candidates, make([]spelling, len(candidates))}
	for i, candidate := range candidates {
		index.spellings[i] = newSpelling(candidate)
	}
	return index
}

// Candidates returns the words that the index was made from. They must not be changed.
func (x *Index) Candidates() []string { return x.candidates }

// Nearest is the package's Nearest over the candidates that accept allows.
// A nil accept allows all; otherwise it is asked only about near ones.
func (x *Index) Nearest(word string, accept func(candidate string) bool) (string, bool) {
	written := newSpelling(word)
	best, limit := "", maxEdits
	for i, known := range x.spellings {
		// Numbered names are all spelt alike, so their digits are compared first.
		if known.digits != written.digits {
			continue
		}
		edits, ok := written.editsTo(known, limit)
		if !ok || accept != nil && !accept(x.candidates[i]) || Contradicts(word, x.candidates[i]) {
			continue
		}
		best, limit = x.candidates[i], edits-1
		if edits == 0 {
			break
		}
	}
	return best, best != ""
}

// Lookalike returns the first candidate that word [Resembles], or "". It is no ground for a fix.
func (x *Index) Lookalike(word string) string {
	written := newSpelling(word)
	for i, known := range x.spellings {
		if _, ok := written.editsTo(known, maxEdits); ok {
			return x.candidates[i]
		}
	}
	return ""
}

// spelling is a word prepared for comparing.
type spelling struct {
	// folded is the word in lower case, without "-" and "_". length counts its characters.
	folded string
	length int
	digits string
	// letters has a bit for each character that the word uses. Rare characters share bits.
	letters uint64
}

func newSpelling(word string) spelling {
	if len(word) > maxWord {
		return spelling{}
	}
	s := spelling{folded: fold(word)}
	for _, r := range s.folded {
		s.length++
		s.letters |= 1 << (r % 64)
		if unicode.IsDigit(r) {
			s.digits += string(r)
		}
	}
	return s
}

// editsTo gives the distance to other, if that is within limit and small enough for a misspelling.
func (s spelling) editsTo(other spelling, limit int) (edits int, ok bool) {
	if s.length == 0 || other.length == 0 {
		return 0, false
	}
	if len(s.folded) > maxFuzzy {
		return 0, s.folded == other.folded
	}
	limit = min(limit, allowedEdits(max(s.length, other.length)))
	// An edit adds at most one character and removes at most one. Without this shortcut,
	// a check of 1,000 harnesses with a misspelt key in each takes a third longer.
	added, removed := bits.OnesCount64(other.letters&^s.letters), bits.OnesCount64(s.letters&^other.letters)
	if max(added, removed, s.length-other.length, other.length-s.length) > limit {
		return 0, false
	}
	edits = distance(s.folded, other.folded)
	return edits, edits <= limit
}

// distance counts the insertions, deletions, substitutions and swaps of neighbours that turn a into b.
func distance(a, b string) int { return edlib.OSADamerauLevenshteinDistance(a, b) }

// allowedEdits grows with the length of the longer word, because any two short words are only a few edits apart.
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

func fold(word string) string {
	return strings.Map(func(r rune) rune {
		if r == '-' || r == '_' {
			return -1
		}
		return unicode.ToLower(r)
	}, word)
}
