package gittree

import (
	"path"
	"strings"
)

// Head returns the full hash of the commit that is checked out around dir, and whether the work tree differs from it.
// The hash is nil outside a repository, and before its first commit.
// A file that git does not track counts only if it is among those that were read.
func Head(dir string, read map[string]bool) (commit *string, isDirty bool) {
	r, err := findRepository(dir)
	if err != nil {
		return nil, false
	}
	hash, err := r.output("rev-parse", "--verify", "HEAD")
	if err != nil {
		return nil, false
	}
	changes, err := r.output("--no-optional-locks", "-c", "core.fsmonitor=false", "status", "--porcelain", "-z", "-uall")
	isDirty = err != nil
	for change := range strings.SplitSeq(changes, "\x00") {
		name, isUntracked := strings.CutPrefix(change, "?? ")
		isDirty = isDirty || change != "" && (!isUntracked || read[path.Join(r.root, name)])
	}
	return &hash, isDirty
}
