package gotemplate

import (
	"slices"
	"sort"

	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// branch is the text that is rendered when its parent is, and its condition has one outcome.
// Blocks that test the same condition in the same parent share their branches.
type branch struct {
	parent, opposite syntax.Branch
	condition        string
	outcome          bool
	depth            int
	// The branches inside this one, and this one, are numbered from first to first+count-1.
	first, count int
}

// numberBranches relies on a parent being listed before its children.
func (t *Template) numberBranches() {
	for i := range slices.Backward(t.branches) {
		b := &t.branches[i]
		b.count++
		if i > 0 {
			t.branches[b.parent].count += b.count
		}
	}
	used := make([]int, len(t.branches))
	for i := 1; i < len(t.branches); i++ {
		b := &t.branches[i]
		b.first = t.branches[b.parent].first + 1 + used[b.parent]
		used[b.parent] += b.count
	}
}

// BranchAt returns the branch of the text at offset. In a nil template it is [syntax.Always].
func (t *Template) BranchAt(offset int) syntax.Branch {
	if t == nil {
		return syntax.Always
	}
	after := sort.Search(len(t.Actions), func(i int) bool { return t.Actions[i].End > offset })
	if after == 0 {
		return syntax.Always
	}
	return t.Actions[after-1].after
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
	return t.Implies(context, branches[0]) || t.coverageOf(branches).holds(context)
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
