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
	// isRead says that the renderings so far have held this arm, and all those within it.
	isRead bool
}

func (a *arm) isUnread() bool { return !a.isRead && !a.isDead }

func (b *block) isUnread() bool { return slices.ContainsFunc(b.arms, (*arm).isUnread) }

func (b *block) lastArm() *arm { return b.arms[len(b.arms)-1] }

type outcome uint8

const (
	unsettled outcome = iota
	isTrue
	isFalse
)

func (o outcome) opposite() outcome { return isTrue + isFalse - o }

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
}

func (r *reader) innermost() *openBlock { return r.open[len(r.open)-1] }

// current is the arm that text is added to.
func (r *reader) current() *arm {
	if len(r.open) == 0 {
		return &r.top
	}
	return r.innermost().lastArm()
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

// makeRestConditional follows text that may break or continue a loop, and so skip the rest of the arm.
func (r *reader) makeRestConditional(s scanned) {
	if !slices.ContainsFunc(r.open, (*openBlock).isInLoopBody) {
		return
	}
	r.current().leaves = true
	r.openUnwrittenBlock(s).isImplied = true
}

// openUnwrittenBlock opens an if whose condition is like no other, and that needs no end.
func (r *reader) openUnwrittenBlock(s scanned) *openBlock {
	r.openBlock(s, meaning{keyword: "if"})
	r.innermost().start = diag.Range{}
	return r.innermost()
}

func (b *openBlock) isInLoopBody() bool { return b.isLoop && len(b.arms) == 1 }

func (r *reader) closeImpliedBlocks() {
	for len(r.open) > 0 && r.innermost().isImplied {
		r.closeBlock()
	}
}

func (r *reader) openBlock(s scanned, m meaning) {
	if len(r.open) == syntax.MaxDepth {
		refuse(r.tree, s.Range, fmt.Sprintf("this nests deeper than the limit of %d blocks", syntax.MaxDepth))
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
	open := r.innermost()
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
		a.branch = r.branchOf(a, open.rest, identity)
		open.rest, r.branches[a.branch].repeats = r.branches[a.branch].opposite, m.keyword == "range"
		r.outcomes[a.condition] = a.outcome
		open.settled = append(open.settled, a.condition)
	default:
		a.branch, a.isDead = r.branchOf(a, open.rest, identity), true
	}
}

// branchOf finds or makes the branch of an arm, together with its opposite.
func (r *reader) branchOf(a *arm, parent syntax.Branch, identity string) syntax.Branch {
	key := branchKey{parent, a.condition}
	whenTrue, known := r.branchIDs[key]
	if !known {
		whenTrue = r.split(parent, identity)
		r.branchIDs[key] = whenTrue
	}
	if a.outcome == isTrue {
		return whenTrue
	}
	return r.branches[whenTrue].opposite
}

func (r *reader) nextArm(s scanned, m meaning) {
	if len(r.open) == 0 || r.innermost().hasElse {
		r.reportUnmatched(s.Range, "this else belongs to no block", "remove it, or add the if, with or range above")
		r.openMissingBlock(s)
	}
	open := r.innermost()
	last := open.lastArm()
	if count := len(open.settled); count > 0 && open.settled[count-1] == last.condition {
		r.outcomes[last.condition] = last.outcome.opposite()
	}
	open.addElse()
	if m.keyword != "" {
		// The condition is read inside the else, where the dot is that of the text around the block.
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
	r.openUnwrittenBlock(s).lastArm().items = moved
}

// closeBlock reports whether the block may break or continue a loop around it.
func (r *reader) closeBlock() (leaves bool) {
	open := r.innermost()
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
		leaves = leaves || a.leaves && !a.isDead && (i > 0 || !open.isLoop)
	}
	return leaves
}

func (r *reader) closeBlocks() {
	for len(r.open) > 0 {
		if start := r.innermost().start; start.End > 0 {
			end := r.delimiters.left + " end " + r.delimiters.right
			r.reportUnmatched(start, "this block is never closed", "add "+end+" after its last line")
		}
		r.closeBlock()
	}
	if r.hasBrokenAction {
		return
	}
	for _, mistake := range r.unmatched {
		r.tree.AddError(mistake)
	}
}

func (r *reader) reportUnmatched(at diag.Range, message, help string) {
	if len(r.unmatched) < syntax.MaxDiagnostics {
		mistake := diag.Diagnostic{Code: diag.TemplateSyntax, Range: at, Message: message, Help: help}
		r.unmatched = append(r.unmatched, mistake)
	}
}
