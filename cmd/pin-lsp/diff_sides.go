package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"sync"

	"github.com/pin-lsp/pin-lsp/internal/host"
	"github.com/pin-lsp/pin-lsp/internal/report"
	"github.com/pin-lsp/pin-lsp/internal/report/inert"
	ws "github.com/pin-lsp/pin-lsp/internal/workspace"
	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/files"
)

// This file finds the pairs of configs that the diff command compares. diff_base.go takes one side from git.

// side is a directory in its old or its new state.
type side struct {
	// dir is as the user spelt it.
	dir         string
	options     pincore.Options
	directories ws.Directories
	// configs are those to compare.
	configs []report.Checked
	// paired holds the locations of the first files of the configs that are in a pair.
	paired map[string]bool
	links  *ws.Links
}

func newSide(dir string, options pincore.Options, directories ws.Directories) *side {
	return &side{
		dir: dir, options: options, directories: directories, paired: map[string]bool{}, links: ws.NewLinks(directories),
	}
}

func (r *diffRun) loadTwo(args []string) ([]report.Comparison, error) {
	if args[0] == stdinArgument && args[1] == stdinArgument {
		return nil, errors.New("only one of OLD and NEW can be standard input")
	}
	if isDirectory(args[0]) && isDirectory(args[1]) {
		before := newSide(args[0], r.options(), host.Directories{})
		after := newSide(args[1], r.options(), host.Directories{})
		if err := searchBoth(before, after); err != nil {
			return nil, err
		}
		pairs, err := pairByPath(before, after)
		return joinRenamed(pairs, nil), err
	}
	var (
		configs [2]report.Checked
		checks  sync.WaitGroup
	)
	for i, argument := range args {
		in, err := r.read(argument, r.options())
		if err != nil {
			return nil, err
		}
		checks.Go(func() { configs[i] = in.check() })
	}
	checks.Wait()
	return []report.Comparison{{Before: configs[0], After: configs[1]}}, nil
}

func searchBoth(before, after *side) error {
	for _, s := range []*side{before, after} {
		var err error
		if s.configs, err = s.search(s.dir, s.options.Files.Read); err != nil {
			return err
		}
	}
	if len(before.configs)+len(after.configs) == 0 {
		return fmt.Errorf("found no harness config, old or new, in %s or below it", inert.Text(after.dir))
	}
	return nil
}

// search finds the configs below a directory, which need not exist.
func (s *side) search(dir string, read func(path string) (string, error)) (configs []report.Checked, failure error) {
	fail := func(err error) {
		if !files.IsAbsent(err) {
			failure = err
		}
	}
	visit := func(in input) {
		if in.checked.Entry.Kind == pincore.ConfigFile {
			configs = append(configs, in.check())
		}
	}
	visitor{visit: visit, fail: fail}.search(ws.Search{Directories: s.directories, Options: s.options, Read: read}, dir)
	return configs, failure
}

// check returns no config if the file is absent. An absent drop-in counts as empty, if the rest of its config is there.
func (s *side) check(name string, isDropIn bool) (report.Checked, error) {
	text, err := s.options.Files.Read(host.Slash(name))
	in := input{name: name, path: host.Slash(name), text: text, options: s.options}
	switch {
	case err == nil:
		return in.check(), nil
	case !files.IsAbsent(err):
		return report.Checked{}, pathError(name, err)
	case isDropIn:
		if checked := in.check(); len(checked.ConfigFiles()) > 1 {
			return checked, nil
		}
	}
	return report.Checked{}, nil
}

// pair notes that a config is in a pair. It returns false if it was in one already.
func (s *side) pair(c report.Checked) bool {
	if c.Config == nil || s.paired[s.links.Location(c.Files[0].Path)] {
		return false
	}
	s.paired[s.links.Location(c.Files[0].Path)] = true
	return true
}

// counterpart returns the config that has the place of one of the other side's, if there is one.
func (s *side) counterpart(c report.Checked, other *side, known map[string]report.Checked) (report.Checked, error) {
	first := c.Files[0]
	relative, err := filepath.Rel(host.Native(host.Slash(other.dir)), host.Native(first.Path))
	if err != nil {
		return report.Checked{}, err
	}
	name := filepath.Join(s.dir, relative)
	if found, isKnown := known[host.Slash(name)]; isKnown {
		return found, nil
	}
	return s.check(name, first.Scope == pincore.DropIn)
}

// pairByPath matches the configs of two sides by the paths of their main files.
func pairByPath(before, after *side) (pairs []report.Comparison, _ error) {
	for _, sides := range [][2]*side{{after, before}, {before, after}} {
		own, other := sides[0], sides[1]
		known := map[string]report.Checked{}
		for _, c := range other.configs {
			known[c.Files[0].Path] = c
		}
		for _, c := range own.configs {
			if !own.pair(c) {
				continue
			}
			counterpart, err := other.counterpart(c, own, known)
			if err != nil {
				return nil, err
			}
			other.pair(counterpart)
			if own == after {
				pairs = append(pairs, report.Comparison{Before: counterpart, After: c})
			} else {
				pairs = append(pairs, report.Comparison{Before: c, After: counterpart})
			}
		}
	}
	return pairs, nil
}
