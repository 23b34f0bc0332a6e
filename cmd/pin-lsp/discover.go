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

var errNoConfigBelow = errors.New("found no harness config in this directory or below it")

func isDirectory(argument string) bool {
	info, err := os.Stat(argument)
	return err == nil && info.IsDir() && argument != stdinArgument
}

// visitor is told what an argument stands for.
type visitor struct {
	// visit is called with the file or standard input that the argument names. For a directory, it is called once for
	// each config below it.
	visit func(input)
	fail  func(error)
	// skip, if set, is called with each harness.toml in a directory that seems to be another tool's.
	skip func(name string)
	// takesSettingsAlone says that a directory with a settings file needs no config.
	takesSettingsAlone bool
}

// each passes on what an argument stands for.
func (f *inputFlags) each(argument string, options pincore.Options, v visitor) {
	if isDirectory(argument) {
		read := func(path string) (string, error) { return host.ReadFile(host.Native(path)) }
		if !v.search(ws.Search{Directories: host.Directories{}, Options: options, Read: read}, argument) {
			v.fail(pathError(argument, errNoConfigBelow))
		}
	} else if in, err := f.read(argument, options); err != nil {
		v.fail(err)
	} else {
		v.visit(in)
	}
}

// search passes on the configs below dir, with their paths spelt as the user spelt that. It reports whether it found any.
func (v visitor) search(search ws.Search, dir string) (hasConfig bool) {
	root := host.Slash(dir)
	nameOf := func(path string) string {
		relative, _ := ws.RelativePath(root, path)
		return filepath.Join(dir, host.Native(relative))
	}
	search.Fail = func(path string, err error) { v.fail(pathError(nameOf(path), err)) }
	foreign := search.Find(root, func(checked *pincore.Config, options pincore.Options) {
		entry := checked.Entry
		hasConfig = hasConfig || entry.Kind != pincore.SettingsFile || v.takesSettingsAlone
		v.visit(input{name: nameOf(entry.Path), path: entry.Path, text: entry.Text, options: options, checked: checked})
	})
	for _, path := range foreign {
		if v.skip != nil {
			v.skip(nameOf(path))
		}
	}
	return hasConfig
}
