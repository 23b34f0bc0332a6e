//go:build !linux

package host

import (
	"io/fs"
	"os"
)

// newReplacement returns nil: on these systems, a file may have an ACL that Go cannot see or copy.
func newReplacement(string, fs.FileInfo) *os.File { return nil }
