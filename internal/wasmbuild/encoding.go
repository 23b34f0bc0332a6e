package main

import (
	"bytes"
	"encoding/binary"
	"slices"
)

// reader consumes WebAssembly's binary format. After a failure nothing is left to read.
type reader struct {
	rest   []byte
	failed bool
}

func (r *reader) fail() { r.rest, r.failed = nil, true }

func (r *reader) take(n int) []byte {
	if n < 0 || n > len(r.rest) {
		r.fail()
		return nil
	}
	taken := r.rest[:n]
	r.rest = r.rest[n:]
	return taken
}

func (r *reader) expect(text string) {
	if !bytes.Equal(r.take(len(text)), []byte(text)) {
		r.fail()
	}
}

// number reads a number that is not negative.
func (r *reader) number() int {
	last := slices.IndexFunc(r.rest, func(b byte) bool { return b < 0x80 })
	if last < 0 {
		r.fail()
		return 0
	}
	value, _ := binary.Uvarint(r.take(last + 1))
	return int(value)
}

// sized reads a length, and then that many bytes.
func (r *reader) sized() []byte { return r.take(r.number()) }

func appendSized(to, data []byte) []byte {
	return append(binary.AppendUvarint(to, uint64(len(data))), data...)
}

// appendSigned appends a number that is not negative, in the signed encoding.
func appendSigned(to []byte, value int) []byte {
	to = binary.AppendUvarint(to, uint64(value))
	// A set top bit would be read as the sign, so it needs one more byte.
	last := &to[len(to)-1]
	if *last&0x40 != 0 {
		*last |= 0x80
		to = append(to, 0)
	}
	return to
}
