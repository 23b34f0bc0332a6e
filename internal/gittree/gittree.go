// Package gittree shows the files of a git revision at the paths that they have in the work tree.
// It reads all files through one git process, and touches neither the work tree nor the index.
package gittree

import (
	"errors"
	"fmt"
	"io/fs"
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
	*repository
	entries map[string]*entry
	disk    files.System
	blobs   *blobReader
}

// Open reads a revision of the repository that holds the directory dir.
func Open(dir, revision string) (*Tree, error) {
	r, err := findRepository(dir)
	if err != nil {
		return nil, fmt.Errorf("cannot read revision %q: %w", revision, err)
	}
	id, err := r.treeOf(revision)
	if err != nil {
		return nil, err
	}
	listing, err := r.output("ls-tree", "-r", "-t", "-z", "--full-tree", id)
	if err != nil {
		return nil, fmt.Errorf("cannot read revision %q: %w", revision, err)
	}
	t := &Tree{repository: r, disk: host.NewFiles()}
	t.index(listing)
	t.blobs, err = newBlobReader(r)
	return t, err
}

// Root is the real path of the work tree.
func (t *Tree) Root() string { return t.root }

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
	_, isInside := workspace.RelativePath(t.root, t.RealPath(name))
	return isInside
}

// find follows the links in a path: the revision's inside the repository, and the disk's outside it.
// The entry is nil for a path that is to be read from the disk.
func (t *Tree) find(name string) (resolved string, found *entry, err error) {
	links := 0
	resolved, found, err = t.follow(name, &links)
	if files.IsAbsent(err) && t.isLocalOnly(name) {
		return name, nil, nil
	}
	return resolved, found, err
}

// isLocalOnly recognises a file that git ignores, such as an env file with keys. It is part of no change,
// so it counts as the same on both sides. A config that git ignores still counts as new.
func (t *Tree) isLocalOnly(name string) bool {
	if workspace.IsCandidate(name) {
		return false
	}
	mode, err := t.disk.Mode(name)
	return err == nil && mode.IsRegular() && t.isIgnored(name)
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

// ReadDir implements [workspace.Directories].
func (t *Tree) ReadDir(dir string) (fileNames, dirNames []string, err error) {
	resolved, found, err := t.find(dir)
	switch {
	case err != nil:
		return nil, nil, err
	case found == nil:
		return host.Directories{}.ReadDir(resolved)
	case found.mode != directoryMode:
		return nil, nil, errors.New("is not a directory")
	}
	var likelyRead []string
	for _, name := range slices.Sorted(slices.Values(found.names)) {
		switch held := t.entries[path.Join(resolved, name)]; {
		case held.mode == directoryMode:
			dirNames = append(dirNames, name)
		case held.mode == submoduleMode:
		case workspace.IsCandidate(name):
			fileNames, likelyRead = append(fileNames, name), append(likelyRead, held.object)
		default:
			fileNames = append(fileNames, name)
		}
	}
	t.blobs.fetch(likelyRead)
	return fileNames, dirNames, nil
}

// List implements [files.System].
func (t *Tree) List(dir string) ([]string, error) {
	names, _, err := t.ReadDir(dir)
	return names, err
}

// Subdirectories implements [files.SubdirectoryLister]. Any file may be a link to a directory.
func (t *Tree) Subdirectories(dir string) ([]string, error) {
	fileNames, dirNames, err := t.ReadDir(dir)
	isPlain := func(name string) bool { return !t.IsLink(path.Join(dir, name)) }
	return append(dirNames, slices.DeleteFunc(fileNames, isPlain)...), err
}

// Same implements [files.System].
func (t *Tree) Same(a, b string) bool { return t.RealPath(a) == t.RealPath(b) }

// IsLink implements [workspace.Directories].
func (t *Tree) IsLink(name string) bool {
	return t.RealPath(name) != path.Join(t.RealPath(path.Dir(name)), path.Base(name))
}

// RealPath implements [workspace.Directories].
func (t *Tree) RealPath(name string) string {
	links := 0
	resolved, _, _ := t.follow(name, &links)
	return resolved
}
