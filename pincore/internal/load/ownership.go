package load

import (
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/internal/chezmoi"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
)

// Ownership says whether a file is the daemon's. Other tools use the name harness.toml too.
type Ownership uint8

// The answers.
const (
	Ours Ownership = iota
	// Undecided files hold too little to tell. A config of this kind is blank, so it has nothing to report.
	Undecided
	Foreign
)

// Ownership says whose file this is. The search, the editor and the commands all go by it. The files of one config
// share the answer, so that it does not depend on which of them was asked about.
func (f *File) Ownership() Ownership {
	switch {
	case f.Kind == SettingsFile || f.Basis == Claimed:
		return Ours
	case f.IsOff() || chezmoi.IsOwnFile(f.Path) || hasYAMLName(f.Path):
		return Foreign
	case f.Kind == ManifestFile:
		return f.manifestOwnership()
	}
	return f.config.ownership()
}

// hasYAMLName is true for a gateway's config, which an editor may have open too.
func hasYAMLName(path string) bool {
	return strings.HasSuffix(path, ".yaml") || strings.HasSuffix(path, ".yml")
}

func (c *Config) findOwnership() Ownership {
	ownership := Foreign
	for _, file := range c.Files {
		if file.Kind == ConfigFile && ownership != Ours && !file.IsOff() {
			ownership = min(ownership, file.ownershipByContents())
		}
	}
	return ownership
}

// IsOff reports whether a "# pin-lsp: off" comment takes effect.
func (f *File) IsOff() bool {
	return slices.ContainsFunc(f.Directives, func(d Directive) bool { return d.Verb == OffVerb }) && f.canBeOff()
}

// canBeOff is false for a file that the daemon is known to read, and for a config under a policy, since only an
// exemption may silence that.
func (f *File) canBeOff() bool {
	if f.Kind == ManifestFile {
		return !f.config.IsPackageInUse
	}
	if f.Kind != ConfigFile || f.Basis == Claimed {
		return false
	}
	return !f.config.mayHavePolicy() || f.hasForeignShape() || !f.hasTelltale()
}

// MayBeForeign reports whether the signs that the file is ours are weak, and "# pin-lsp: off" would take effect.
func (f *File) MayBeForeign() bool {
	if !f.canBeOff() || f.dropInDir != "" {
		return false
	}
	for harness := range f.Tree.Lookup(schema.Harness.Name).Children() {
		if isHarness(harness, false) {
			return false
		}
	}
	for table := range f.Tree.Root.Children() {
		if isHarness(table, false) && hasDaemonKey(table) {
			return false
		}
	}
	return true
}

// ownershipByContents takes a file with the usual name for ours unless it shows otherwise, and any other file only
// if it shows so.
func (f *File) ownershipByContents() Ownership {
	hasHarnessHeader := strings.Contains(f.Tree.Text, "["+schema.Harness.Name+".")
	switch {
	case f.Basis == Claimed, f.dropInDir != "", f.hasTelltale():
		return Ours
	case f.hasForeignShape(), f.isAnotherLanguage() && !hasHarnessHeader:
		return Foreign
	case f.hasOtherName():
		hasHarness := f.hasHarnessTable() || f.Tree.Refused && hasHarnessHeader
		if hasHarness && !f.hasTableForClient() {
			return Ours
		}
		return Foreign
	case f.Tree.Root.First == nil && len(f.Tree.Errors) == 0:
		return Undecided
	}
	return Ours
}

// hasOtherName reports whether only the file's contents could make it a config. Editors show us every TOML file,
// so such a one needs firmer signs.
func (f *File) hasOtherName() bool {
	return chezmoi.IsTOML(f.Path) && !strings.HasSuffix(chezmoi.FileName(f.Path), MainName) && f.Scope != schema.DropIn
}
