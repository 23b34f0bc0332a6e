package policy

import (
	"path"
	"slices"
	"strings"
)

// Matches reports whether a glob matches the whole of a name. Unlike in a path, * also matches a slash.
func Matches(glob, name string) bool {
	const noSeparator = "\x00"
	matches, _ := path.Match(strings.ReplaceAll(glob, "/", noSeparator), strings.ReplaceAll(name, "/", noSeparator))
	return matches
}

// IsGlob reports whether a pattern may match more than one name.
func IsGlob(pattern string) bool { return strings.ContainsAny(pattern, `*?[\`) }

// Globs finds the globs that match a name without trying each, since a fleet may have as many exemptions as
// harnesses. Each glob is filed under a piece of plain text that all its matches contain.
type Globs struct {
	globs   []string
	byPiece map[string][]int
	// lengths has each length of a piece once.
	lengths []int
}

// maxPiece bounds the number of lengths, and so the look-ups for each byte of a name.
const maxPiece = 64

// NewGlobs prepares globs, which must not change afterwards.
func NewGlobs(globs []string) *Globs {
	g := &Globs{globs: globs, byPiece: map[string][]int{}}
	seen := map[string]bool{}
	for i, glob := range globs {
		if seen[glob] {
			continue
		}
		seen[glob] = true
		piece := g.rarestPiece(glob)
		g.byPiece[piece] = append(g.byPiece[piece], i)
		if !slices.Contains(g.lengths, len(piece)) {
			g.lengths = append(g.lengths, len(piece))
		}
	}
	return g
}

// rarestPiece returns the plain text of a glob under which the fewest are filed, or "" if it has none.
func (g *Globs) rarestPiece(glob string) string {
	if at := strings.IndexAny(glob, `[\`); at >= 0 {
		// What lies between the first and the last class or escape may be part of one.
		end := max(strings.LastIndexByte(glob, ']'), strings.LastIndexByte(glob, '\\'), at)
		glob = glob[:at] + "*" + glob[end+1:]
	}
	best := ""
	for piece := range strings.FieldsFuncSeq(glob, func(r rune) bool { return r == '*' || r == '?' }) {
		piece = piece[max(0, len(piece)-maxPiece):]
		filed, filedUnderBest := len(g.byPiece[piece]), len(g.byPiece[best])
		if best == "" || filed < filedUnderBest || filed == filedUnderBest && len(piece) > len(best) {
			best = piece
		}
	}
	return best
}

// candidates lists in order the positions of the globs that may match a name.
func (g *Globs) candidates(name string) []int {
	found := slices.Clone(g.byPiece[""])
	for _, length := range g.lengths {
		for start := 0; length > 0 && start+length <= len(name); start++ {
			piece := name[start : start+length]
			// A piece that the name repeats is taken once.
			if filed := g.byPiece[piece]; filed != nil && strings.Index(name, piece) == start {
				found = append(found, filed...)
			}
		}
	}
	slices.Sort(found)
	return found
}

// First returns the position of the first glob that matches a name, or -1.
func (g *Globs) First(name string) int {
	for _, i := range g.candidates(name) {
		if Matches(g.globs[i], name) {
			return i
		}
	}
	return -1
}

// Used returns the globs that match one of the names.
func (g *Globs) Used(names []string) map[string]bool {
	used := map[string]bool{}
	for _, name := range names {
		for _, i := range g.candidates(name) {
			if glob := g.globs[i]; !used[glob] && Matches(glob, name) {
				used[glob] = true
			}
		}
	}
	return used
}
