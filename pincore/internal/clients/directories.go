package clients

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/files"
	"github.com/pin-lsp/pin-lsp/pincore/internal/load"
)

// This file finds the files that a client reads from its working directory.

const (
	// maxListed bounds the files and directories below one directory of agents, and maxBytes the text of those files.
	maxListed = 2000
	maxBytes  = 16 << 20
	maxLevels = 8
)

// unseenDirectory is the one fact of a working directory whose files are out of sight.
var unseenDirectory = []fact{{name: "workdir", subject: "what the client finds in its working directory", effect: notRead}}

// directoryFacts returns what a client finds in a working directory, and above it.
func (in *inspector) directoryFacts(known *client, dir, projectRoot string) []fact {
	if dir == "" {
		return unseenDirectory
	}
	if err := in.lookAmongSiblings(dir); errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return unseenDirectory
	}
	var found []fact
	isUnseen := false
	for level := range in.levelsBelowRoot(dir, projectRoot) + 1 {
		up := strings.Repeat("../", level)
		for _, source := range known.sources {
			if level > 0 && !source.searchesUp {
				continue
			}
			full := files.Join(dir, up+source.name)
			facts := in.surveyOnce(known, full, up+source.name, func(s *survey) { s.source(full, source) })
			if len(facts) == 1 && facts[0].effect == notRead {
				isUnseen = true
			} else {
				found = append(found, facts...)
			}
		}
	}
	if isUnseen {
		found = append(found, unseenDirectory...)
	}
	return found
}

// siblings is what is known of the directories inside one parent.
type siblings struct {
	absent int
	// names is nil until the parent has been listed.
	names []string
}

// lookAmongSiblings lists a parent once a few of its directories were absent. Looking for each makes a keystroke
// among 1,000 harnesses with workdirs 30% slower.
func (in *inspector) lookAmongSiblings(dir string) error {
	const worthListing = 3
	parent, name := path.Split(dir)
	known := in.siblings[parent]
	if _, isListed := slices.BinarySearch(known.names, name); known.names != nil && !isListed {
		return fs.ErrNotExist
	}
	err := in.config.Look(dir)
	if errors.Is(err, fs.ErrNotExist) {
		if known.absent++; known.absent == worthListing {
			if names, err := in.config.ListAll(files.Clean(parent)); err == nil {
				known.names = append([]string{}, names...)
			}
		}
		in.siblings[parent] = known
	}
	return err
}

// levelsBelowRoot counts the directories from dir up to the root of its repository or project. With no root it is 0.
func (in *inspector) levelsBelowRoot(dir, projectRoot string) int {
	for levels := 0; ; levels++ {
		if dir == projectRoot || in.config.Look(files.Join(dir, ".git")) == nil {
			return levels
		}
		if dir == in.config.Home || dir == files.Dir(dir) {
			return 0
		}
		dir = files.Dir(dir)
	}
}

func (s *survey) source(full string, source source) {
	// Most sources share one hidden directory, so one look finds them all absent.
	if err := s.config.Look(files.Dir(full)); err != nil {
		s.noteFailure(err)
		return
	}
	if !strings.HasSuffix(source.name, "/") {
		s.read(full, source.keys)
		return
	}
	top := strings.TrimSuffix(s.file, "/")
	if source.keys != nil {
		s.inside(top, func() { s.markdownBelow(full, source.keys, &budget{maxListed, maxBytes}, 0) })
		return
	}
	names, err := s.config.ListAll(full)
	s.noteFailure(err)
	for _, name := range names {
		if !strings.HasPrefix(name, ".") {
			s.add(fact{name: top + "/" + name, subject: top + "/" + name, effect: loadsCode})
		}
	}
}

// read surveys one file, and returns its size.
func (s *survey) read(full string, keys *names) int {
	text, err := s.config.Read(full)
	if s.noteFailure(err); err == nil {
		s.text(full, text, keys)
	}
	return len(text)
}

func (s *survey) noteFailure(err error) {
	switch {
	case err == nil, errors.Is(err, fs.ErrNotExist):
	case errors.Is(err, files.ErrUnknowable):
		s.add(fact{name: s.file, subject: s.file, effect: notRead})
	default:
		s.refuse(load.Cause(err))
	}
}

type budget struct{ entries, bytes int }

// markdownBelow surveys the files of agents, commands or skills in a directory and below it.
func (s *survey) markdownBelow(dir string, keys *names, left *budget, level int) {
	names, err := s.config.ListAll(dir)
	s.noteFailure(err)
	if slices.Contains(names, "SKILL.md") {
		names = []string{"SKILL.md"} // The other files are the skill's own material.
	}
	for _, name := range names {
		if left.entries--; left.entries < 0 || left.bytes < 0 || level == maxLevels {
			s.refuse(fmt.Sprintf("is past the limit of %d files, 16 MiB or %d levels", maxListed, maxLevels))
			return
		}
		s.inside(s.file+"/"+name, func() {
			if path.Ext(name) == ".md" {
				left.bytes -= s.read(files.Join(dir, name), keys)
			} else {
				s.markdownBelow(files.Join(dir, name), keys, left, level+1)
			}
		})
	}
}
