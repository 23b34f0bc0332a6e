package gotemplate

import (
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

// segment is a piece of a rendering that has one origin.
type segment struct {
	diag.Range
	source diag.Range
	branch syntax.Branch
	origin origin
	form   form
	broken bool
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

// renderer makes one rendering. Blocks with the same condition agree, as in a real one.
type renderer struct {
	*rendering
	output   strings.Builder
	outcomes []outcome
}

// room is how much memory to set aside for a rendering.
type room struct{ text, segments, forks int }

// render makes a rendering that holds as many of the unread arms as it easily can, and at least one.
func (r *reader) render() *rendering {
	w := renderer{rendering: &rendering{Template: r.Template}, outcomes: append([]outcome(nil), r.outcomes...)}
	w.steps = len(w.outcomes) / 16
	// Each rendering is about as large as the one before, and growing these takes longer than filling them.
	w.output.Grow(r.room.text)
	w.segments, w.forks = make([]segment, 0, r.room.segments), make([]fork, 0, r.room.forks)
	w.plan(&r.top)
	w.write(&r.top)
	w.text = w.output.String()
	r.room = room{len(w.text), len(w.segments), len(w.forks)}
	return w.rendering
}

// plan settles the conditions that lead to unread arms. The first such arm is always reached, since an arm
// that contradicts the conditions around it is dead, and does not count as unread.
func (w *renderer) plan(around *arm) {
	w.steps += len(around.items)
	for _, piece := range around.items {
		if piece.block != nil && piece.block.unread > 0 {
			if chosen := w.choose(piece.block); chosen.unread > 0 {
				w.plan(chosen)
			}
		}
	}
}

// choose returns the arm to render. An open condition is settled so as to enter the arm only if it is unread.
func (w *renderer) choose(b *block) *arm {
	last := len(b.arms) - 1
	for _, a := range b.arms[:last] {
		w.steps++
		if w.outcomes[a.condition] == unsettled {
			w.outcomes[a.condition] = a.outcome.opposite()
			if a.unread > 0 {
				w.outcomes[a.condition] = a.outcome
			}
		}
		if w.outcomes[a.condition] == a.outcome {
			return a
		}
	}
	return b.arms[last]
}

// write renders an arm, and returns how many arms within it were unread until now.
func (w *renderer) write(a *arm) (read int) {
	for _, piece := range a.items {
		if piece.block == nil {
			w.writeText(piece, a.branch)
			continue
		}
		chosen := w.choose(piece.block)
		entered := fork{piece.block, w.output.Len(), chosen}
		w.forks = append(w.forks, entered)
		if entered.hasHeader {
			w.headerForks = append(w.headerForks, entered)
		}
		within := w.write(chosen)
		if entered.isLoop && entered.hasHeader && startsWithKey(w.output.String()[entered.offset:]) {
			w.MayAddTables = true // From the second round on, that key is in the last table of the round before.
		}
		if !chosen.isRead && !chosen.isDead {
			chosen.isRead = true
			chosen.unread--
			within++
		}
		piece.block.unread -= within
		read += within
	}
	w.steps += stepsPerItem * len(a.items)
	a.unread -= read
	return read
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

func (w *renderer) writeText(piece item, branch syntax.Branch) {
	start := w.output.Len()
	w.output.WriteString(piece.text)
	w.segments = append(w.segments, segment{
		Range: diag.Range{Start: start, End: w.output.Len()}, source: piece.source,
		branch: branch, origin: piece.origin, form: piece.form, broken: piece.broken,
	})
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
	segments := r.segmentsIn(between)
	for _, s := range segments[max(0, len(segments)-maxNeighbours):] {
		if s.origin == fromLines {
			return true
		}
	}
	return false
}

// MayHoldHeader is part of [syntax.Rendering].
func (r *rendering) MayHoldHeader(between diag.Range) bool {
	next := sort.Search(len(r.headerForks), func(i int) bool { return r.headerForks[i].offset >= between.Start })
	return next < len(r.headerForks) && r.headerForks[next].offset <= between.End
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
	for _, s := range r.segmentsIn(at) {
		if s.origin >= least {
			return true
		}
	}
	return false
}
