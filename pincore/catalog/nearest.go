package catalog

import (
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/internal/spell"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

// NearestModel finds the id that an unknown one was probably meant to be. It
// fixes spelling, letter case, punctuation and the author prefix, but never
// offers another version, size or sibling, a variant, an alias or a router.
func (c *Catalog) NearestModel(id string) (string, bool) {
	return c.modelFinder.get(func() *modelFinder {
		return newModelFinder(slices.DeleteFunc(slices.Clone(c.ModelIDs()), func(id string) bool {
			return !c.Pinnable(id)
		}))
	}).nearest(id)
}

// NearestAnthropicModel is NearestModel for Anthropic's ids.
func (c *Catalog) NearestAnthropicModel(id string) (string, bool) {
	return c.anthropicFinder.get(func() *modelFinder {
		var ids []string
		for _, model := range c.AnthropicModels() {
			ids = append(ids, model.ID)
		}
		return newModelFinder(ids)
	}).nearest(id)
}

// modelFinder compares names, which are ids less their authors: a long author
// would make unrelated models look alike.
type modelFinder struct {
	names *spell.Index
	// ids has the ids with each name.
	ids map[string][]string
	// words has every word that occurs in a name, and so is no misspelling.
	words map[string]bool
}

func newModelFinder(ids []string) *modelFinder {
	f := &modelFinder{ids: make(map[string][]string, len(ids)), words: make(map[string]bool, len(ids))}
	names := make([]string, len(ids))
	for i, id := range ids {
		names[i] = lastSegment(id)
		f.ids[names[i]] = append(f.ids[names[i]], id)
		for word, rest := nextPart(names[i]); word != ""; word, rest = nextPart(rest) {
			f.words[word] = true
		}
	}
	f.names = spell.NewIndex(names)
	return f
}

func (f *modelFinder) nearest(id string) (string, bool) {
	if len(id) > maxText || strings.Contains(id, ":") || spell.Negated(id) {
		return "", false
	}
	lower := strings.ToLower(id)
	name := lastSegment(lower)
	meant, ok := f.names.Nearest(name, func(known string) bool { return f.sameModel(name, known) })
	if !ok {
		return "", false
	}
	// "openrouter/AUTHOR/NAME" is how some clients write an id.
	author := lastSegment(strings.TrimSuffix(lower[:len(lower)-len(name)], "/"))
	ids := f.ids[meant]
	for _, known := range ids {
		if spell.Near(author, pin.BaseSlug(known)) {
			return known, known != id
		}
	}
	// Another author's model counts only if nothing else about it differs.
	if len(ids) == 1 && (author == "" || name == meant || ids[0] == meant) {
		return ids[0], ids[0] != id
	}
	return "", false
}

// sameModel reports whether two similar names differ only in punctuation, or
// else have the same numbers and words, apart from a typo inside a word.
func (f *modelFinder) sameModel(written, known string) bool {
	for {
		a, restA := nextPart(written)
		b, restB := nextPart(known)
		switch {
		case a == "" && b == "":
			return true
		case a == b:
		case a == "" || b == "" || isDigit(a[0]) || isDigit(b[0]):
			return false
		case strings.HasPrefix(a, b) && startsWithPart(restB, a[len(b):]):
			restA = written[len(written)-len(restA)-len(a)+len(b):]
		case strings.HasPrefix(b, a) && startsWithPart(restA, b[len(a):]):
			restB = known[len(known)-len(restB)-len(b)+len(a):]
		case f.words[a] || len(b) < 3 || !spell.Near(a, b):
			return false
		}
		written, known = restA, restB
	}
}

// startsWithPart finds the second half of a word that the other name splits.
func startsWithPart(name, half string) bool {
	part, _ := nextPart(name)
	return part != "" && strings.HasPrefix(half, part)
}

// nextPart splits off a run of digits or of letters. It skips punctuation, and
// the "v" of "v3", which says nothing.
func nextPart(name string) (part, rest string) {
	isMark := func(b byte) bool { return b == '-' || b == '_' || b == '.' || b == ' ' }
	for name != "" && (isMark(name[0]) || len(name) > 1 && name[0] == 'v' && isDigit(name[1])) {
		name = name[1:]
	}
	end := 0
	for end < len(name) && !isMark(name[end]) && isDigit(name[end]) == isDigit(name[0]) {
		end++
	}
	return name[:end], name[end:]
}
