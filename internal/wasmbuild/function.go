package main

import "strings"

// Go's assembler lays a function out as stretches of code, behind a table of them:
//
//	[block] [loop] block… local.get 0 br_table end STRETCH end STRETCH … [end] unreachable [end i32.const 1] end
//
// Local 0 is a program counter. Every jump sets it and starts the loop again. Leaving the outer
// block suspends the goroutine, and the runtime later calls the function with the counter to resume at.
const (
	loadStackPointer = "\x23\x00\x21\x01"
	getCounter       = "\x20\x00"
	setCounter       = "\x21\x00"
	startCall        = "\x20\x01\x41\x08\x6b" // makes room for a return address
	nop              = "\x01"
	startBlock       = "\x02\x40"
	startLoop        = "\x03\x40"
	startIf          = "\x04\x40"
	startTable       = getCounter + "\x0e"
	end              = "\x0b"
	plainEnding      = "\x00\x0b"
	suspendEnding    = "\x00\x0b\x41\x01\x0b"
)

// function is a body in that layout, less its loop and table.
type function struct {
	opening   []byte
	ending    string
	stretches []*stretch
	// table gives the stretch for each value of the counter.
	table []*stretch
}

// stretch is code that is entered only at its start.
type stretch struct {
	steps []step
	// counter is a value that selects it.
	counter int
	// resumable stretches are those that the runtime may enter, besides the first.
	resumable bool
}

// step is some code, and the branch out of the stretch that follows it, if any.
type step struct {
	code []byte
	// op is opBr, opBrIf or 0, and stands within depth blocks of the stretch's own.
	op, depth int
	// target is nil for a branch that suspends.
	target *stretch
}

func readFunction(body []byte) (*function, bool) {
	r := &reader{rest: body}
	for locals := r.number(); locals > 0 && !r.failed; locals-- {
		r.number()
		r.take(1)
	}
	r.expect(loadStackPointer)
	afterLocals := len(body) - len(r.rest)
	blocks := r.count(startBlock)
	loops := r.count(startLoop)
	blocks += r.count(startBlock)
	r.expect(startTable)
	f := &function{}
	f.readTable(r)
	r.expect(end)
	suspends := blocks - len(f.stretches)
	if r.require(loops <= 1 && (suspends == 0 || suspends == 1)); r.failed {
		return nil, false
	}
	f.opening, f.ending = body[:afterLocals+suspends*len(startBlock)], []string{plainEnding, suspendEnding}[suspends]
	code, ok := strings.CutSuffix(string(r.rest), strings.Repeat(end, loops)+f.ending)
	// The last stretch gets an end like the others, and still traps wherever it is moved to.
	r.rest = []byte(code + plainEnding)
	for i := range f.stretches {
		f.readStretch(r, i, loops)
	}
	return f, ok && !r.failed && len(r.rest) == 0
}

func (r *reader) count(text string) (n int) {
	for r.accept(text) {
		n++
	}
	return n
}

func (f *function) readTable(r *reader) {
	for left := r.number(); left >= 0 && !r.failed; left-- {
		index := r.number()
		if index == len(f.stretches) {
			f.stretches = append(f.stretches, &stretch{counter: len(f.table)})
		}
		if r.require(index == len(f.stretches)-1); !r.failed {
			f.table = append(f.table, f.stretches[index])
		}
	}
}

func (f *function) readStretch(r *reader, index, loops int) {
	s, later := f.stretches[index], f.stretches[index+1:]
	// After a recovered panic the runtime enters a stretch that starts by calling the deferred functions.
	r.count(nop)
	s.resumable = s.resumable || r.at(startCall)
	uncut, depth, fallsThrough := r.rest, 0, true
	cut := func(at []byte, op int, target *stretch) {
		s.steps = append(s.steps, step{uncut[:len(uncut)-len(at)], op, depth, target})
		uncut = r.rest
	}
	for !r.failed {
		here := r.rest
		if target, op := f.readJump(r, depth+len(later)); target != nil {
			r.require(loops == 1)
			cut(here, op, target)
			fallsThrough = op == opBrIf
			continue
		}
		op, operand := r.instruction()
		switch {
		case op == opEnd && depth == 0 && fallsThrough && len(later) > 0:
			cut(here, opBr, later[0])
			return
		case op == opEnd && depth == 0:
			cut(here, 0, nil)
			return
		case op == opEnd:
			depth--
		case opBlock <= op && op <= opIf:
			depth++
		case op == opBrIf && operand == depth+len(later)+loops:
			cut(here, op, nil)
			if depth == 0 && len(later) > 0 {
				later[0].resumable = true
			}
		case op == opBr || op == opBrIf:
			r.require(operand < depth)
		}
		fallsThrough = op != opReturn && op != opUnreachable
	}
}

// readJump reads a jump, or an if with nothing else in it, where the loop is so many blocks out.
func (f *function) readJump(r *reader, loopDepth int) (target *stretch, op int) {
	trial, op := *r, opBr
	if trial.accept(startIf) {
		op, loopDepth = opBrIf, loopDepth+1
	}
	first, counter := trial.instruction()
	trial.expect(setCounter)
	last, depth := trial.instruction()
	if op == opBrIf {
		trial.expect(end)
	}
	if trial.failed || first != opI32Const || last != opBr || depth != loopDepth || counter >= len(f.table) {
		return nil, 0
	}
	*r = trial
	return f.table[counter], op
}
