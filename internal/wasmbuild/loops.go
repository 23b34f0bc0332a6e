package main

import (
	"math"
	"slices"
)

// part is one stretch, a loop of parts, or the whole function.
type part struct {
	// head is the stretch, or where the loop starts.
	head   *stretch
	parts  []*part
	parent *part
	// sideEntries are the stretches besides head at which control may come in.
	sideEntries map[*stretch]bool
}

func (p *part) holds(inner *part) bool {
	for inner != nil && inner != p {
		inner = inner.parent
	}
	return inner != nil
}

// nesting orders a function's stretches so that every jump goes forward, or to the head of a loop around it.
type nesting struct {
	whole *part
	// partOf lacks the stretches that nothing leads to.
	partOf map[*stretch]*part
}

func nest(f *function) nesting {
	n := nesting{&part{head: f.stretches[0], sideEntries: map[*stretch]bool{}}, map[*stretch]*part{}}
	n.divide(n.whole, f.stretches)
	for s, from := range n.partOf {
		if s.resumable {
			n.enter(s, nil)
		}
		for _, step := range s.steps {
			if step.target != nil {
				n.enter(step.target, from)
			}
		}
	}
	return n
}

// enter records a way to target in each part that it comes into. From is nil for the runtime.
func (n nesting) enter(target *stretch, from *part) {
	for p := n.partOf[target].parent; p != nil && !p.holds(from); p = p.parent {
		if p.head != target {
			p.sideEntries[target] = true
		}
	}
}

// divide fills in the parts of outer by Tarjan's algorithm: each group of stretches that all lead
// to one another is a loop, and is divided again without the jumps to its head.
func (n nesting) divide(outer *part, members []*stretch) {
	const placed = math.MaxInt
	// order numbers the members as they are visited, from 1.
	order := make(map[*stretch]int, len(members))
	for _, s := range members {
		order[s] = 0
	}
	var stack []*stretch
	var visit func(s *stretch) (earliest int)
	visit = func(s *stretch) int {
		stack = append(stack, s)
		order[s] = len(stack)
		earliest := placed
		for _, step := range s.steps {
			reached, isMember := order[step.target]
			if !isMember || step.target == outer.head && outer != n.whole {
				continue
			}
			if reached == 0 {
				reached = visit(step.target)
			}
			earliest = min(earliest, reached)
		}
		if earliest < order[s] {
			return earliest
		}
		group := slices.Clone(stack[order[s]-1:])
		stack = stack[:order[s]-1]
		for _, member := range group {
			order[member] = placed
		}
		p := &part{head: s, parent: outer, sideEntries: map[*stretch]bool{}}
		if outer.parts = append(outer.parts, p); earliest == placed {
			n.partOf[s] = p
		} else {
			n.divide(p, group)
		}
		return placed
	}
	for _, s := range members {
		if order[s] == 0 && (s == outer.head || s.resumable) {
			visit(s)
		}
	}
	slices.Reverse(outer.parts)
}
