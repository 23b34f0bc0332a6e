package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/pin-lsp/pin-lsp/internal/host"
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
		if in, err := readFile(name, options); err != nil || in.check().Entry.Ownership != pincore.Foreign {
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
}

// discover finds one entry for each config below dir, and the harness.toml files of other tools.
func discover(dir string, options pincore.Options, fail func(error)) (entries []entry, foreign []string) {
	told := options.Scope
	options.Scope = "" // Telling the scope would claim any file.
	dropIns := map[string]bool{}
	for _, name := range host.TOMLFiles(dir, func(name string, err error) { fail(pathError(name, err)) }) {
		if dropIns[host.Slash(name)] {
			continue
		}
		usualName := filepath.Base(name) == host.ConfigName
		in, err := readFile(name, options)
		if err != nil {
			if usualName {
				fail(err)
			}
			continue
		}
		config := in.check()
		if owner := config.Entry.Ownership; owner == pincore.Foreign || owner == pincore.Undecided && !usualName {
			if usualName {
				foreign = append(foreign, name)
			}
			continue
		}
		if told != "" && config.Entry.Scope != pincore.DropIn {
			in.options.Scope = told
			config = in.check()
		}
		entries = append(entries, entry{name, in.options.Scope})
		for _, file := range config.Files {
			if file != config.Entry && file.Scope == pincore.DropIn {
				dropIns[file.Path] = true
			}
		}
	}
	// A drop-in may have been met before the file that names its directory.
	return slices.DeleteFunc(entries, func(e entry) bool { return dropIns[host.Slash(e.name)] }), foreign
}
