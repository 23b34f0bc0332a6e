// Package gittree shows the files of a git revision at the paths that they have in the work tree.
// It runs git three times, however many files are read, and touches neither the work tree nor the index.
package gittree

import (
	"errors"
	"fmt"
	"io/fs"
	"os/exec"
	"path"
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/internal/host"
	"github.com/pin-lsp/pin-lsp/internal/workspace"
	"github.com/pin-lsp/pin-lsp/pincore/files"
)

// The modes of git's entries, other than files.
const (
	directoryMode = "040000"
	linkMode      = "120000"
	submoduleMode = "160000"
)

// maxLinks ends a chain of links that leads in a circle.
const maxLinks = 40

var errLinkLoop = errors.New("has too many levels of links")

type entry struct {
	mode, object string
	// names lists what a directory holds.
	names []string
}

// Tree is a [files.System]. Paths outside the repository are those of the real disk.
// It is not safe for concurrent use.
type Tree struct {
	root    string
	entries map[string]*entry
	disk    files.System
	blobs   *blobReader
}

// git prepares a command. A partial clone would fetch the objects that it lacks, so transports are turned off.
func git(dir string, args ...string) *exec.Cmd {
	return exec.Command("git", append([]string{"-C", dir, "-c", "protocol.allow=never"}, args...)...)
}

func output(command *exec.Cmd) (string, error) {
	text, err := command.Output()
	if exit, failed := errors.AsType[*exec.ExitError](err); failed && len(exit.Stderr) > 0 {
		complaint, _, _ := strings.Cut(strings.TrimPrefix(string(exit.Stderr), "fatal: "), "\n")
		err = fmt.Errorf("git: %s", complaint)
	}
	return string(text), err
}

// Open reads a revision of the repository that holds the directory dir.
func Open(dir, revision string) (*Tree, error) {
	reply, err := output(git(dir, "rev-parse", "--show-toplevel", "--is-shallow-repository",
		"--verify", "--quiet", "--end-of-options", revision+"^{tree}"))
	lines := strings.Split(strings.TrimSpace(reply), "\n")
	switch {
	case len(lines) < 2:
		return nil, fmt.Errorf("cannot read revision %q: %w", revision, err)
	case err != nil && lines[1] == "true":
		return nil, fmt.Errorf("this shallow clone lacks revision %q; fetch it, or clone with the full history", revision)
	case err != nil || len(lines) != 3:
		return nil, fmt.Errorf("this repository has no revision %q; check its spelling, or fetch it", revision)
	}
	t := &Tree{root: host.RealPath(lines[0]), disk: host.NewFiles()}
	listing, err := output(git(dir, "ls-tree", "-r", "-t", "-z", "--full-tree", lines[2]))
	if err != nil {
		return nil, fmt.Errorf("cannot read revision %q: %w", revision, err)
	}
	t.index(listing)
	t.blobs, err = newBlobReader(dir)
	return t, err
}

func (t *Tree) index(listing string) {
	t.entries = map[string]*entry{t.root: {mode: directoryMode}, path.Join(t.root, ".git"): {mode: directoryMode}}
	for record := range strings.SplitSeq(listing, "\x00") {
		// A record is "MODE TYPE OBJECT\tPATH", and a directory comes before what it holds.
		details, name, _ := strings.Cut(record, "\t")
		fields := strings.Fields(details)
		name = path.Join(t.root, name)
		if parent := t.entries[path.Dir(name)]; parent != nil && len(fields) == 3 {
			t.entries[name] = &entry{mode: fields[0], object: fields[2]}
			parent.names = append(parent.names, path.Base(name))
		}
	}
}

// Close ends the git process.
func (t *Tree) Close() { t.blobs.close() }

// Holds reports whether a path leads into the repository, so that it is read from the revision.
func (t *Tree) Holds(name string) bool {
	resolved, _, _ := t.find(name)
	return t.isInside(resolved)
}

