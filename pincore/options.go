package pincore

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/pin-lsp/pin-lsp/pincore/catalog"
	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/files"
	"github.com/pin-lsp/pin-lsp/pincore/gateway"
	"github.com/pin-lsp/pin-lsp/pincore/internal/load"
	"github.com/pin-lsp/pin-lsp/pincore/internal/phrase"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
)

// Scope is a kind of file. The daemon tells by location, and holds each kind to its own rules.
type Scope string

// The scopes.
const (
	Global  = Scope(schema.Global)
	Project = Scope(schema.Project)
	DropIn  = Scope(schema.DropIn)
)

// ParseScope reads a scope's name.
func ParseScope(name string) (Scope, error) {
	if !slices.Contains(schema.Scopes, schema.Scope(name)) {
		return "", fmt.Errorf("unknown scope %s: use global, project or drop-in", phrase.Quote(name))
	}
	return Scope(name), nil
}

// Env holds the paths that the daemon takes from its environment. Empty ones are unset.
type Env struct {
	// Home is the home directory. Without it, paths under ~ are unknowable.
	Home string
	// ConfigHome and StateHome are $XDG_CONFIG_HOME and $XDG_STATE_HOME.
	ConfigHome, StateHome string
	// ConfigFile is $HARNESS_CONFIG.
	ConfigFile string
}

// GlobalPath is the daemon's own config file, or "" if the environment does not say.
func (e Env) GlobalPath() string { return cmp.Or(e.ConfigFile, e.defaultPath()) }

func (e Env) defaultPath() string {
	return below(cmp.Or(e.ConfigHome, below(e.Home, ".config")), "harness/"+load.MainName)
}

func (e Env) globalPaths() []string {
	return slices.DeleteFunc([]string{e.defaultPath(), e.ConfigFile}, func(name string) bool { return name == "" })
}

func below(dir, name string) string {
	if dir == "" {
		return ""
	}
	return files.Join(dir, name)
}

// SettingsName is the name of the settings file.
const SettingsName = load.SettingsName

// FindSettings returns the nearest settings file at or above dir, or "". [Check] does this by itself,
// so it is only needed for a text that has no directory.
func FindSettings(system files.System, dir string) string {
	return load.FindSettings(dir, system.Read)
}

// Options is all that a check may know beyond the text. The zero value knows nothing.
type Options struct {
	// Files gives drop-ins, prompt files, env files and packages. Nil is [files.Unknowable].
	Files files.System
	// NoMachineFiles skips the files that are not in the config's repository, such as installed drop-ins,
	// packages and env files. It suits a check away from the daemon's machine.
	NoMachineFiles bool
	// Settings is the path of the settings file. If it is empty, the nearest pin-lsp.toml
	// at or above the main file is used.
	Settings string
	Env      Env
	// Scope is that of the checked file. If it is empty, Scopes is asked, which may tell the
	// scope of any file. Failing both, the scope is worked out from the file and its place.
	Scope  Scope
	Scopes func(path string) Scope
	// Open lists other files at hand, of which one may be the main file of this drop-in.
	Open []string
	// Previous may be an earlier check of the same config. The files and sections that have not changed since are
	// then not parsed again. The result is the same, Previous stays valid, and the result does not keep it in memory.
	Previous *Config
	// Shared may be the same for the checks of many configs, or of one config as it is edited. The results then
	// have no warning of an unused exemption, which depends on all the configs: ask [ExemptionUse].
	Shared *Shared
	// Ignore lists the warnings and infos to leave out. They add to those of the settings file.
	// Errors cannot be ignored.
	Ignore []diag.Code
	// Now dates the catalog and the next firings, and its location is the daemon's zone.
	// With the zero time, nothing is stale or past its end of life.
	Now time.Time
	// Catalog is called only when it is needed. Nil is [catalog.Embedded].
	Catalog func() *catalog.Catalog
	// ReadYAML reads the LiteLLM configs that the settings file names. If it is nil, that check is skipped.
	ReadYAML gateway.Reader
}

func (o Options) world(entry string) load.World {
	world := load.World{
		Format:         schema.ConfigFormat,
		Files:          o.Files,
		NoMachineFiles: o.NoMachineFiles,
		SettingsPath:   o.Settings,
		Home:           o.Env.Home,
		StateHome:      cmp.Or(o.Env.StateHome, below(o.Env.Home, ".local/state")),
		GlobalPaths:    o.Env.globalPaths(),
		Open:           o.Open,
		Ignore:         o.Ignore,
		Now:            o.Now,
		Catalog:        o.Catalog,
		ReadYAML:       o.ReadYAML,
		ScopeOf:        scopeFinder(entry, o.Scope, o.Scopes),
	}
	if world.Files == nil {
		world.Files = files.Unknowable
	}
	if world.Catalog == nil {
		world.Catalog = catalog.Embedded
	}
	return world
}

// scopeFinder takes no Options, since the result of a check keeps the function, and must not keep Previous.
func scopeFinder(entry string, ofEntry Scope, ofPath func(string) Scope) func(string) schema.Scope {
	return func(name string) schema.Scope {
		switch {
		case name == entry && ofEntry != "":
			return schema.Scope(ofEntry)
		case ofPath != nil:
			return schema.Scope(ofPath(name))
		}
		return ""
	}
}
