package gittree

// Head returns the full hash of the commit that is checked out around dir, and whether the work tree differs from it.
// The hash is nil outside a repository, and before its first commit.
func Head(dir string) (commit *string, isDirty bool) {
	r, err := findRepository(dir)
	if err != nil {
		return nil, false
	}
	hash, err := r.output("rev-parse", "--verify", "HEAD")
	if err != nil {
		return nil, false
	}
	changes, err := r.output("--no-optional-locks", "-c", "core.fsmonitor=false", "status", "--porcelain")
	return &hash, err != nil || changes != ""
}
