package gotemplate

import (
	"slices"
	"sort"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// rendering is the TOML that one arm of each block gives, with stand-ins for what is not known.
type rendering struct {
	*Template
	text     string
	segments []segment
	// forks lists the blocks on the way, and headerForks those that may change which table the next key is in.
	forks, headerForks []fork
	// steps counts the items and arms that were looked at.
	steps int

	// excused holds the starts of the statements that do not parse, but may do so in a real rendering.
	excused map[int]bool
	// mistakes holds the errors that the parser cannot see behind the stand-ins, with the template's positions.
	mistakes []diag.Diagnostic
	// recent is the segment that was last asked for. The next one is nearly always the same.
	recent int
}

// segment is the place of an item of text in a rendering.
type segment struct {
	diag.Range
	*item
	branch syntax.Branch
	// isInValue is set on unknown lines that turn out to lie within a statement.
	isInValue bool
	// mayEndLine is set on a piece within a line that may turn out to be lines of its own.
	mayEndLine bool
}

// fork is the place where a rendering enters one arm of a block.
type fork struct {
	*block
	offset int
	arm    *arm
}

// renderer makes the renderings. Blocks with the same condition agree, as in a real one.
type renderer struct {
	*rendering
	reader   *reader
	output   strings.Builder
	outcomes []outcome
}

func newRenderer(r *reader) *renderer {
	// This only stands for the sizes that the first rendering is likely to have.
	likely := &rendering{text: r.text, segments: make([]segment, len(r.Actions)+1), forks: make([]fork, len(r.Actions)/2)}
	return &renderer{rendering: likely, reader: r}
}

// render makes a rendering that holds as many of the unread arms as it easily can, and at least one.
// It takes over the memory of the one before, which must no longer be in use.
func (w *renderer) render() *rendering {
	w.output.Reset()
	w.output.Grow(len(w.text))
	w.outcomes = append(w.outcomes[:0], w.reader.outcomes...)
	w.rendering = &rendering{
		Template: w.reader.Template, segments: w.segments[:0], forks: w.forks[:0], steps: len(w.outcomes) / 16,
	}
	w.plan(&w.reader.top)
	w.write(&w.reader.top)
	w.text = w.output.String()
	return w.rendering
}

// plan settles the conditions that lead to unread arms. The first such arm is always reached, since an arm
// that contradicts the conditions around it is dead, and does not count as unread.
func (w *renderer) plan(around *arm) {
	w.steps += len(around.items)
	for _, piece := range around.items {
		if piece.block != nil && piece.block.isUnread() {
			if chosen := w.choose(piece.block); chosen.isUnread() {
				w.plan(chosen)
			}
		}
	}
}

// choose returns the arm to render. An open condition is settled so as to enter the arm only if it is unread.
func (w *renderer) choose(b *block) *arm {
	w.steps += len(b.arms) / 2 // On average, the search ends halfway.
	for _, a := range b.arms[:len(b.arms)-1] {
		if w.outcomes[a.condition] == unsettled {
			w.outcomes[a.condition] = a.outcome.opposite()
			if a.isUnread() {
				w.outcomes[a.condition] = a.outcome
			}
		}
		if w.outcomes[a.condition] == a.outcome {
			return a
		}
	}
	return b.lastArm()
}

func (w *renderer) write(a *arm) {
	a.isRead = true
	for i := range a.items {
		piece, start := &a.items[i], w.output.Len()
		if piece.block == nil {
			w.output.WriteString(piece.text)
			at := diag.Range{Start: start, End: w.output.Len()}
			w.segments = append(w.segments, segment{Range: at, item: piece, branch: a.branch})
			continue
		}
		chosen := w.choose(piece.block)
		entered := fork{piece.block, start, chosen}
		w.forks = append(w.forks, entered)
		if entered.hasHeader {
			w.headerForks = append(w.headerForks, entered)
		}
		w.write(chosen)
		if entered.isLoop && entered.hasHeader && startsWithKey(w.output.String()[start:]) {
			w.MayAddTables = true // From the second round on, that key is in the last table of the round before.
		}
		a.isRead = a.isRead && !piece.block.isUnread()
	}
	w.steps += stepsPerItem * len(a.items)
}

func startsWithKey(text string) bool {
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			return line[0] != '['
		}
	}
	return false
}

// stepsPerItem is about how many bytes of TOML cost as much as one item, or one value, does.
const stepsPerItem = 8

// cost estimates the work of making and parsing the rendering, in bytes.
func (r *rendering) cost() int {
	values := strings.Count(r.text, ",") + strings.Count(r.text, "=")
	return len(r.text) + r.steps + stepsPerItem*values
}

// indexAt returns the index of the segment that holds the byte at offset, or else of the last one.
func (r *rendering) indexAt(offset int) int {
	if recent := &r.segments[r.recent]; offset < recent.Start || offset >= recent.End {
		r.recent = sort.Search(len(r.segments)-1, func(i int) bool { return r.segments[i].End > offset })
	}
	return r.recent
}

