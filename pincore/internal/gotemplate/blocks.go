package gotemplate

import (
	"fmt"
	"slices"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// block is an if, with or range, and all its arms. The last arm has no condition, and is empty if no else is written.
type block struct {
	arms   []*arm
	isLoop bool
	shape
	// unread counts the arms within that no rendering has held yet.
	unread int
}

type arm struct {
	// The arm is rendered if no earlier one is, and the condition with this id has this outcome.
	condition int
	outcome   outcome
	branch    syntax.Branch
	// dot is where the action starts that set the meaning of the dot, plus one.
	dot   int
	items []item
	// isDead says that no data leads here, as under "if false".
	isDead bool
	// isLeftOut marks the else that a chain of "else if" does not have. Its author takes the chain to cover every case.
	isLeftOut bool
	// leaves says that a break or continue in the arm may skip the rest of the loop around it.
	leaves bool
	isRead bool
	unread int
}

type outcome uint8

const (
	unsettled outcome = iota
	isTrue
	isFalse
)

func (o outcome) opposite() outcome { return isTrue + isFalse - o }

func (r *reader) settle(condition int, holds bool) {
	r.outcomes[condition] = isFalse
	if holds {
		r.outcomes[condition] = isTrue
	}
}

// openBlock is a block whose end has not been read yet.
type openBlock struct {
	*block
	start diag.Range
	// rest is the branch in which no arm so far is rendered, and restIsDead says that this cannot happen.
	rest       syntax.Branch
	restIsDead bool
	dot        int
	hasElse    bool
	// isImplied marks a block that is not written. It ends with the arm around it.
	isImplied bool
	// settled and variables are undone at the end.
	settled   []int
	variables []string
}

type branchKey struct {
	parent    syntax.Branch
	condition int
	outcome   outcome
}

// current is the arm that text is added to.
func (r *reader) current() *arm {
	if len(r.open) == 0 {
		return &r.top
	}
	arms := r.open[len(r.open)-1].arms
	return arms[len(arms)-1]
}

func (r *reader) apply(s scanned, m meaning) {
	switch m.kind {
	case Constant:
		if m.text != "" {
			r.add(item{source: s.Range, text: m.text, origin: fromConstant})
		}
	case Output:
		r.addOutput(s, m)
	case Open:
		r.openBlock(s, m)
	case Silent:
		if m.leaves {
			r.makeRestConditional(s)
		}
	case Else:
		r.closeImpliedBlocks()
		r.nextArm(s, m)
	case End:
		r.closeImpliedBlocks()
		if len(r.open) == 0 {
			r.reportUnmatched(s.Range, "this end closes no block", "remove it, or add the if, with or range above")
			return
		}
		if r.closeBlock() {
			r.makeRestConditional(s)
		}
	}
	r.trackVariables(s)
}

// makeRestConditional follows text that may break or continue a loop. It puts the rest of the arm under a condition
// that is like no other.
func (r *reader) makeRestConditional(s scanned) {
	if !slices.ContainsFunc(r.open, (*openBlock).isInLoopBody) {
		return
	}
	r.current().leaves = true
	r.openBlock(s, meaning{keyword: "if"})
	if !r.tree.Refused {
		implied := r.open[len(r.open)-1]
		implied.isImplied, implied.start = true, diag.Range{}
	}
}

func (b *openBlock) isInLoopBody() bool { return b.isLoop && len(b.arms) == 1 }

func (r *reader) closeImpliedBlocks() {
	for len(r.open) > 0 && r.open[len(r.open)-1].isImplied {
		r.closeBlock()
	}
}

func (r *reader) openBlock(s scanned, m meaning) {
	if len(r.open) == syntax.MaxDepth {
		refuse(r.tree, s.Range, fmt.Sprintf("this nests deeper than the limit of %d blocks", syntax.MaxDepth))
		return
	}
	around := r.current()
	identity := r.identity(s, m.text)
	open := &openBlock{
		block: &block{isLoop: m.keyword == "range"}, start: s.Range,
		rest: around.branch, restIsDead: around.isDead, dot: around.dot,
	}
	switch m.keyword {
	case "define":
		identity, m.negated = alwaysTrue, true
	case "block":
		// Another file may define the block's text anew.
		r.add(item{source: s.Range, origin: fromOutput, form: wholePart, text: "0"})
	}
	r.add(item{block: open.block})
	r.open = append(r.open, open)
	r.addArm(s, m, identity)
}

// addArm starts an arm that has a condition.
func (r *reader) addArm(s scanned, m meaning, identity string) {
	open := r.open[len(r.open)-1]
	a := &arm{condition: r.idOf(identity), outcome: isTrue, dot: open.dot, isDead: open.restIsDead}
	if m.negated {
		a.outcome = isFalse
	}
	if m.keyword != "if" {
		a.dot = s.Start + 1
	}
	open.arms = append(open.arms, a)
	switch r.outcomes[a.condition] {
	case a.outcome:
		a.branch, open.restIsDead = open.rest, true
	case unsettled:
		a.branch = r.branchOf(open.rest, identity, a.outcome)
		open.rest, r.branches[a.branch].repeats = r.branches[a.branch].opposite, m.keyword == "range"
		r.outcomes[a.condition] = a.outcome
		open.settled = append(open.settled, a.condition)
	default:
		a.branch, a.isDead = r.branchOf(open.rest, identity, a.outcome), true
	}
}

// branchOf finds or makes a branch, together with its opposite.
func (r *reader) branchOf(parent syntax.Branch, identity string, wanted outcome) syntax.Branch {
	key := branchKey{parent, r.idOf(identity), isTrue}
	whenTrue, known := r.branchIDs[key]
	if !known {
		whenTrue = r.split(parent, identity)
		r.branchIDs[key] = whenTrue
	}
	if wanted == isTrue {
		return whenTrue
	}
	return whenTrue + 1
}

func (r *reader) nextArm(s scanned, m meaning) {
	if len(r.open) == 0 || r.open[len(r.open)-1].hasElse {
		r.reportUnmatched(s.Range, "this else belongs to no block", "remove it, or add the if, with or range above")
		r.openMissingBlock(s)
		if r.tree.Refused {
			return
		}
	}
	open := r.open[len(r.open)-1]
	last := open.arms[len(open.arms)-1]
	if count := len(open.settled); count > 0 && open.settled[count-1] == last.condition {
		r.outcomes[last.condition] = last.outcome.opposite()
	}
	open.addElse()
	if m.keyword != "" {
		identity := r.identity(s, m.text)
		open.arms, open.hasElse = open.arms[:len(open.arms)-1], false
		r.addArm(s, m, identity)
	}
}

func (b *openBlock) addElse() {
	b.arms = append(b.arms, &arm{branch: b.rest, isDead: b.restIsDead, dot: b.dot})
	b.hasElse = true
}

// openMissingBlock supplies the if for an else that has none. Its arm takes the text from the last broken action on,
// so that the keys before and after the else are no duplicates.
func (r *reader) openMissingBlock(s scanned) {
	around := r.current()
	first := len(around.items)
	for first > 0 && !around.items[first-1].broken && around.items[first-1].block == nil {
		first--
	}
	if first == 0 || !around.items[first-1].broken {
		first = len(around.items)
	}
	moved := around.items[first:]
	around.items = around.items[:first:first]
	r.openBlock(s, meaning{keyword: "if"})
	r.current().items = moved
	r.open[len(r.open)-1].start = diag.Range{}
}

// closeBlock reports whether the block may break or continue a loop around it.
func (r *reader) closeBlock() (leaves bool) {
	open := r.open[len(r.open)-1]
	if !open.hasElse {
		open.addElse()
		if last := len(open.arms) - 1; last > 1 && !open.restIsDead {
			open.arms[last].isLeftOut, r.branches[open.rest].isLeftOut = true, true
		}
	}
	r.open = r.open[:len(r.open)-1]
	for _, condition := range open.settled {
		r.outcomes[condition] = unsettled
	}
	for _, name := range open.variables {
		r.declared[name]--
	}
	for i, a := range open.arms {
		if !a.isDead {
			leaves = leaves || a.leaves && (i > 0 || !open.isLoop)
			a.unread++
			open.unread += a.unread
		}
	}
	r.current().unread += open.unread
	return leaves
}

func (r *reader) closeBlocks() {
	for len(r.open) > 0 {
		if start := r.open[len(r.open)-1].start; start.End > 0 {
			end := r.delimiters.left + " end " + r.delimiters.right
			r.reportUnmatched(start, "this block is never closed", "add "+end+" after its last line")
		}
		r.closeBlock()
	}
	if r.hasBrokenAction {
		return
	}
	for _, mistake := range r.unmatched {
		r.report(mistake)
	}
}

func (r *reader) reportUnmatched(at diag.Range, message, help string) {
	if len(r.unmatched) < syntax.MaxDiagnostics {
		mistake := diag.Diagnostic{Code: diag.TemplateSyntax, Range: at, Message: message, Help: help}
		r.unmatched = append(r.unmatched, mistake)
	}
}
