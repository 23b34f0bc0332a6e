package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/pin-lsp/pin-lsp/internal/host"
	"github.com/pin-lsp/pin-lsp/internal/openrouter"
	"github.com/pin-lsp/pin-lsp/internal/report"
	"github.com/pin-lsp/pin-lsp/internal/report/inert"
	"github.com/pin-lsp/pin-lsp/internal/yamlreader"
	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/files"
)

const (
	stdinArgument = "-"
	stdinName     = "<stdin>"
)

// inputFlags are the flags of every command that reads a config.
type inputFlags struct {
	scope     pincore.Scope
	noFiles   bool
	stdinPath string
	settings  string
}

func (f *inputFlags) addTo(command *cobra.Command) {
	scopes := []pincore.Scope{pincore.Global, pincore.Project, pincore.DropIn}
	addChoice(command, &f.scope, "scope", "kind of file (default: work it out)", scopes...)
	command.Flags().BoolVar(&f.noFiles, "no-files", false, "skip the files of the daemon's machine, such as prompts")
	command.Flags().StringVar(&f.settings, "settings", "", "use the settings file at `PATH` (default: the nearest)")
	command.Flags().StringVar(&f.stdinPath, "stdin-path", "", "treat standard input as the file at `PATH`")
	command.PreRunE = func(command *cobra.Command, args []string) error {
		collectRarely(command, args)
		// An unset shell variable must not turn into the nearest settings file, or none.
		if command.Flags().Changed("settings") && f.settings == "" {
			return errors.New("--settings needs the path of a settings file")
		}
		return nil
	}
}

func (f *inputFlags) options() pincore.Options {
	options := pincore.Options{
		Files:          host.NewFiles(),
		NoMachineFiles: f.noFiles,
		Env:            host.Env(),
		Scope:          f.scope,
		Now:            time.Now(),
		Catalog:        sync.OnceValue(openrouter.Current),
		ReadYAML:       yamlreader.Read,
		Shared:         &pincore.Shared{},
	}
	if f.settings != "" {
		options.Settings = host.Slash(f.settings)
	}
	return options
}

// input is a text to check.
type input struct {
	// name is the path as the user gave it; path is the checker's form of it.
	name, path, text string
	options          pincore.Options
	piped            bool
	// checked is set if a search found the file, and so has checked it.
	checked *pincore.Config
}

// read reads the file, or the standard input, that an argument names.
func (f *inputFlags) read(argument string, options pincore.Options) (input, error) {
	if argument != stdinArgument {
		return readFile(argument, options)
	}
	text, err := host.ReadStream(os.Stdin)
	if err != nil {
		return input{}, pathError("standard input", err)
	}
	if f.stdinPath == "" {
		// The text has no directory, so the policy that binds it is that of the working directory.
		options.Settings = cmp.Or(options.Settings, pincore.FindSettings(options.Files, host.Slash(".")))
		options.Files = files.AbsoluteOnly{Base: options.Files}
	}
	name, path := cmp.Or(f.stdinPath, stdinName), cmp.Or(host.Slash(f.stdinPath), stdinName)
	return input{name: name, path: path, text: text, options: options, piped: true}, nil
}

// readAll reads the configs that the one path of a command leads to.
func (f *inputFlags) readAll(given []string) (inputs []input, failure error) {
	options := f.options()
	arguments, err := f.arguments(given, options)
	if err != nil {
		return nil, err
	}
	f.each(arguments[0], options, visitor{
		visit: func(in input) {
			if !in.isFound() || in.checked.Entry.Kind == pincore.ConfigFile {
				inputs = append(inputs, in)
			}
		},
		fail: func(err error) { failure = cmp.Or(failure, err) },
	})
	if failure == nil && inputs == nil {
		failure = pathError(arguments[0], errNoConfigBelow)
	}
	return inputs, failure
}

// readOne is readAll for a command that is about one config.
func (f *inputFlags) readOne(given []string) (input, error) {
	inputs, err := f.readAll(given)
	switch {
	case err != nil:
		return input{}, err
	case len(inputs) > 1:
		return input{}, pathError(given[0], fmt.Errorf("holds %d configs; name the main file of one", len(inputs)))
	}
	return inputs[0], nil
}

// load checks the one config that a command is about.
func (f *inputFlags) load(given []string) (report.Checked, error) {
	in, err := f.readOne(given)
	if err != nil {
		return report.Checked{}, err
	}
	return in.check(), nil
}

func readFile(name string, options pincore.Options) (input, error) {
	text, err := host.ReadFile(name)
	if errors.Is(err, files.ErrIrregular) {
		err = fmt.Errorf(`%w; to read a stream, pipe it in and give "-" as the path`, err)
	}
	if err != nil {
		return input{}, pathError(name, err)
	}
	return input{name: name, path: host.Slash(name), text: text, options: options}, nil
}

func pathError(name string, err error) error {
	return fmt.Errorf("%s: %w", inert.Text(cmp.Or(name, `""`)), err)
}

// isFound reports whether a search found the file, and the user did not name it.
func (in input) isFound() bool { return in.checked != nil }

func (in input) check() report.Checked {
	if in.isFound() {
		return report.Checked{Config: in.checked, Name: in.nameOf}
	}
	return report.Checked{Config: pincore.Check(in.path, in.text, in.options), Name: in.nameOf}
}

// nameOf spells the path of one of the config's files the way the user spelt the first.
func (in input) nameOf(path string) string {
	if path == in.path {
		return in.name
	}
	relative, err := filepath.Rel(filepath.Dir(host.Native(in.path)), host.Native(path))
	if err != nil {
		return host.Native(path)
	}
	name := filepath.Join(filepath.Dir(in.name), relative)
	if strings.HasPrefix(name, "..") && strings.HasPrefix(filepath.ToSlash(relative), "../../") {
		return host.Native(path) // It lies somewhere else altogether.
	}
	return name
}

// namesFor returns how a format names files. A forge shows findings only on a file, never on a
// link to it, so its formats get real paths.
func namesFor(format string, asGiven func(path string) string) func(path string) string {
	if format != report.SARIF && format != report.GitHub {
		return asGiven
	}
	here := host.Native(host.RealPath("."))
	names := map[string]string{}
	return func(path string) string {
		if names[path] == "" {
			names[path] = realName(here, asGiven(path))
		}
		return names[path]
	}
}

// realName resolves the links in name. A relative name stays relative to the directory here, if it lies below it.
func realName(here, name string) string {
	resolved := host.Native(host.RealPath(name))
	if resolved == filepath.Join(here, name) {
		return name
	}
	relative, err := filepath.Rel(here, resolved)
	if err != nil || filepath.IsAbs(name) || !filepath.IsLocal(relative) {
		return resolved
	}
	return relative
}
