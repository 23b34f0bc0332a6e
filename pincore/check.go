package pincore

import (
	"slices"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/advice"
	"github.com/pin-lsp/pin-lsp/pincore/internal/clients"
	"github.com/pin-lsp/pin-lsp/pincore/internal/compliance"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/fleet"
	"github.com/pin-lsp/pin-lsp/pincore/internal/gateways"
	"github.com/pin-lsp/pin-lsp/pincore/internal/litellm"
	"github.com/pin-lsp/pin-lsp/pincore/internal/load"
	"github.com/pin-lsp/pin-lsp/pincore/internal/mask"
	"github.com/pin-lsp/pin-lsp/pincore/internal/programs"
	"github.com/pin-lsp/pin-lsp/pincore/internal/rules"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
	"github.com/pin-lsp/pin-lsp/pincore/policy"
)

// MaxDiagnostics is how many diagnostics a file keeps.
const MaxDiagnostics = syntax.MaxDiagnostics

// Ownership says whether a file is the daemon's. Other tools use the name harness.toml too.
type Ownership uint8

const (
	// Ours files are the daemon's.
	Ours = Ownership(load.Ours)
	// Undecided files hold too little to tell. An editor offers completion, but no diagnostics.
	Undecided = Ownership(load.Undecided)
	// Foreign files are another tool's. An editor stays silent, and a search skips them.
	Foreign = Ownership(load.Foreign)
)

// Kind is what a file is for.
type Kind uint8

const (
	// ConfigFile is harness.toml or a drop-in.
	ConfigFile = Kind(load.ConfigFile)
	// SettingsFile is pin-lsp.toml, which the daemon does not read.
	SettingsFile = Kind(load.SettingsFile)
	// ManifestFile is a package's package.toml.
	ManifestFile = Kind(load.ManifestFile)
)

// Config is a checked project file, or a checked global file with its drop-ins.
type Config struct {
	// Files is in load order, so the main file is first if it was found. The settings file, if any, is last.
	Files []*File
	// Entry is the file that was passed to the check.
	Entry *File

	loaded     *config.Config
	fleet      *fleet.Fleet
	compliance compliance.Result
	masker     *mask.Masker
	// manifests holds those of the packages in use, by path.
	manifests map[string]*File
}

// File is one checked file.
type File struct {
	Path string
	Text string
	Kind Kind
	// Scope is empty unless Kind is [ConfigFile].
	Scope Scope
	// ScopeReason completes "checked as global because …".
	ScopeReason string
	Ownership   Ownership
	// Off says that a "# pin-lsp: off" comment marks the file as another tool's. It then has no diagnostics.
	Off bool
	// Installed marks a file of the daemon's machine that lies outside the tree which was asked about, such as
	// the drop-ins that a copy of the global file names and does not hold. An edit must leave it alone.
	Installed bool
	// Diagnostics is in text order. Past [MaxDiagnostics] the most severe are kept, and Omitted counts the rest.
	Diagnostics []diag.Diagnostic
	Omitted     int

	loaded *config.File
	config *Config
}

// Check checks text as the file at path, together with the rest of its config. It does so
// whatever the file's [Ownership], unless the file is Off.
// A text over files.MaxSize gets one error that says so.
func Check(path, text string, options Options) *Config {
	var earlier *config.Config
	if options.Previous != nil {
		earlier = options.Previous.loaded
	}
	world, shared := options.world(path), options.Shared
	if shared == nil {
		return judge(config.Load(path, text, world, earlier), nil)
	}
	checkSettings := func(path, text string) *config.Config { return shared.checkSettings(path, text, world) }
	return judge(config.LoadSharing(path, text, world, earlier, checkSettings), shared)
}

// CheckWire checks the pins in JSON harness records, one or an array, by the rules for files.
// It reads the JSON of [Harness], and the daemon's own. The result has no scope and no fixes.
func CheckWire(path, text string, options Options) *Config {
	checked := judge(config.LoadWire(path, text, options.world(path)), nil)
	for i := range checked.Entry.Diagnostics {
		checked.Entry.Diagnostics[i].Fixes = nil
	}
	return checked
}

// examine runs the stages of a check that follow binding.
func examine(bound *config.Config, loadedGateways *litellm.Cache) (*fleet.Fleet, compliance.Result) {
	rules.Check(bound)
	bound.LoadGateways(loadedGateways)
	lines := programs.NewLines()
	frozen := fleet.Build(bound, lines.Inspect, clients.Inspector(bound, lines), gateways.Inspector(bound))
	findings := fleet.FindingsOf(bound)
	advice.Check(frozen, findings)
	return frozen, compliance.Check(frozen, findings)
}

