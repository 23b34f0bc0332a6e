package load

import (
	"encoding/json"
	"slices"
	"strings"
	"sync"

	"github.com/pin-lsp/pin-lsp/pincore/internal/chezmoi"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/spell"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// Ownership says whether a file is the daemon's. Other tools use the name harness.toml too.
type Ownership uint8

// The answers.
const (
	Ours Ownership = iota
	Undecided
	Foreign
)

// Ownership judges the file by its place and, failing that, by its contents.
func (f *File) Ownership() Ownership {
	if f.Kind == SettingsFile || f.Basis == Claimed {
		return Ours
	}
	if f.IsOff() || chezmoi.IsOwnFile(f.Path) {
		return Foreign
	}
	if f.Kind == ManifestFile {
		return f.manifestOwnership()
	}
	return f.ownershipByContents()
}

// IsOff reports whether a "# pin-lsp: off" comment takes effect. It does not in a file that the daemon is known
// to read, nor in a config under a policy, since only an exemption may silence that.
func (f *File) IsOff() bool {
	saysOff := slices.ContainsFunc(f.Directives, func(d Directive) bool { return d.Verb == OffVerb })
	if saysOff && f.Kind == ManifestFile {
		return !f.config.IsPackageInUse
	}
	if !saysOff || f.Kind != ConfigFile || f.Basis == Claimed {
		return false
	}
	return !f.config.mayHavePolicy() || f.ownershipByShape() == Foreign || !f.hasTelltale()
}

func (f *File) ownershipByContents() Ownership {
	isOtherName := f.hasOtherName()
	hasHarnessHeader := func() bool { return strings.Contains(f.Tree.Text, "["+schema.Harness.Name+".") }
	switch {
	case f.hasTelltale():
		return Ours
	case json.Valid([]byte(strings.TrimPrefix(f.Tree.Text, syntax.BOM))):
		return Foreign
	case f.Tree.Refused && (!isOtherName || hasHarnessHeader()):
		return Ours // Nothing can be told of a file that was not read, and it must not pass for clean.
	case f.isAnotherLanguage() && !hasHarnessHeader():
		return Foreign
	}
	ownership := f.ownershipByShape()
	if isOtherName && (ownership == Undecided || f.hasTableForClient()) {
		return Foreign
	}
	// No other tool is known to have this table.
	if ownership == Undecided && f.Tree.Lookup(schema.MergeTrain.Name) != nil {
		return Ours
	}
	return ownership
}

// hasOtherName reports whether only the file's contents could make it a config. Editors show us every TOML file,
// so such a one needs firmer signs.
func (f *File) hasOtherName() bool {
	return isDropInName(f.Path) && !strings.HasSuffix(chezmoi.FileName(f.Path), MainName) && f.Scope != schema.DropIn
}

// hasTableForClient looks for settings such as [harness.codex], which other tools keep for each client.
func (f *File) hasTableForClient() bool {
	kinds := schema.Harness.Key("harness")
	for table := range f.Tree.Lookup(schema.Harness.Name).Children() {
		isClient := kinds.Value(table.Key) != nil || table.Key == "claude"
		if isClient && table.First != nil && !hasDaemonKey(table) {
			return true
		}
	}
	return false
}

// hasBareHarness looks for a table such as [job] with a kind in it. Other tools choose a client in the same way,
// so under another name the table needs a key of the daemon's own if it names a model, or lies among other settings.
func (f *File) hasBareHarness() bool {
	isAmongOthers := sync.OnceValue(func() bool { return f.hasUnknownSettings() || f.hasTableForClient() })
	for node := range f.Tree.Root.Children() {
		isOneWord := node.Form == syntax.Headed && f.Format.TopLevel(node.Key) == nil
		if !isOneWord || !isHarness(node, false) {
			continue
		}
		if !f.hasOtherName() || hasDaemonKey(node) || entryOf(node, "model") == nil && !isAmongOthers() {
			return true
		}
	}
	return false
}

// hasUnknownSettings reports whether the top level has something that is neither one of our tables nor a harness.
func (f *File) hasUnknownSettings() bool {
	for node := range f.Tree.Root.Children() {
		isRead := node.Kind != syntax.Broken && !node.IsGap()
		if isRead && f.Format.TopLevel(node.Key) == nil && entryOf(node, "harness") == nil {
			return true
		}
	}
	return false
}

// hasDaemonKey reports whether a table says what to run, or when, as the daemon has it.
func hasDaemonKey(table *syntax.Node) bool {
	keys := []string{
		schema.Pin.Name, "source", "cmd", "argv", "prompt", "prompt_file", "workdir", "env_file", "restart", "schedule",
	}
	return slices.ContainsFunc(keys, func(key string) bool { return entryOf(table, key) != nil })
}

// isAnotherLanguage reports whether the file has several lines, of which none is TOML.
func (f *File) isAnotherLanguage() bool {
	for node := range f.Tree.Root.Children() {
		if node.Kind != syntax.Broken {
			return false
		}
	}
	text := strings.TrimSpace(strings.TrimPrefix(f.Tree.Text, syntax.BOM))
	return len(f.Tree.Errors) > 1 || strings.HasPrefix(text, "{") && !strings.HasPrefix(text, "{{")
}

func (f *File) ownershipByShape() Ownership {
	for node := range f.Tree.Root.Children() {
		if node.Kind == syntax.Broken || f.isHalfTyped(node) || f.config.ListsAsNewer(node.Key) {
			continue
		}
		if node.Form < syntax.Headed || f.Format.TopLevel(node.Key) == nil {
			return Foreign
		}
	}
	ownership := Undecided
	for node := range f.Tree.Lookup(schema.Harness.Name).Children() {
		switch {
		case node.Form < syntax.Headed && node.Kind != syntax.Broken && !node.IsGap():
			return Foreign
		case node.Form == syntax.Headed && node.Parent.Kind == syntax.Table:
			ownership = Ours
		}
	}
	return ownership
}

// isHalfTyped recognises a header such as [har], in an editor that closes brackets as they are typed.
func (f *File) isHalfTyped(node *syntax.Node) bool {
	startsTable := func(kind *schema.Table) bool { return strings.HasPrefix(kind.Name, node.Key) }
	return node.Form == syntax.Headed && node.First == nil && slices.ContainsFunc(f.Format.Tables, startsTable)
}

// hasTelltale looks for a key that other tools are unlikely to have, in the table where this format has it.
func (f *File) hasTelltale() bool {
	for harness := range f.Tree.Lookup(schema.Harness.Name).Children() {
		if isHarness(harness, true) {
			return true
		}
	}
	for profile := range f.Tree.Lookup(schema.Profile.Name).Children() {
		if entryOf(profile, "harnesses") != nil {
			return true
		}
	}
	if f.hasBareHarness() {
		return true
	}
	for i := range f.Tree.Headers {
		header := &f.Tree.Headers[i]
		if header.Broken && isHarness(header.Table, false) {
			return true
		}
	}
	return entryOf(f.Tree.Lookup(schema.Server.Name), DropInKey) != nil
}

// isHarness reports whether a table has a pin, or a kind. Unless anyKind is set, that must be one of ours.
func isHarness(table *syntax.Node, anyKind bool) bool {
	if entryOf(table, schema.Pin.Name) != nil {
		return true
	}
	kind := entryOf(table, "harness")
	if kind == nil || kind.Kind > syntax.String {
		return false
	}
	if anyKind {
		return true
	}
	words := syntax.Words(kind.Text)
	if len(words) == 0 || kind.Kind == syntax.Unknown {
		return false
	}
	_, isNear := spell.Nearest(words[len(words)-1], schema.Harness.Key("harness").ValueNames())
	return isNear
}

// entryOf is Node.Child, but also finds a line that does not parse.
func entryOf(table *syntax.Node, key string) *syntax.Node {
	for entry := range table.Children() {
		if entry.Key == key {
			return entry
		}
	}
	return nil
}

// MayRun reports whether a table says what to run, as a harness does.
func MayRun(table *syntax.Node) bool {
	return isHarness(table, false) || entryOf(table, "source") != nil
}