func (t *Tree) isInside(name string) bool {
	return name == t.root || strings.HasPrefix(name, strings.TrimSuffix(t.root, "/")+"/")
}

// find follows the links in a path: the revision's inside the repository, and the disk's outside it.
// The entry is nil for a path that ends outside.
func (t *Tree) find(name string) (resolved string, found *entry, err error) {
	links := 0
	return t.follow(name, &links)
}

func (t *Tree) follow(name string, links *int) (string, *entry, error) {
	if found := t.entries[name]; found != nil && found.mode != linkMode && found.mode != submoduleMode {
		return name, found, nil
	}
	if path.Dir(name) == name || path.Dir(name) == "." {
		return name, nil, nil
	}
	dir, parent, err := t.follow(path.Dir(name), links)
	name = path.Join(dir, path.Base(name))
	found := t.entries[name]
	var target string
	switch {
	case err != nil:
		return name, nil, err
	case found == nil && parent != nil:
		return name, nil, fs.ErrNotExist
	case found == nil:
		target = host.LinkTarget(name)
	case found.mode == submoduleMode:
		return name, nil, files.ErrUnknowable
	case found.mode == linkMode:
		target, err = t.blobs.read(found.object)
	}
	if target == "" {
		return name, found, err
	}
	*links++
	if *links > maxLinks {
		return name, nil, errLinkLoop
	}
	if !path.IsAbs(target) && !strings.Contains(target, ":/") {
		target = path.Join(dir, target)
	}
	name, found, err = t.follow(path.Clean(target), links)
	if errors.Is(err, fs.ErrNotExist) {
		err = files.ErrBrokenLink
	}
	return name, found, err
}

// Read implements [files.System].
func (t *Tree) Read(name string) (string, error) {
	switch resolved, found, err := t.find(name); {
	case err != nil:
		return "", err
	case found == nil:
		return t.disk.Read(resolved)
	case found.mode == directoryMode:
		return "", files.ErrDirectory
	default:
		return t.blobs.read(found.object)
	}
}

// Mode implements [files.System]. Git does not record who may read a file.
func (t *Tree) Mode(name string) (fs.FileMode, error) {
	switch resolved, found, err := t.find(name); {
	case err != nil:
		return 0, err
	case found == nil:
		return t.disk.Mode(resolved)
	case found.mode == directoryMode:
		return fs.ModeDir | 0o700, nil
	}
	return 0o600, nil
}

// List implements [files.System].
func (t *Tree) List(dir string) ([]string, error) {
	resolved, found, err := t.find(dir)
	switch {
	case err != nil:
		return nil, err
	case found == nil:
		return t.disk.List(resolved)
	case found.mode != directoryMode:
		return nil, errors.New("is not a directory")
	}
	var names, likelyRead []string
	for _, name := range slices.Sorted(slices.Values(found.names)) {
		held := t.entries[path.Join(resolved, name)]
		if held.mode == directoryMode || held.mode == submoduleMode {
			continue
		}
		names = append(names, name)
		if workspace.IsCandidate(name) {
			likelyRead = append(likelyRead, held.object)
		}
	}
	t.blobs.fetch(likelyRead)
	return names, nil
}

// Same implements [files.System].
func (t *Tree) Same(a, b string) bool {
	first, _, _ := t.find(a)
	second, _, _ := t.find(b)
	return first == second
}

// FilesBelow lists the files at any depth below a directory of the repository, relative to it.
func (t *Tree) FilesBelow(dir string) []string {
	resolved, _, _ := t.find(dir)
	var names []string
	for name, found := range t.entries {
		relative, isBelow := strings.CutPrefix(name, strings.TrimSuffix(resolved, "/")+"/")
		if isBelow && found.mode != directoryMode && found.mode != submoduleMode {
			names = append(names, relative)
		}
	}
	slices.Sort(names)
	return names
}
