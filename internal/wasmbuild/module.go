package main

import (
	"encoding/binary"
	"errors"
)

const (
	magic            = "\x00asm\x01\x00\x00\x00"
	codeSection      = 10
	dataSection      = 11
	dataCountSection = 12
)

var errShape = errors.New("not a WebAssembly module as Go's linker writes them")

// rewrite returns a module that does the same, with its jumps straightened and its data joined.
func rewrite(module []byte) ([]byte, error) {
	r := reader{rest: module}
	r.expect(magic)
	rewritten := []byte(magic)
	for len(r.rest) > 0 {
		id, contents := r.number(), r.sized()
		section := reader{rest: contents}
		switch id {
		case codeSection:
			contents = rewriteBodies(&section)
		case dataSection:
			contents = writeSegments(join(readSegments(&section)))
		}
		// A module that counts its segments may refer to them by number.
		if section.failed || id == dataCountSection {
			return nil, errShape
		}
		rewritten = appendSized(append(rewritten, byte(id)), contents)
	}
	if r.failed {
		return nil, errShape
	}
	return rewritten, nil
}

func rewriteBodies(r *reader) []byte {
	count := r.number()
	section := binary.AppendUvarint(nil, uint64(count))
	for ; count > 0 && !r.failed; count-- {
		body := r.sized()
		// Bodies of another layout, such as the runtime's assembly, stay as they are.
		if f, ok := readFunction(body); ok {
			body = straighten(f)
		}
		section = appendSized(section, body)
	}
	return section
}
