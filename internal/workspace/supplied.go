package workspace

import (
	"errors"
	"io/fs"
	"maps"
	"path"
	"slices"

	"github.com/pin-lsp/pin-lsp/pincore/files"
)

// Folder describes what a directory holds, at any depth. Its paths are absolute.
type Folder struct {
	Path string
	// Files has nil for a file whose text is not known.
	Files       map[string]*string
	Directories []string
	// Absent has paths at which nothing is. A complete folder needs none.
	Absent []string
	// IsComplete says that all files are listed. Otherwise, only all that a search would look at are.
	IsComplete bool
}

// Supplied is a disk that is known only from the folders that a client describes. It has no links.
type Supplied struct {
	NoDirectories
	// complete has a key for each folder.
	complete map[string]bool
	// entries has nil for a path that is known to be absent.
	entries map[string]*suppliedEntry
}

// suppliedEntry is a file, or else a directory, which has children.
type suppliedEntry struct {
	text     *string
	children map[string]*suppliedEntry
}

func (e *suppliedEntry) isDir() bool { return e.children != nil }

// NewSupplied returns a disk of which nothing is known yet.
func NewSupplied() *Supplied {
	return &Supplied{complete: map[string]bool{}, entries: map[string]*suppliedEntry{}}
}

// Put takes a folder in place of all that was known below its path.
func (s *Supplied) Put(folder Folder) {
	s.Forget(folder.Path)
	s.complete[folder.Path] = folder.IsComplete
	for _, name := range folder.Absent {
		s.entries[name] = nil
	}
	for name, text := range folder.Files {
		s.entryAt(name).text = text
	}
	s.directoryAt(folder.Path)
	for _, dir := range folder.Directories {
		s.directoryAt(dir)
	}
}

// Forget removes a folder with all that is below it.
func (s *Supplied) Forget(dir string) {
	delete(s.complete, dir)
	if parent := s.entries[files.Dir(dir)]; parent != nil {
		delete(parent.children, path.Base(dir))
	}
	maps.DeleteFunc(s.entries, func(name string, _ *suppliedEntry) bool {
		_, isBelow := RelativePath(dir, name)
		return isBelow
	})
}

// entryAt returns the entry at a path. It adds a missing one, with the directories above it.
func (s *Supplied) entryAt(name string) *suppliedEntry {
	if s.entries[name] == nil {
		entry := &suppliedEntry{}
		s.entries[name] = entry
		if dir := files.Dir(name); dir != name {
			s.directoryAt(dir).children[path.Base(name)] = entry
		}
	}
	return s.entries[name]
}

func (s *Supplied) directoryAt(name string) *suppliedEntry {
	entry := s.entryAt(name)
	if entry.children == nil {
		entry.children = map[string]*suppliedEntry{}
	}
	return entry
}

// covers reports whether a directory lies in a folder, and whether that folder is complete.
func (s *Supplied) covers(dir string) (isCovered, isComplete bool) {
	for folder, complete := range s.complete {
		if relative, isBelow := RelativePath(folder, dir); isBelow && Enters(relative) {
			isCovered, isComplete = true, isComplete || complete
		}
	}
	return isCovered, isComplete
}

func (s *Supplied) lookUp(name string) (*suppliedEntry, error) {
	entry, isKnown := s.entries[name]
	if entry != nil {
		return entry, nil
	}
	isCovered, isComplete := s.covers(files.Dir(name))
	if isKnown || isComplete || isCovered && IsCandidate(name) {
		return nil, fs.ErrNotExist
	}
	return nil, files.ErrUnknowable
}

// Read implements [files.System].
func (s *Supplied) Read(name string) (string, error) {
	entry, err := s.lookUp(name)
	switch {
	case err != nil:
		return "", err
	case entry.isDir():
		return "", files.ErrDirectory
	case entry.text == nil:
		return "", files.ErrUnknowable
	case len(*entry.text) > files.MaxSize:
		return "", files.ErrTooLarge
	}
	return *entry.text, nil
}

// Mode implements [files.System]. Everything counts as private to its owner.
func (s *Supplied) Mode(name string) (fs.FileMode, error) {
	entry, err := s.lookUp(name)
	if err != nil {
		return 0, err
	}
	if entry.isDir() {
		return fs.ModeDir | 0o700, nil
	}
	return 0o600, nil
}

var errNotDirectory = errors.New("not a directory")

// ReadDir implements [Directories].
func (s *Supplied) ReadDir(dir string) (fileNames, dirNames []string, err error) {
	entry, err := s.lookUp(dir)
	if err != nil {
		return nil, nil, err
	}
	if !entry.isDir() {
		return nil, nil, errNotDirectory
	}
	for _, name := range slices.Sorted(maps.Keys(entry.children)) {
		if entry.children[name].isDir() {
			dirNames = append(dirNames, name)
		} else {
			fileNames = append(fileNames, name)
		}
	}
	if isCovered, _ := s.covers(dir); !isCovered {
		err = files.ErrUnknowable
	}
	return fileNames, dirNames, err
}

// List implements [files.System].
func (s *Supplied) List(dir string) ([]string, error) {
	names, _, err := s.ReadDir(dir)
	return names, err
}

// Subdirectories implements [files.SubdirectoryLister].
func (s *Supplied) Subdirectories(dir string) ([]string, error) {
	_, names, err := s.ReadDir(dir)
	return names, err
}

// Same implements [files.System].
func (*Supplied) Same(a, b string) bool { return a == b }
