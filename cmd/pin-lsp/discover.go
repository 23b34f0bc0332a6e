package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/pin-lsp/pin-lsp/internal/host"
	"github.com/pin-lsp/pin-lsp/internal/search"
	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/files"
)

// arguments returns the paths to work on: those given, else the nearest project file
// that is not another tool's, else the global file.
func (f *inputFlags) arguments(given []string, options pincore.Options) ([]string, error) {
	switch piped := slices.Contains(given, stdinArgument); {
	case f.stdinPath != "" && !piped && len(given) > 0:
		return nil, errors.New(`--stdin-path needs "-" among the paths`)
	case len(given) > 0:
		return given, nil
	case f.stdinPath != "":
		return []string{stdinArgument}, nil
	}
	options.Scope = "" // Telling the scope would claim any file.
	for _, name := range host.ProjectFiles(options.Env) {
		in, err := readFile(name, options)
		if err != nil {
			return nil, err
		}
		if in.check().Entry.Ownership != pincore.Foreign {
			return []string{name}, nil
		}
	}
	const noProject = "found no harness config in this directory or above it"
	global := host.Native(options.Env.GlobalPath())
	if global == "" {
		return nil, errors.New(noProject + ", and there is no home directory; name a file")
	}
	if _, err := os.Lstat(global); errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s, nor at %s; name a file", noProject, global)
	}
	return []string{global}, nil
}

// entry is a file through which a config is checked.
type entry struct {
	name  string
	scope pincore.Scope
	kind  pincore.Kind
	// checked is the result by which the search knew the file. It is nil if that would take too much memory.
	checked *pincore.Config
}

// discovery finds one entry for each config below a directory.
type discovery struct {
	options pincore.Options
	fail    func(error)

	entries []entry
	// keptBytes is the size of the files in the entries' results.
	keptBytes int
	// foreign lists the harness.toml files of other tools.
	foreign []string
	// owners maps a directory of drop-ins or a file, with links resolved, to the entry that reads it.
	owners map[string]string
}

func discover(dir string, options pincore.Options, fail func(error)) (entries []entry, foreign []string) {
	s := discovery{options: options, fail: fail, owners: map[string]string{}}
	for _, name := range candidates(dir, fail) {
		if !s.isDropIn(name) {
			s.consider(name)
		}
	}
	// A drop-in may have been met before the file that names its directory.
	for _, e := range s.entries {
		if !s.isDropIn(e.name) {
			entries = append(entries, e)
		}
	}
	return entries, slices.DeleteFunc(s.foreign, s.isDropIn)
}

func (s *discovery) isDropIn(name string) bool {
	if len(s.owners) == 0 {
		return false
	}
	dir := host.RealPath(filepath.Dir(name))
	owner := cmp.Or(s.owners[dir], s.owners[files.Join(dir, filepath.Base(name))])
	return owner != "" && owner != name
}

func (s *discovery) consider(name string) {
	usualName := search.HasUsualName(filepath.ToSlash(name))
	in, err := readFile(name, s.options)
	if err != nil {
		if usualName {
			s.fail(err)
		}
		return
	}
	in.options.Scope = "" // Telling the scope would claim any file.
	config := in.check()
	if isPassedOver(config.Entry, usualName) {
		if usualName && !config.Entry.Off {
			s.foreign = append(s.foreign, name)
		}
		return
	}
	if s.options.Scope != "" && config.Entry.Scope != pincore.DropIn {
		in.options = s.options
		config = in.check()
	}
	s.entries = append(s.entries, entry{name, in.options.Scope, config.Entry.Kind, s.keep(config.Config)})
	if dir := config.DropInDir(); dir != "" {
		s.owners[host.RealPath(host.Native(dir))] = name
		return
	}
	// With no main file to report a neighbour that was not read, that one gets an entry of its own.
	dir := host.RealPath(filepath.Dir(name))
	for _, file := range config.ConfigFiles() {
		s.owners[files.Join(dir, path.Base(file.Path))] = name
	}
}

// keep returns a result to hold on to, so that its config is not checked twice. Once the earlier ones are large,
// it returns nil.
func (s *discovery) keep(config *pincore.Config) *pincore.Config {
	const mostBytes, bytesPerFile = 2 << 20, 1 << 10
	if s.keptBytes > mostBytes {
		return nil
	}
	for _, file := range config.Files {
		s.keptBytes += len(file.Text) + bytesPerFile
	}
	return config
}

// isPassedOver reports whether a search leaves out a file. One that shows no sign of its owner goes by its name.
func isPassedOver(file *pincore.File, hasUsualName bool) bool {
	return file.Ownership == pincore.Foreign || file.Ownership == pincore.Undecided && !hasUsualName
}

// candidates lists the files below root that may be configs, shallowest first.
func candidates(root string, fail func(error)) []string {
	below := func(name string) string { return filepath.Join(root, host.Native(name)) }
	walk := search.NewWalk(".", func(dir string) ([]fs.DirEntry, error) { return os.ReadDir(below(dir)) })
	var found []string
	for !walk.Done() {
		dir, names, err := walk.Next()
		if err != nil {
			fail(pathError(below(dir), host.Cause(err)))
		}
		for _, name := range names {
			found = append(found, below(name))
		}
	}
	return found
}
