package chezmoi

import (
	"path"
	"strings"
	"sync"

	"github.com/pin-lsp/pin-lsp/pincore/files"
)

// Source finds the files and directories of a source by the names that they are installed under.
type Source struct {
	system files.System
	lock   sync.Mutex
	// listings holds the files of each directory by their targets' names, and directories what findDirectory gave.
	listings    map[string]map[string]string
	directories map[string]string
}

// NewSource looks at each directory of the system only once.
func NewSource(system files.System) *Source {
	return &Source{system: system, listings: map[string]map[string]string{}, directories: map[string]string{}}
}

// Find follows a relative path of targets down from dir. The result is "" for a file that is there, but is
// installed with another text or mode.
func (s *Source) Find(dir, target string) (name string, found bool) {
	s.lock.Lock()
	defer s.lock.Unlock()
	parts := strings.Split(path.Clean(target), "/")
	for i, part := range parts {
		if file, isFile := s.listing(dir)[part]; isFile && i == len(parts)-1 {
			if file != strings.Replace(part, ".", "dot_", 1) && file != part {
				return "", true
			}
			return files.Join(dir, file), true
		}
		dir = s.findDirectory(dir, part)
		if dir == "" {
			return "", false
		}
	}
	return dir, true
}

func (s *Source) listing(dir string) map[string]string {
	byTarget, listed := s.listings[dir]
	if !listed {
		byTarget = map[string]string{}
		names, _ := s.system.List(dir)
		for _, name := range names {
			target, _ := Indirect(name)
			byTarget[target], byTarget[name] = name, name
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
	spellings := []string{name}
	if rest, isHidden := strings.CutPrefix(name, "."); isHidden && rest != "" && rest != "." {
		spellings[0] = "dot_" + rest
	}
	for _, prefix := range []string{"readonly_", "private_", "exact_"} {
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
