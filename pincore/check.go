package pincore

import (
	"slices"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/rules"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// MaxDiagnostics is how many diagnostics a file keeps.
const MaxDiagnostics = syntax.MaxDiagnostics

// Ownership says whether a file is the daemon's. Other tools use the name harness.toml too.
type Ownership uint8

const (
	// Ours files are the daemon's.
	Ours = Ownership(config.Ours)
	// Undecided files hold too little to tell. An editor offers completion, but no diagnostics.
	Undecided = Ownership(config.Undecided)
	// Foreign files are another tool's. An editor stays silent, and a search skips them.
	Foreign = Ownership(config.Foreign)
)

// Config is a checked project file, or a checked global file with its drop-ins.
type Config struct {
	// Files is in load order, so the main file is first if it was found.
	Files []*File
	// Entry is the file that was passed to the check.
	Entry *File

	loaded *config.Config
	byPath map[string]*File
}

// File is one checked file.
type File struct {
	Path  string
	Text  string
	Scope Scope
	// ScopeReason completes "checked as global because …".
	ScopeReason string
	Ownership   Ownership
	// Diagnostics is in text order. Past [MaxDiagnostics] the gravest are kept, and Omitted counts the rest.
	Diagnostics []diag.Diagnostic
	Omitted     int

	loaded *config.File
}

// Check checks text as the file at path, together with the rest of its config. It does so
// whatever the file's [Ownership]. A text over files.MaxSize gets one error that says so.
func Check(path, text string, options Options) *Config {
	return judge(config.Load(path, text, options.world(path)))
}

// CheckWire checks the pins in JSON harness records, one or an array, by the rules for files.
// It reads the JSON of [Harness], and the daemon's own. The result has no scope and no fixes.
func CheckWire(path, text string, options Options) *Config {
	checked := judge(config.LoadWire(path, text, options.world(path)))
	for i := range checked.Entry.Diagnostics {
		checked.Entry.Diagnostics[i].Fixes = nil
	}
	return checked
}

func judge(loaded *config.Config) *Config {
	rules.Check(loaded)
	c := &Config{loaded: loaded, byPath: make(map[string]*File, len(loaded.Files))}
	for _, f := range loaded.Files {
		file := &File{
			Path: f.Path, Text: f.Tree.Text, Scope: Scope(f.Scope), ScopeReason: f.Reason,
			Ownership:   Ownership(f.Ownership()),
			Diagnostics: f.Diagnostics, Omitted: f.Omitted, loaded: f,
		}
		c.Files, c.byPath[f.Path] = append(c.Files, file), file
	}
	c.Entry = c.byPath[loaded.Entry.Path]
	return c
}

// File returns the config's file at path, or nil.
func (c *Config) File(path string) *File { return c.byPath[path] }

// Loads reports whether no file has an error, so that the daemon would take the config.
func (c *Config) Loads() bool {
	return !slices.ContainsFunc(c.Files, func(file *File) bool {
		return slices.ContainsFunc(file.Diagnostics, func(d diag.Diagnostic) bool { return d.Severity == diag.Error })
	})
}

// Inputs lists the paths whose contents, listing or absence the result rests on. It must not be changed.
func (c *Config) Inputs() []string { return c.loaded.Inputs }

// DropInDir is the directory that the main file's harness_d names, or "" if there is none or it cannot be known.
func (c *Config) DropInDir() string { return c.loaded.Files[0].DropInDir() }

// Masked returns the text in r with each byte of a password or credential replaced by '*'.
// Show a file's text only through it.
func (f *File) Masked(r diag.Range) string { return f.loaded.Masked(r) }

// HasSecrets reports whether the file holds anything that [File.Masked] hides.
func (f *File) HasSecrets() bool { return len(f.loaded.Secrets()) > 0 }

// DeclareScope returns the edits that add, or rewrite, the file's "# pin-lsp: scope=…" comment.
func (f *File) DeclareScope(scope Scope) []diag.Edit {
	return f.loaded.DeclareScope(schema.Scope(scope))
}
