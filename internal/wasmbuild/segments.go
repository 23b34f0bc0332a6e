package main

import (
	"encoding/binary"
	"slices"
)

const (
	// longestGap is the longest run of zeros that is written out.
	longestGap = 1024
	// These surround the address of a segment: "first memory, i32.const" and "end".
	beforeAddress = "\x00\x41"
	afterAddress  = "\x0b"
)

type segment struct {
	address int
	data    []byte
}

// readSegments expects each to be of the first memory, and at a constant address.
func readSegments(r *reader) (segments []segment) {
	for count := r.number(); count > 0 && !r.failed; count-- {
		r.expect(beforeAddress)
		address := r.number()
		r.expect(afterAddress)
		segments = append(segments, segment{address, r.sized()})
	}
	return segments
}

// join merges nearby segments, which never overlap. Go's linker cuts the data into tens of
// thousands to leave out short runs of zeros, but zeros compress to nothing and addresses do not.
func join(segments []segment) []segment {
	slices.SortFunc(segments, func(a, b segment) int { return a.address - b.address })
	var joined []segment
	reached := 0
	for _, next := range segments {
		if joined == nil || next.address < reached || next.address-reached > longestGap {
			joined = append(joined, segment{address: next.address})
			reached = next.address
		}
		last := &joined[len(joined)-1]
		last.data = append(last.data, make([]byte, next.address-reached)...)
		last.data = append(last.data, next.data...)
		reached = next.address + len(next.data)
	}
	return joined
}

func writeSegments(segments []segment) []byte {
	section := binary.AppendUvarint(nil, uint64(len(segments)))
	for _, s := range segments {
		section = append(section, beforeAddress...)
		section = appendSigned(section, s.address)
		section = append(section, afterAddress...)
		section = appendSized(section, s.data)
	}
	return section
}
