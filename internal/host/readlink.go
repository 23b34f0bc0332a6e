package host

import (
	"os"
	"path/filepath"
)

// LinkTarget returns what the symbolic link at one of the checker's paths points to, or "" if it is not one.
func LinkTarget(path string) string {
	target, _ := os.Readlink(Native(path))
	return filepath.ToSlash(target)
}
