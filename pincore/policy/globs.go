package policy

import (
	"path"
	"slices"
	"strings"
)

const wildcards = `*?[\`

// Matches reports whether a glob matches the whole of a name. Unlike in a path, * also matches a slash.
func Matches(glob, name string) bool {
	const noSeparator = "\x00"
	matches, _ := path.Match(strings.ReplaceAll(glob, "/", noSeparator), strings.ReplaceAll(name, "/", noSeparator))
	return matches
}

// IsGlob reports whether a pattern may match more than one name.
func IsGlob(pattern string) bool { return strings.ContainsAny(pattern, wildcards) }

// Contains reports whether outer is sure to match all that inner does. If the only wildcard of both is *,
// it is enough that outer matches the text of inner: each * of inner then lies within a * of outer.
func Contains(outer, inner string) bool {
	isDecidable := !IsGlob(inner) || !strings.ContainsAny(outer+inner, `?[\`)
	return outer == "*" || isDecidable && Matches(outer, inner)
}

// MayOverlap is false only if no name matches both globs, as their plain starts show.
func MayOverlap(a, b string) bool {
	a, b = plainStart(a), plainStart(b)
	return strings.HasPrefix(a, b) || strings.HasPrefix(b, a)
}

func plainStart(glob string) string {
	if end := strings.IndexAny(glob, wildcards); end >= 0 {
		return glob[:end]
	}
	return glob
}

// globIndex files the positions of globs under their plain start, since a fleet may have as many exemptions as
// harnesses.
type globIndex map[string][]int

// maxStart bounds the look-ups for one name.
const maxStart = 64

func indexGlobs(globs []string) globIndex {
	index := globIndex{}
	for i, glob := range globs {
		index.add(glob, i)
	}
	return index
}

func (index globIndex) add(glob string, position int) {
	start := plainStart(glob[:min(len(glob), maxStart)])
	index[start] = append(index[start], position)
}

// candidates lists in order the positions of the globs that may match a name.
func (index globIndex) candidates(name string) []int {
	var found []int
	for length := 0; len(index) > 0 && length <= min(len(name), maxStart); length++ {
		found = append(found, index[name[:length]]...)
	}
	slices.Sort(found)
	return found
}
