package chezmoi

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/pin-lsp/pin-lsp/pincore/files"
)

// Source finds the files and directories of a source by the names that they are installed under.
type Source struct {
	system files.System
	lock   sync.Mutex
	// listings holds the files of each directory by their targets' names, and directories what findDirectory gave.
	listings    map[string]map[string][]string
	directories map[string]string
}

// NewSource looks at each directory of the system only once.
func NewSource(system files.System) *Source {
	return &Source{system: system, listings: map[string]map[string][]string{}, directories: map[string]string{}}
}

// Find follows a relative path of targets down from dir. The result is "" for a file that is installed with another
// text than its own, and a path with no file for one that chezmoi removes.
func (s *Source) Find(dir, target string) (name string, found bool) {
	name, isFile := s.FindFile(dir, target)
	if !isFile {
		return name, name != ""
	}
	switch target := TargetOf(name); target.Kind {
	case Copied:
		return name, true
	case Removed:
		return files.Join(files.Dir(name), target.Name), true
	}
	return "", true
}

// FindFile is [Source.Find], but gives a file's own path, whatever its kind is. Otherwise it gives a directory, or "".
func (s *Source) FindFile(dir, target string) (name string, isFile bool) {
	s.lock.Lock()
	defer s.lock.Unlock()
	parts := strings.Split(path.Clean(target), "/")
	for i, part := range parts {
		if names := s.listing(dir)[part]; names != nil && i == len(parts)-1 {
			return files.Join(dir, names[0]), true
		}
		dir = s.findDirectory(dir, part)
		if dir == "" {
			return "", false
		}
	}
	return dir, false
}

// Rival returns the name of another file with the same target as the one at a path, or "". chezmoi refuses those.
func (s *Source) Rival(name string) string {
	if !isPlaced(name) {
		return ""
	}
	s.lock.Lock()
	defer s.lock.Unlock()
	for _, other := range s.listing(files.Dir(name))[TargetOf(name).Name] {
		if other != path.Base(name) {
			return other
		}
	}
	return ""
}

func (s *Source) listing(dir string) map[string][]string {
	byTarget, listed := s.listings[dir]
	if !listed {
		byTarget = map[string][]string{}
		names, _ := s.system.List(dir)
		for _, name := range names {
			if target := TargetOf(files.Join(dir, name)); target.Kind != NotInstalled {
				byTarget[target.Name] = append(byTarget[target.Name], name)
			}
		}
		s.listings[dir] = byTarget
	}
	return byTarget
}

// findDirectory tries each spelling of a name, since a listing holds no directories.
func (s *Source) findDirectory(dir, name string) string {
	asInstalled := files.Join(dir, name)
	if found, tried := s.directories[asInstalled]; tried {
		return found
	}
	spellings := []string{name, literalPrefix + name}
	if rest, isHidden := strings.CutPrefix(name, "."); isHidden && rest != "" && rest != "." {
		spellings[0] = "dot_" + rest
	}
	for _, prefix := range slices.Backward(directoryPrefixes) {
		for _, spelling := range spellings {
			spellings = append(spellings, prefix+spelling)
		}
	}
	found := ""
	for _, spelling := range spellings {
		if mode, err := s.system.Mode(files.Join(dir, spelling)); err == nil && mode.IsDir() {
			found = files.Join(dir, spelling)
			break
		}
	}
	s.directories[asInstalled] = found
	return found
}
