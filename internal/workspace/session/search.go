package session

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"

	"github.com/pin-lsp/pin-lsp/internal/workspace"
	"github.com/pin-lsp/pin-lsp/pincore/files"
)

// A search stops at these limits, since a folder may be a whole home directory.
const (
	maxDirectories = 20_000
	maxFoundFiles  = 20_000
)

// search is the state of the search for configs in the open folders.
type search struct {
	folders []Folder
	// found holds the files that may be configs, by real path. A file's own name comes before those of links to it.
	found map[string][]FoundFile
	// walks and unchecked are the work that remains: directories to read, and then files to check.
	walks     []*walk
	unchecked []FoundFile
	// warned holds the messages that the user has had.
	warned map[string]bool
}

// FoundFile is a file in an open folder that may be a config.
type FoundFile struct {
	Path string
	// Near is as in [Analysis].
	Near               string
	realPath, location string
}

type walk struct {
	*workspace.Walk
	folder  Folder
	visited int
}

// Found returns the name under which the search found the file at a real path.
func (s *Session) Found(realPath string) (FoundFile, bool) {
	if names := s.found[realPath]; len(names) > 0 {
		return names[0], true
	}
	return FoundFile{}, false
}

// IsSearching reports whether some configs may still be unchecked.
func (s *Session) IsSearching() bool { return len(s.walks) > 0 || len(s.unchecked) > 0 }

// searchAgain brings the found files in line with changes on the disk.
func (s *Session) searchAgain(changed []string) {
	searched := changes{paths: map[string]bool{}}
	for _, name := range changed {
		for _, f := range s.folders {
			relative, isInside := f.Relative(name)
			if _, isAbove := workspace.RelativePath(name, f.Path); isAbove {
				relative, isInside = ".", true
			}
			start := files.Join(f.Path, relative)
			if isInside && workspace.Enters(path.Dir(relative)) && !searched.include(start) {
				searched.paths[start] = true
				s.searchAt(f, relative)
			}
		}
	}
	if len(searched.paths) == 0 {
		return
	}
	links := workspace.NewLinks(s.disk)
	isGone := func(file FoundFile) bool {
		return searched.include(file.Path) && (!s.Exists(file.Path) || links.RealPath(file.Path) != file.realPath)
	}
	for realPath, names := range s.found {
		storeList(s.found, realPath, slices.DeleteFunc(names, isGone))
	}
}

// searchAt finds the file, or starts a walk of the directory, at a path in a folder.
func (s *Session) searchAt(f Folder, relative string) {
	name := files.Join(f.Path, relative)
	mode, err := s.disk.Mode(name)
	switch {
	case err != nil:
	case !mode.IsDir() && workspace.IsCandidate(name):
		s.addFoundFile(f, name, workspace.NewLinks(s.disk))
	case mode.IsDir() && workspace.Enters(relative) && (relative == "." || !s.disk.IsLink(name)):
		s.startWalk(f, relative)
	}
}

func (s *Session) startWalk(f Folder, start string) {
	s.walks = append(s.walks, &walk{Walk: workspace.NewWalk(s.disk, f.Path, start), folder: f})
}

func (s *Session) addFoundFile(f Folder, name string, links *workspace.Links) {
	file := FoundFile{name, f.URI + "/file", links.RealPath(name), links.Location(name)}
	s.unchecked = append(s.unchecked, file)
	names := s.found[file.realPath]
	switch {
	case slices.Contains(names, file):
		return
	case file.location == file.realPath:
		s.found[file.realPath] = slices.Insert(names, 0, file)
	default:
		s.found[file.realPath] = append(names, file)
	}
	// Its findings may have gone out under another name.
	if len(s.Members(file.realPath)) > 0 {
		s.changedLater = append(s.changedLater, file.realPath)
	}
}

// walkStep reads one directory. The walk is put back only if it goes on, so that a panic in it ends it.
func (s *Session) walkStep() {
	w := s.walks[0]
	s.walks = s.walks[1:]
	w.visited++
	dir, candidates, err := w.Next()
	switch {
	case errors.Is(err, workspace.ErrTooDeep):
		s.warnOfLimit(w.folder, workspace.MaxDepth, "directories deep")
	case isUnreadable(err):
		// Folders often hold another user's directory, so this is not worth interrupting the user.
		s.host.Log(fmt.Sprintf("%s was not searched: %v", dir, err))
	}
	links := workspace.NewLinks(s.disk)
	for _, name := range candidates {
		s.addFoundFile(w.folder, name, links)
	}
	switch {
	case w.Done():
	case w.visited >= maxDirectories:
		s.warnOfLimit(w.folder, maxDirectories, "directories")
	case len(s.found) >= maxFoundFiles:
		s.warnOfLimit(w.folder, maxFoundFiles, "TOML files")
	default:
		s.walks = append(s.walks, w)
	}
}

// checkStep checks one found file, unless it is gone or a config has it already.
func (s *Session) checkStep() {
	file := s.unchecked[0]
	s.unchecked = s.unchecked[1:]
	if !slices.Contains(s.found[file.realPath], file) || s.configs.Covers(file.realPath, file.location) {
		return
	}
	if a := s.check(file.Path, file.Near, nil); a != nil {
		s.add(a)
	}
}

func isUnreadable(err error) bool {
	return err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, files.ErrUnknowable)
}

func (s *Session) warnOfLimit(f Folder, limit int, unit string) {
	s.warnOnce(fmt.Sprintf("configs in %s may be unchecked: the search stopped at the limit of %d %s; "+
		"open them, or open a smaller folder", f.Path, limit, unit))
}

func (s *Session) warnOnce(message string) {
	if !s.warned[message] {
		s.warned[message] = true
		s.host.Warn(message)
	}
}
