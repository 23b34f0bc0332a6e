package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/pin-lsp/pin-lsp/internal/host"
	ws "github.com/pin-lsp/pin-lsp/internal/workspace"
	"github.com/pin-lsp/pin-lsp/pincore"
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
	const wayOut = `name a file, or give "." to search this directory and those below it`
	global := host.Native(options.Env.GlobalPath())
	if global == "" {
		return nil, errors.New(noProject + ", and there is no home directory; " + wayOut)
	}
	if _, err := os.Lstat(global); errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s, nor at %s; %s", noProject, global, wayOut)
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

// discover finds one entry for each config below a directory, and the harness.toml files of other tools.
func discover(dir string, options pincore.Options, fail func(error)) (entries []entry, foreign []string) {
	read := func(path string) (string, error) { return host.ReadFile(host.Native(path)) }
	return findEntries(ws.Search{Directories: host.Directories{}, Options: options, Read: read}, dir, fail)
}

// findEntries runs a search, and spells its paths as the user spelt dir.
func findEntries(search ws.Search, dir string, fail func(error)) (entries []entry, foreign []string) {
	root := host.Slash(dir)
	nameOf := func(path string) string {
		relative, _ := ws.RelativePath(root, path)
		return filepath.Join(dir, host.Native(relative))
	}
	search.Fail = func(path string, err error) { fail(pathError(nameOf(path), err)) }
	configs, others := search.Find(root)
	for _, config := range configs {
		entries = append(entries, entry{nameOf(config.Path), config.Scope, config.Kind, config.Checked})
	}
	for _, path := range others {
		foreign = append(foreign, nameOf(path))
	}
	return entries, foreign
}
