package main

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/pin-lsp/pin-lsp/internal/gittree"
	"github.com/pin-lsp/pin-lsp/internal/host"
	"github.com/pin-lsp/pin-lsp/internal/report"
	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/files"
)

func (r *diffRun) loadWithBase(args []string) ([]report.Comparison, error) {
	name := r.pathForBase(args)
	if name == stdinArgument {
		return nil, errors.New("--base compares files of a repository, so it cannot read standard input")
	}
	tree, err := gittree.Open(nearestDirectory(host.Native(host.RealPath(name))), r.base)
	if err != nil {
		return nil, pathError(name, err)
	}
	defer tree.Close()
	before, after := newSide(name, r.options(), tree), newSide(name, r.options(), host.Directories{})
	disk := after.options.Files
	before.options.Files, after.options.Files = withEmptyDirectories{tree, disk}, withEmptyDirectories{disk, tree}
	before.options.Files = withEmptyIfAbsent(before.options.Files, before.options.Settings)

	if mode, _ := before.options.Files.Mode(host.Slash(name)); mode.IsDir() {
		err = searchBoth(before, after)
	} else {
		err = checkBoth(name, before, after)
	}
	if err != nil {
		return nil, err
	}
	pairs, err := pairByPath(before, after)
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(pairs, lacksASide) {
		pairs = joinRenamed(pairs, pairsElsewhere(rootName(tree), before, after))
	}
	return pairs, refuseUnversioned(tree, pairs)
}

// rootName spells the repository's root from the working directory, where that is possible.
func rootName(tree *gittree.Tree) string {
	root := host.Native(tree.Root())
	relative, err := filepath.Rel(host.Native(host.RealPath(".")), root)
	if err != nil || host.RealPath(relative) != tree.Root() {
		return root
	}
	return relative
}

// checkBoth takes the config of a named file on each side that has the file.
func checkBoth(name string, before, after *side) error {
	for _, s := range []*side{before, after} {
		checked, err := s.check(name, false)
		if err != nil {
			return err
		}
		if checked.Config != nil {
			s.configs = append(s.configs, checked)
		}
	}
	if len(before.configs)+len(after.configs) == 0 {
		return pathError(name, fs.ErrNotExist)
	}
	return nil
}

// pairsElsewhere finds the other configs of the repository that are new or gone.
func pairsElsewhere(root string, before, after *side) (pairs []report.Comparison) {
	for _, c := range before.configsMissingIn(after, root) {
		pairs = append(pairs, report.Comparison{Before: c})
	}
	for _, c := range after.configsMissingIn(before, root) {
		pairs = append(pairs, report.Comparison{After: c})
	}
	return pairs
}

func (s *side) configsMissingIn(other *side, root string) []report.Checked {
	isInOther := func(path string) bool {
		_, err := other.options.Files.Mode(path)
		return !files.IsAbsent(err)
	}
	// What cannot be read elsewhere is no fault of the config that was named.
	configs, _ := s.search(root, func(path string) (string, error) {
		if isInOther(path) {
			return "", fs.ErrNotExist
		}
		return s.options.Files.Read(path)
	})
	return slices.DeleteFunc(configs, func(c report.Checked) bool { return isInOther(c.Files[0].Path) || !s.pair(c) })
}

// pathForBase falls back on the working directory, where the config may be gone or lie deeper.
func (r *diffRun) pathForBase(args []string) string {
	if len(args) > 0 {
		return args[0]
	}
	options := r.options()
	nearest, err := r.arguments(nil, options)
	if err != nil || nearest[0] == host.Native(options.Env.GlobalPath()) {
		return "."
	}
	return nearest[0]
}

// withEmptyIfAbsent makes a settings file that is new count as one that had no policy.
func withEmptyIfAbsent(system files.System, settings string) files.System {
	if settings == "" {
		return system
	}
	if _, err := system.Read(settings); !files.IsAbsent(err) {
		return system
	}
	return files.Overlay{Texts: map[string]string{settings: ""}, Base: system}
}

func nearestDirectory(name string) string {
	for !isDirectory(name) && filepath.Dir(name) != name {
		name = filepath.Dir(name)
	}
	return name
}

// refuseUnversioned fails if the old state of a config has a file that git cannot know.
func refuseUnversioned(tree *gittree.Tree, comparisons []report.Comparison) error {
	for _, c := range comparisons {
		if c.Before.Config == nil {
			continue
		}
		for _, file := range c.Before.Files {
			if file.Kind == pincore.ConfigFile && !tree.Holds(file.Path) {
				const reason = "cannot compare: it is part of the config, but lies outside the repository"
				return pathError(c.Before.Name(file.Path), errors.New(reason))
			}
		}
	}
	return nil
}

// withEmptyDirectories adds, as empty, the directories that only the other side has. Git stores no
// empty directory, so a harness_d comes with its first drop-in and goes with its last.
type withEmptyDirectories struct {
	files.System
	other files.System
}

func (w withEmptyDirectories) isOnlyInOther(dir string, err error) bool {
	if !errors.Is(err, fs.ErrNotExist) {
		return false
	}
	mode, err := w.other.Mode(dir)
	return err == nil && mode.IsDir()
}

func (w withEmptyDirectories) Mode(name string) (fs.FileMode, error) {
	mode, err := w.System.Mode(name)
	if w.isOnlyInOther(name, err) {
		return fs.ModeDir, nil
	}
	return mode, err
}

func (w withEmptyDirectories) List(dir string) ([]string, error) {
	names, err := w.System.List(dir)
	if w.isOnlyInOther(dir, err) {
		return nil, nil
	}
	return names, err
}

func (w withEmptyDirectories) Subdirectories(dir string) ([]string, error) {
	return files.Subdirectories(w.System, dir)
}
