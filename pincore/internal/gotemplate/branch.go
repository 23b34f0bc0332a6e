package gotemplate

import (
	"slices"
	"strconv"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// branch is the text that is rendered when its parent is, and its condition has one outcome.
// Blocks that test the same condition in the same parent share their branches.
type branch struct {
	parent, opposite syntax.Branch
	condition        string
	outcome          bool
	depth            int
	// isLeftOut says that some chain of "else if" has no else for this branch.
	isLeftOut bool
	// repeats marks the body of a loop.
	repeats bool
	// The branches inside this one, and this one, are numbered from first to first+count-1.
	first, count int
}

// numberBranches relies on a parent being listed before its children.
func (t *Template) numberBranches() {
	for i := range t.branches {
		t.branches[i].count = 1
	}
	for i := len(t.branches) - 1; i > 0; i-- {
		t.branches[t.branches[i].parent].count += t.branches[i].count
	}
	used := make([]int, len(t.branches))
	for i := 1; i < len(t.branches); i++ {
		b := &t.branches[i]
		b.first = t.branches[b.parent].first + 1 + used[b.parent]
		used[b.parent] += b.count
	}
}

// split adds the two branches of a condition, and returns the one in which it holds.
func (t *Template) split(parent syntax.Branch, condition string) syntax.Branch {
	whenTrue, depth := syntax.Branch(len(t.branches)), t.branches[parent].depth+1
	t.branches = append(t.branches,
		branch{parent: parent, opposite: whenTrue + 1, condition: condition, outcome: true, depth: depth},
		branch{parent: parent, opposite: whenTrue, condition: condition, depth: depth})
	return whenTrue
}

// narrow says that some renderings of each node's branch lack the node, where no branch tells which.
func (t *Template) narrow(nodes []*syntax.Node) {
	for _, node := range nodes {
		node.Branch = t.split(node.Branch, "@"+strconv.Itoa(node.Start))
	}
	if nodes != nil {
		t.numberBranches()
	}
}

// BranchAt returns the branch of the text at offset. In a nil template it is [syntax.Always].
func (t *Template) BranchAt(offset int) syntax.Branch {
	if t == nil {
		return syntax.Always
	}
	return t.action(t.countBefore(offset) - 1).after
}

// Parent returns the branch around b.
func (t *Template) Parent(b syntax.Branch) syntax.Branch { return t.branches[b].parent }

// Implies reports whether outer is rendered whenever inner is.
func (t *Template) Implies(inner, outer syntax.Branch) bool {
	if outer == syntax.Always {
		return true
	}
	distance := t.branches[inner].first - t.branches[outer].first
	return 0 <= distance && distance < t.branches[outer].count
}

// Together reports whether one of the branches implies the other, so that some rendering surely holds both.
// Two separate conditions may exclude each other through the data, as .work and .personal do.
func (t *Template) Together(a, b syntax.Branch) bool { return t.Implies(a, b) || t.Implies(b, a) }

// excludes reports whether the branches lie in different arms of one block, so that no rendering holds both.
func (t *Template) excludes(a, b syntax.Branch) bool {
	for ; !t.Implies(b, a); a = t.branches[a].parent {
		if t.Implies(b, t.branches[a].opposite) {
			return true
		}
	}
	return false
}

// repeatsWithout reports whether a is in the body of a loop that b is outside of.
func (t *Template) repeatsWithout(a, b syntax.Branch) bool {
	for ; !t.Implies(b, a); a = t.Parent(a) {
		if t.branches[a].repeats {
			return true
		}
	}
	return false
}

// wantOtherValues reports whether the branches need one value to equal two texts, as `eq .os "a"` and `eq .os "b"` do.
func (t *Template) wantOtherValues(a, b syntax.Branch) bool {
	wantedByA := t.wantedValues(a)
	for subject, value := range t.wantedValues(b) {
		if other, isWanted := wantedByA[subject]; isWanted && other != value {
			return true
		}
	}
	return false
}

// wantedValues maps what the conditions around a branch compare with a text, to that text.
func (t *Template) wantedValues(b syntax.Branch) map[string]string {
	wanted := map[string]string{}
	for range min(t.branches[b].depth, maxNeighbours) {
		parts := strings.Split(t.branches[b].condition, `"`)
		if t.branches[b].outcome && len(parts) == 3 && strings.HasPrefix(parts[0], "eq ") {
			wanted[parts[0]+parts[2]] = parts[1]
		}
		b = t.Parent(b)
	}
	return wanted
}

// TogetherAcross is [Template.Together] for the branches of two files. A plain file has a nil template.
func TogetherAcross(t *Template, a syntax.Branch, other *Template, b syntax.Branch) bool {
	switch {
	case a == syntax.Always || b == syntax.Always:
		return true
	case t == other:
		return t.Together(a, b)
	}
	for a != syntax.Always && b != syntax.Always {
		own, others := t.branches[a], other.branches[b]
		switch {
		case own.depth > others.depth:
			a = own.parent
		case own.depth < others.depth:
			b = others.parent
		case own.condition != others.condition || own.outcome != others.outcome:
			return false
		default:
			a, b = own.parent, others.parent
		}
	}
	return true
}

// Covers reports whether every rendering that holds context also holds one of the branches.
func (t *Template) Covers(context syntax.Branch, branches []syntax.Branch) bool {
	if len(branches) == 0 {
		return false
	}
	first := t.branches[branches[0]]
	isIfAndElse := len(branches) > 1 && first.opposite == branches[1] && t.Implies(context, first.parent)
	return isIfAndElse || t.Implies(context, branches[0]) || t.coverageOf(branches).holds(context)
}

// coverage is a set of branches, with each branch whose two halves are both in it.
type coverage struct {
	*Template
	covered map[syntax.Branch]bool
}

func (t *Template) coverageOf(branches []syntax.Branch) coverage {
	c := coverage{t, map[syntax.Branch]bool{}}
	for _, b := range slices.Concat(branches, t.failing) {
		c.add(b)
	}
	return c
}

func (c coverage) add(b syntax.Branch) {
	for !c.covered[b] {
		c.covered[b] = true
		if c.covered[c.branches[b].opposite] {
			b = c.branches[b].parent
		}
	}
}

// holds reports whether every rendering that holds b also holds a branch of the set.
func (c coverage) holds(b syntax.Branch) bool {
	for !c.covered[b] && b != syntax.Always {
		b = c.branches[b].parent
	}
	return c.covered[b]
}

// deeper returns the branch that implies the other. If neither does, it returns a and false.
func (t *Template) deeper(a, b syntax.Branch) (syntax.Branch, bool) {
	if t.Implies(b, a) {
		return b, true
	}
	return a, t.Implies(a, b)
}
