package main

import (
	"bytes"
	"encoding/binary"
	"slices"
)

// Opcodes.
const (
	opUnreachable  = 0x00
	opBlock        = 0x02
	opLoop         = 0x03
	opIf           = 0x04
	opEnd          = 0x0b
	opBr           = 0x0c
	opBrIf         = 0x0d
	opBrTable      = 0x0e
	opReturn       = 0x0f
	opCall         = 0x10
	opCallIndirect = 0x11
	opLocalGet     = 0x20
	opGlobalSet    = 0x24
	opFirstAccess  = 0x28
	opLastAccess   = 0x3e
	opMemorySize   = 0x3f
	opI32Const     = 0x41
	opI64Const     = 0x42
	opF32Const     = 0x43
	opF64Const     = 0x44
	opI32Eqz       = 0x45
	opI32Sub       = 0x6b
	opLastNumeric  = 0xc4
	// These two follow opExtended.
	opExtended   = 0xfc
	opMemoryCopy = 10
	opMemoryFill = 11
)

// reader consumes WebAssembly's binary format. Once it has failed, nothing is left.
type reader struct {
	rest   []byte
	failed bool
}

func (r *reader) require(holds bool) {
	if !holds {
		r.rest, r.failed = nil, true
	}
}

func (r *reader) take(n int) (taken []byte) {
	if r.require(0 <= n && n <= len(r.rest)); !r.failed {
		taken, r.rest = r.rest[:n], r.rest[n:]
	}
	return taken
}

func (r *reader) at(text string) bool { return bytes.HasPrefix(r.rest, []byte(text)) }

func (r *reader) accept(text string) bool { return r.at(text) && r.take(len(text)) != nil }

func (r *reader) expect(text string) { r.require(r.accept(text)) }

// number reads an unsigned number, or passes over a signed one.
func (r *reader) number() int {
	last := slices.IndexFunc(r.rest, func(b byte) bool { return b < 0x80 })
	r.require(last >= 0)
	value, _ := binary.Uvarint(r.take(last + 1))
	return int(value)
}

func (r *reader) sized() []byte { return r.take(r.number()) }

// instruction reads one of those that Go's compiler emits, and returns its first operand.
func (r *reader) instruction() (op, operand int) {
	code := r.take(1)
	if code == nil {
		return opUnreachable, 0
	}
	switch op = int(code[0]); {
	case opBlock <= op && op <= opIf, op == opBr, op == opBrIf, op == opCall, opLocalGet <= op && op <= opGlobalSet, opMemorySize <= op && op <= opI64Const:
		operand = r.number()
	case op == opCallIndirect, opFirstAccess <= op && op <= opLastAccess:
		operand, _ = r.number(), r.number()
	case op == opF32Const:
		r.take(4)
	case op == opF64Const:
		r.take(8)
	case op == opExtended:
		if operand = r.number(); operand == opMemoryCopy {
			r.take(2)
		} else if operand == opMemoryFill {
			r.take(1)
		}
	default:
		r.require(op != opBrTable && op <= opLastNumeric)
	}
	return op, operand
}

func appendSized(to, data []byte) []byte {
	return append(binary.AppendUvarint(to, uint64(len(data))), data...)
}

// appendConst appends an i32.const of a value that is not negative.
func appendConst(to []byte, value int) []byte {
	to = binary.AppendUvarint(append(to, opI32Const), uint64(value))
	// The operand is signed, so a set top bit needs one more byte.
	if last := &to[len(to)-1]; *last&0x40 != 0 {
		*last |= 0x80
		to = append(to, 0)
	}
	return to
}