// segmentsIn returns the segments that overlap a range that is not empty.
func (r *rendering) segmentsIn(at diag.Range) []segment {
	first := r.indexAt(at.Start)
	return r.segments[first : max(first, r.indexAt(at.End-1))+1]
}

// sourceOf returns where a range is written in the template. It takes in the whole of any action that it overlaps.
func (r *rendering) sourceOf(at diag.Range) diag.Range {
	if len(r.segments) == 0 {
		return diag.Range{}
	}
	segments := r.segmentsIn(diag.Range{Start: max(0, min(at.Start, at.End-1)), End: at.End})
	first, last := &segments[0], &segments[len(segments)-1]
	source := diag.Range{Start: first.source.Start, End: last.source.End}
	if first.origin == fromText {
		source.Start += at.Start - first.Start
	}
	if last.origin == fromText {
		source.End -= last.End - at.End
	}
	if at.Start == at.End {
		source.Start = source.End
	}
	return source
}

// condition is when a statement or a header is rendered just so.
type condition struct {
	branch syntax.Branch
	// isMixed says that this rendering of it may never occur: a loop, separate blocks or a left-out else shape it.
	isMixed bool
	// isDoubtful says that a separate block at the start of its line may leave it out, as by writing a #.
	isDoubtful bool
}

// conditionOf looks at the blocks within a statement, and at those that could change its line.
func (r *rendering) conditionOf(at diag.Range) condition {
	c := condition{branch: r.segments[r.indexAt(at.Start)].branch}
	indent := len(strings.TrimRight(r.text[:at.Start], " \t"))
	first := sort.Search(len(r.forks), func(i int) bool { return r.forks[i].offset >= indent })
	present := c.branch
	for _, f := range r.forks[first:] {
		if f.offset > at.End {
			break
		}
		isBefore, isAfter := f.offset <= at.Start, f.offset == at.End
		if isBefore && !f.endsInLine || isAfter && !f.startsInLine {
			continue
		}
		deeper, related := r.deeper(c.branch, f.arm.branch)
		c.branch = deeper
		if isBefore || f.arm.isLeftOut {
			present = deeper
		}
		c.isDoubtful = c.isDoubtful || isBefore && !related
		if !isBefore && (!related || f.isLoop || f.arm.isLeftOut) {
			c.isMixed = true
		}
	}
	if c.isMixed {
		c.branch = present
	}
	return c
}

// Apart is part of [syntax.Rendering].
func (r *rendering) Apart(a, b int) bool {
	return !r.Together(r.segments[r.indexAt(a)].branch, r.segments[r.indexAt(b)].branch)
}

// MayLack is part of [syntax.Rendering].
func (r *rendering) MayLack(header, statement int) bool {
	if !r.Apart(header, statement) {
		return false
	}
	forks := r.headerForksUpTo(header)
	return len(forks) == 0 || forks[len(forks)-1].mayLackHeader
}

func (r *rendering) headerForksUpTo(offset int) []fork {
	return r.headerForks[:sort.Search(len(r.headerForks), func(i int) bool { return r.headerForks[i].offset > offset })]
}

// MayStartTable is part of [syntax.Rendering].
func (r *rendering) MayStartTable(between diag.Range) bool {
	return slices.ContainsFunc(nearest(r.segmentsIn(between)), func(s segment) bool { return s.origin == fromLines })
}

// nearest returns the last few of a list, for a look back.
func nearest[T any](list []T) []T { return list[max(0, len(list)-maxNeighbours):] }

// MayHoldHeader is part of [syntax.Rendering].
func (r *rendering) MayHoldHeader(between diag.Range) bool {
	return len(r.headerForksUpTo(between.End)) > len(r.headerForksUpTo(between.Start-1))
}

// Excuses is part of [syntax.Rendering].
func (r *rendering) Excuses(statement diag.Range, unquoted []diag.Range) bool {
	excused := r.conditionOf(statement).isMixed
	// Unknown lines that a trim mark joins to the statement may hold the rest of it.
	for _, s := range r.segmentsIn(diag.Range{Start: statement.Start, End: statement.End + 1}) {
		excused = excused || s.broken || s.origin == fromLines
	}
	if !excused {
		r.checkBareValues(statement, unquoted)
	}
	for _, at := range unquoted {
		excused = excused || r.holds(at, fromOutput)
	}
	if excused {
		r.excused[statement.Start] = true
	}
	return excused
}

// holds reports whether some of the text in a range has the origin, or one that is even less known.
func (r *rendering) holds(at diag.Range, least origin) bool {
	return slices.ContainsFunc(r.segmentsIn(at), func(s segment) bool { return s.origin >= least })
}
