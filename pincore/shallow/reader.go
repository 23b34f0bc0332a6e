// Package shallow stops a recursive parser before it overflows a browser's stack. The limits of the shell's and
// YAML's parsers are too high for that.
package shallow

import (
	"io"
	"runtime"
	"strings"
)

const (
	// maxFrames allows about 100 levels of nesting in a shell text, and 300 in YAML.
	maxFrames = 1000
	partSize  = 128
)

// Reader gives a parser its text in small parts, and fails once the parser's stack is too deep.
type Reader struct {
	text *strings.Reader
	// TooDeep says that a read has failed for that reason.
	TooDeep bool
}

// NewReader returns a reader of text.
func NewReader(text string) *Reader { return &Reader{text: strings.NewReader(text)} }

func (r *Reader) Read(buffer []byte) (int, error) {
	var frame [1]uintptr
	if r.text.Size() > partSize && runtime.Callers(maxFrames, frame[:]) > 0 {
		r.TooDeep = true
		return 0, io.ErrUnexpectedEOF
	}
	return r.text.Read(buffer[:min(partSize, len(buffer))])
}
