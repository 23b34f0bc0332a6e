package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/pin-lsp/pin-lsp/internal/host"
	"github.com/pin-lsp/pin-lsp/internal/report"
	ws "github.com/pin-lsp/pin-lsp/internal/workspace"
	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/files"
)

// This file finds the pairs of configs that the diff command compares. diff_base.go takes one side from git.

// side is a directory in its old or its new state. The paths of its files are relative to it.
type side struct {
	// dir is as the user spelt it.
	dir     string
	options pincore.Options
	// candidates are the files that may be configs, shallowest first.
	candidates []string
	// seen holds the paths of the files that are part of a pair.
	seen map[string]bool
}

func (r *diffRun) loadTwo(args []string) ([]report.Comparison, error) {
	if args[0] == stdinArgument && args[1] == stdinArgument {
		return nil, errors.New("only one of OLD and NEW can be standard input")
	}
	if isDirectory(args[0]) && isDirectory(args[1]) {
		before, after := &side{dir: args[0], options: r.options()}, &side{dir: args[1], options: r.options()}
		if err := errors.Join(before.search(), after.search()); err != nil {
			return nil, err
		}
		return pairUp(before, after, false)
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
		checks.Go(func() {
			configs[i] = in.check()
			configs[i].Entry.Redact("") // The comparison would search one config for secrets after the other.
		})
	}
	checks.Wait()
	return []report.Comparison{{Before: configs[0], After: configs[1]}}, nil
}

func (s *side) search() error {
	if !isDirectory(s.dir) {
		return nil
	}
	var failure error
	root := host.Slash(s.dir)
	for walk := ws.NewWalk(host.Directories{}, root, "."); !walk.Done(); {
		dir, names, err := walk.Next()
		if err != nil {
			failure = pathError(dir, err)
		}
		for _, name := range names {
			relative, _ := ws.RelativePath(root, name)
			s.candidates = append(s.candidates, relative)
		}
	}
	return failure
}

// check returns no config if the file is absent. An absent drop-in counts as empty, since the
// rest of its config may be there.
func (s *side) check(relative string, isDropIn bool) (report.Checked, error) {
	name := filepath.Join(s.dir, relative)
	in := input{name: name, path: host.Slash(name), options: s.options}
	text, err := s.options.Files.Read(in.path)
	switch {
	case err == nil:
	case !files.IsAbsent(err):
		return report.Checked{}, pathError(name, err)
	case !isDropIn:
		return report.Checked{}, nil
	}
	in.text = text
	return in.check(), nil
}

// find returns the config that a candidate is part of, unless that is paired already or another tool's.
func (s *side) find(relative string, isNamed bool) (report.Checked, error) {
	if s.seen[host.Slash(filepath.Join(s.dir, relative))] {
		return report.Checked{}, nil
	}
	hasUsualName := pincore.HasMainName(filepath.ToSlash(relative))
	found, err := s.check(relative, false)
	switch {
	case isNamed, err != nil && hasUsualName:
		return found, err
	case found.Config == nil, found.Entry.Kind != pincore.ConfigFile, !ws.IsConfig(found.Entry):
		return report.Checked{}, nil
	}
	return found, nil
}

func (s *side) markSeen(c report.Checked) {
	if c.Config != nil {
		for _, file := range c.Files {
			s.seen[file.Path] = true
		}
	}
}

// pairUp matches the configs of two sides by the paths of their main files.
func pairUp(before, after *side, isNamed bool) ([]report.Comparison, error) {
	before.seen, after.seen = map[string]bool{}, map[string]bool{}
	var comparisons []report.Comparison
	for _, sides := range [][2]*side{{after, before}, {before, after}} {
		own, other := sides[0], sides[1]
		for _, candidate := range own.candidates {
			found, err := own.find(candidate, isNamed)
			if err != nil {
				return nil, err
			}
			if found.Config == nil {
				continue
			}
			main := found.Files[0]
			relative, _ := filepath.Rel(host.Native(host.Slash(own.dir)), host.Native(main.Path))
			counterpart, err := other.check(relative, main.Scope == pincore.DropIn)
			if err != nil {
				return nil, err
			}
			own.markSeen(found)
			other.markSeen(counterpart)
			if own == after {
				comparisons = append(comparisons, report.Comparison{Before: counterpart, After: found})
			} else {
				comparisons = addOld(comparisons, found, counterpart)
			}
		}
	}
	switch {
	case comparisons == nil && isNamed:
		return nil, pathError(filepath.Join(after.dir, after.candidates[0]), os.ErrNotExist)
	case comparisons == nil:
		return nil, fmt.Errorf("found no harness config, old or new, in %s or below it", after.dir)
	}
	return comparisons, nil
}

// addOld adds an old config that no new one led to. It takes a new config for its successor if they share
// a harness, so that moving a config does not hide what became weaker.
func addOld(comparisons []report.Comparison, old, counterpart report.Checked) []report.Comparison {
	names := map[string]bool{}
	for _, harness := range old.Harnesses() {
		names[harness.Name] = true
	}
	isShared := func(harness pincore.Harness) bool { return names[harness.Name] }
	for i, c := range comparisons {
		if c.Before.Config == nil && slices.ContainsFunc(c.After.Harnesses(), isShared) {
			comparisons[i].Before = old
			return comparisons
		}
	}
	return append(comparisons, report.Comparison{Before: old, After: counterpart})
}
