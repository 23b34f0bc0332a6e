package gittree

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/internal/host"
	"github.com/pin-lsp/pin-lsp/internal/workspace"
)

// repository says how to run git for one repository.
type repository struct {
	root      string
	isShallow bool
	// dir and env are those of git's process. If they are empty, they are our own.
	dir string
	env []string
}

// placeVariables tell git where a repository is. Git passes them to hooks, and they hold only in the hook's directory.
var placeVariables = []string{"GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY"}

// findRepository finds the repository that holds a directory. The environment counts only where there is no
// .git above the directory, as with dotfiles that are kept in a bare repository.
func findRepository(dir string) (*repository, error) {
	own := &repository{dir: dir, env: slices.DeleteFunc(os.Environ(), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return slices.Contains(placeVariables, name)
	})}
	err := own.findRoot()
	if err == nil || os.Getenv("GIT_DIR") == "" {
		return own, err
	}
	named := &repository{}
	if err := named.findRoot(); err != nil {
		return nil, err
	}
	if _, isInside := workspace.RelativePath(named.root, host.RealPath(dir)); !isInside {
		return nil, errors.New("it lies outside the work tree of GIT_DIR")
	}
	return named, nil
}

func (r *repository) findRoot() error {
	reply, err := r.output("rev-parse", "--is-shallow-repository", "--show-toplevel")
	isShallow, root, _ := strings.Cut(reply, "\n")
	r.root, r.isShallow = host.RealPath(root), isShallow == "true"
	return err
}

// command prepares a run of git. A partial clone would fetch the objects that it lacks, so transports are turned off.
func (r *repository) command(args ...string) *exec.Cmd {
	command := exec.Command("git", append([]string{"-c", "protocol.allow=never"}, args...)...)
	command.Dir, command.Env = r.dir, r.env
	return command
}

func (r *repository) output(args ...string) (string, error) {
	text, err := r.command(args...).Output()
	if exit, failed := errors.AsType[*exec.ExitError](err); failed && len(exit.Stderr) > 0 {
		complaint, _, _ := strings.Cut(strings.TrimPrefix(string(exit.Stderr), "fatal: "), "\n")
		err = fmt.Errorf("git: %s", complaint)
	}
	return strings.TrimSuffix(string(text), "\n"), err
}

// treeOf returns an id that names a revision's tree. "REV..." stands for the merge base of REV and HEAD.
func (r *repository) treeOf(revision string) (string, error) {
	branch, isMergeBase := strings.CutSuffix(revision, "...")
	if !isMergeBase {
		branch, isMergeBase = strings.CutSuffix(revision, "...HEAD")
	}
	if start, _, isRange := strings.Cut(branch, ".."); isRange {
		return "", fmt.Errorf("%q is a range, but the new side is always the work tree; use %q for the merge base",
			revision, start+"...")
	}
	if !isMergeBase {
		return r.objectOf(revision, "tree")
	}
	commit, err := r.objectOf(branch, "commit")
	if err != nil {
		return "", err
	}
	switch base, err := r.output("merge-base", commit, "HEAD"); {
	case err == nil:
		return base, nil
	case r.isShallow:
		return "", fmt.Errorf("this shallow clone lacks the merge base of %q and HEAD; clone with the full history", branch)
	}
	return "", fmt.Errorf("%q and HEAD have no merge base; leave out the dots to compare with that revision", branch)
}

func (r *repository) objectOf(revision, kind string) (string, error) {
	switch id, err := r.output("rev-parse", "--verify", "--quiet", "--end-of-options", revision+"^{"+kind+"}"); {
	case err == nil:
		return id, nil
	case r.isShallow:
		return "", fmt.Errorf("this shallow clone lacks revision %q; fetch it, or clone with the full history", revision)
	}
	return "", fmt.Errorf("this repository has no revision %q; check its spelling, or fetch it", revision)
}

// isIgnored reports whether git leaves a file of the work tree out of commits.
func (r *repository) isIgnored(name string) bool {
	_, err := r.output("check-ignore", "--quiet", "--", host.Native(name))
	return err == nil
}
