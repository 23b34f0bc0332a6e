package main

import (
	"encoding/binary"
	"slices"
)

// straighten writes a function with real loops and direct branches. Only control that comes into
// the side of a loop, as when a goroutine resumes, still goes through a table.
func straighten(f *function) []byte {
	w := writer{function: f, nesting: nest(f), out: slices.Clone(f.opening)}
	w.writeParts(w.whole)
	return append(w.out, f.ending...)
}

type writer struct {
	*function
	nesting
	out []byte
	// labels holds, for each open block or loop, the part that a branch to it leads to.
	labels []*part
}

func (w *writer) open(start string, leadsTo *part) {
	w.out, w.labels = append(w.out, start...), append(w.labels, leadsTo)
}

func (w *writer) close() { w.out, w.labels = append(w.out, opEnd), w.labels[:len(w.labels)-1] }

func (w *writer) write(op int, operands ...int) {
	w.out = append(w.out, byte(op))
	for _, operand := range operands {
		w.out = binary.AppendUvarint(w.out, uint64(operand))
	}
}

// label finds the innermost part around target that a branch can lead to from here.
func (w *writer) label(target *stretch) (depth int, to *part) {
	to = w.partOf[target]
	for !slices.Contains(w.labels, to) {
		to = to.parent
	}
	return len(w.labels) - 1 - slices.Index(w.labels, to), to
}

func (w *writer) writeParts(outer *part) {
	for _, p := range slices.Backward(outer.parts) {
		w.open(startBlock, p)
	}
	if len(outer.sideEntries) > 0 {
		w.writeTable(outer)
	}
	for _, p := range outer.parts {
		if w.close(); p.parts == nil {
			w.writeStretch(p.head)
			continue
		}
		w.open(startLoop, p)
		w.writeParts(p)
		w.close()
		w.write(opUnreachable)
	}
}

// writeTable sends control on to the side entry that the counter names, and otherwise to the head.
func (w *writer) writeTable(outer *part) {
	head, _ := w.label(outer.head)
	w.out = append(w.out, getCounter...)
	w.write(opI32Eqz)
	w.write(opBrIf, head)

	first := slices.IndexFunc(w.table, func(s *stretch) bool { return outer.sideEntries[s] })
	var depths []int
	length := 0
	for _, s := range w.table[first:] {
		depth := head
		if outer.sideEntries[s] {
			depth, _ = w.label(s)
			length = len(depths) + 1
		}
		depths = append(depths, depth)
	}
	w.out = appendConst(append(w.out, getCounter...), first)
	w.write(opI32Sub)
	w.write(opBrTable, slices.Concat([]int{length}, depths[:length], []int{head})...)
}

func (w *writer) writeStretch(s *stretch) {
	for _, step := range s.steps {
		w.out = append(w.out, step.code...)
		if step.target != nil {
			w.writeJump(step)
		} else if step.op != 0 {
			w.write(step.op, step.depth+len(w.labels))
		}
	}
}

func (w *writer) writeJump(jump step) {
	depth, to := w.label(jump.target)
	if len(to.sideEntries) > 0 {
		counter := jump.target.counter
		if jump.target == to.head {
			counter = 0
		}
		w.out = append(appendConst(w.out, counter), setCounter...)
	}
	if isNext := jump.op == opBr && jump.depth+depth == 0 && to.parts == nil; !isNext {
		w.write(jump.op, jump.depth+depth)
	}
}
