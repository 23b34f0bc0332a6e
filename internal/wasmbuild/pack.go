package main

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"slices"
)

const (
	magic            = "\x00asm\x01\x00\x00\x00"
	dataSection      = 11
	dataCountSection = 12
	// A segment of the first memory is: segmentStart, its address, addressEnd, its length, its bytes.
	segmentStart = "\x00\x41"
	addressEnd   = "\x0b"
	// longestGap is the longest run of zeros that is written out.
	longestGap = 1024
)

var errShape = errors.New("not a WebAssembly module as Go's linker writes them")

type segment struct {
	address uint64
	data    []byte
}

// pack joins a module's nearby data segments. Go's linker cuts the data into tens of thousands
// to leave out short runs of zeros, but zeros compress to nothing and addresses do not.
func pack(module []byte) ([]byte, error) {
	r := reader{rest: module}
	r.expect(magic)
	packed := []byte(magic)
	for len(r.rest) > 0 {
		id := r.number()
		contents := r.sized()
		if id == dataSection {
			segments, ok := readSegments(contents)
			contents, r.failed = writeSegments(join(segments)), r.failed || !ok
		}
		// A module that counts its segments may refer to them by number.
		r.failed = r.failed || id == dataCountSection
		packed = appendSized(append(packed, byte(id)), contents)
	}
	if r.failed {
		return nil, errShape
	}
	return packed, nil
}

func readSegments(section []byte) (segments []segment, ok bool) {
	r := reader{rest: section}
	for count := r.number(); count > 0 && !r.failed; count-- {
		r.expect(segmentStart)
		address := r.number()
		r.expect(addressEnd)
		segments = append(segments, segment{address, r.sized()})
	}
	return segments, !r.failed
}

// join merges segments, which the linker never lets overlap.
func join(segments []segment) []segment {
	slices.SortFunc(segments, func(a, b segment) int { return cmp.Compare(a.address, b.address) })
	var joined []segment
	var end uint64
	for _, next := range segments {
		if joined == nil || next.address-end > longestGap {
			joined, end = append(joined, segment{address: next.address}), next.address
		}
		last := &joined[len(joined)-1]
		last.data = append(append(last.data, make([]byte, next.address-end)...), next.data...)
		end = next.address + uint64(len(next.data))
	}
	return joined
}

func writeSegments(segments []segment) []byte {
	section := binary.AppendUvarint(nil, uint64(len(segments)))
	for _, s := range segments {
		section = binary.AppendUvarint(append(section, segmentStart...), s.address)
		// An address is signed, so a set top bit needs one more byte.
		if last := &section[len(section)-1]; *last&0x40 != 0 {
			*last |= 0x80
			section = append(section, 0)
		}
		section = appendSized(append(section, addressEnd...), s.data)
	}
	return section
}

func appendSized(to, data []byte) []byte {
	return append(binary.AppendUvarint(to, uint64(len(data))), data...)
}

// reader consumes bytes. Once it has failed, nothing is left.
type reader struct {
	rest   []byte
	failed bool
}

func (r *reader) take(n int, ok bool) (taken []byte) {
	if !ok {
		r.rest, r.failed = nil, true
		return nil
	}
	taken, r.rest = r.rest[:n], r.rest[n:]
	return taken
}

func (r *reader) expect(text string) { r.take(len(text), bytes.HasPrefix(r.rest, []byte(text))) }

func (r *reader) number() uint64 {
	value, n := binary.Uvarint(r.rest)
	r.take(n, n > 0)
	return value
}

func (r *reader) sized() []byte {
	n := r.number()
	return r.take(int(n), n <= uint64(len(r.rest)))
}