// judge examines a bound config, and finishes the result. Shared may be nil.
func judge(loaded *config.Config, shared *Shared) *Config {
	isAlone := shared == nil
	if isAlone {
		shared = &Shared{}
	}
	frozen, standing := examine(loaded, &shared.gateways)
	if loaded.Entry.Kind == load.ManifestFile {
		rules.CheckAsUsed(loaded.Entry, func(used *config.Config) { examine(used, &shared.gateways) })
	}
	if isAlone && loaded.Policy != nil && loaded.Policy.Exempt != nil {
		var use compliance.Use
		use.Add(frozen)
		compliance.WarnOfUnused(frozen, fleet.FindingsOf(loaded), use.Unused(loaded.Policy))
	}
	c := finish(loaded, &shared.secrets)
	c.fleet, c.compliance = frozen, standing
	return c
}

// finish gives each file its diagnostics, in order and masked.
func finish(loaded *config.Config, secrets *mask.Cache) *Config {
	c := &Config{Files: make([]*File, 0, len(loaded.Files)), loaded: loaded, manifests: map[string]*File{}}
	for _, f := range loaded.Files {
		f.Finish()
	}
	c.masker = mask.New(loaded, secrets)
	diagnostics := c.masker.Diagnostics()
	for i, f := range loaded.Files {
		file := &File{
			Path: f.Path, Text: f.Tree.Text, Scope: Scope(f.Scope), ScopeReason: f.Reason,
			Ownership:   Ownership(f.Ownership()),
			Diagnostics: diagnostics[i], Omitted: f.Omitted, loaded: f, config: c,
		}
		file.Kind, file.Off, file.Installed = Kind(f.Kind), f.IsOff(), f.Installed
		if file.Off {
			file.Diagnostics, file.Omitted = nil, 0
		}
		c.Files = append(c.Files, file)
		if f.Path == loaded.Entry.Path {
			c.Entry = file
		}
	}
	for _, p := range loaded.Packages() {
		if f := p.Manifest; f != nil {
			c.manifests[f.Path] = &File{Path: f.Path, Text: f.Tree.Text, Kind: ManifestFile, loaded: f, config: c}
		}
	}
	return c
}

// File returns the config's file at path, or nil. It also finds the manifests of the packages in use,
// which diagnostics link to, and which are not among Files.
func (c *Config) File(path string) *File {
	if position := c.loaded.Position(path); position >= 0 {
		return c.Files[position]
	}
	return c.manifests[path]
}

// Loads reports whether the daemon would take the config. A breach of the policy, or an error in the
// settings file, does not change that. Use [Config.Passes] to let a config through.
func (c *Config) Loads() bool {
	return !slices.ContainsFunc(c.Files, func(file *File) bool {
		return file.Kind != SettingsFile && !file.Off && file.loaded.IsRefusedByDaemon()
	})
}

// Passes reports whether no file has an error of any kind.
func (c *Config) Passes() bool {
	return !slices.ContainsFunc(c.Files, func(file *File) bool { return !file.Off && file.loaded.HasErrors() })
}

// Partial reports whether files that may declare further harnesses, channels or webhooks are out of sight.
func (c *Config) Partial() bool { return c.loaded.Partial }

// Skipped has a sentence for each kind of thing that could not be checked. It must not be changed.
func (c *Config) Skipped() []string { return c.masker.Skipped() }

// ConfigFiles is Files without the settings file: the main file, if it was found, and the drop-ins.
func (c *Config) ConfigFiles() []*File {
	if c.loaded.Settings == nil {
		return c.Files
	}
	return slices.Clip(c.Files[:len(c.Files)-1])
}

// Policy returns the policy of the settings file, or nil. Keys with an error are left out of it.
func (c *Config) Policy() *policy.Policy { return c.loaded.Policy }

// Settings returns the config's settings file, or nil.
func (c *Config) Settings() *File {
	if c.loaded.Settings == nil {
		return nil
	}
	return c.Files[len(c.Files)-1]
}

// Inputs lists the paths whose contents, listing or absence the result rests on. It must not be changed.
func (c *Config) Inputs() []string { return c.loaded.Inputs }

// DropInDir is the directory that the main file's harness_d names, or "" if there is none or it cannot be known.
func (c *Config) DropInDir() string { return c.loaded.Files[0].DropInDir() }

// Masked returns the text in r with each byte of a password or credential replaced by '*'.
// Show a file's text only through it.
func (f *File) Masked(r diag.Range) string { return f.config.masker.Text(f.Path, r) }

// Redact replaces with '*' each secret of the file's config that occurs in text. What this package
// returns for showing is redacted already; [File.Text], written values and edits are not.
func (f *File) Redact(text string) string { return mask.Value(f.config.masker, text) }

// HasSecrets reports whether the file holds anything that [File.Masked] hides.
func (f *File) HasSecrets() bool { return f.config.masker.HasSecrets(f.Path) }

// DeclareScope returns the edits that add, or rewrite, the file's "# pin-lsp: scope=…" comment.
func (f *File) DeclareScope(scope Scope) []diag.Edit {
	return f.loaded.DeclareScope(schema.Scope(scope))
}
