package main

import (
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"slices"

	"github.com/pin-lsp/pin-lsp/internal/gittree"
	"github.com/pin-lsp/pin-lsp/internal/host"
	"github.com/pin-lsp/pin-lsp/internal/report"
	ws "github.com/pin-lsp/pin-lsp/internal/workspace"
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
	before, after := &side{dir: name, options: r.options()}, &side{dir: name, options: r.options()}
	disk := after.options.Files
	before.options.Files, after.options.Files = withEmptyDirectories{tree, disk}, withEmptyDirectories{disk, tree}
	before.options.Files = withEmptyIfAbsent(before.options.Files, before.options.Settings)

	mode, _ := before.options.Files.Mode(host.Slash(name))
	if mode.IsDir() {
		before.candidates = searchRevision(tree, name)
		err = after.search()
	} else {
		for _, s := range []*side{before, after} {
			s.dir, s.candidates = filepath.Dir(name), []string{filepath.Base(name)}
		}
	}
	if err != nil {
		return nil, err
	}
	comparisons, err := pairUp(before, after, !mode.IsDir())
	if err != nil {
		return nil, err
	}
	return comparisons, refuseUnversioned(tree, comparisons)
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

func searchRevision(tree *gittree.Tree, dir string) []string {
	names := slices.DeleteFunc(tree.FilesBelow(host.Slash(dir)), func(name string) bool {
		return !ws.IsCandidate(name) || !ws.Enters(path.Dir(name))
	})
	slices.SortStableFunc(names, func(a, b string) int { return len(path.Dir(a)) - len(path.Dir(b)) })
	return names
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
