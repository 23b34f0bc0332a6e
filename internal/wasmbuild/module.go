package main

import "errors"

const (
	magic            = "\x00asm\x01\x00\x00\x00"
	dataSection      = 11
	dataCountSection = 12
)

var errShape = errors.New("not a WebAssembly module as Go's linker writes them")

// joinData returns a module that does the same, with its data in a few large segments.
func joinData(module []byte) ([]byte, error) {
	r := reader{rest: module}
	r.expect(magic)
	joined := []byte(magic)
	for len(r.rest) > 0 {
		id, contents := r.number(), r.sized()
		section := reader{rest: contents}
		if id == dataSection {
			contents = writeSegments(join(readSegments(&section)))
		}
		// A module that counts its segments may refer to them by number.
		if section.failed || id == dataCountSection {
			return nil, errShape
		}
		joined = appendSized(append(joined, byte(id)), contents)
	}
	if r.failed {
		return nil, errShape
	}
	return joined, nil
}
