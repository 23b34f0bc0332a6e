package load

import (
	"encoding/json"
	"slices"
	"strings"
	"sync"

	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/spell"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// This file looks for the signs by which ownership.go tells whose file it is.

func (f *File) hasHarnessTable() bool {
	for node := range f.Tree.Lookup(schema.Harness.Name).Children() {
		if node.Form == syntax.Headed && node.Parent.Kind == syntax.Table {
			return true
		}
	}
	return false
}

// hasForeignShape looks for a table that the format lacks, or a value where it has only tables.
func (f *File) hasForeignShape() bool {
	for node := range f.Tree.Root.Children() {
		isUnread := node.Kind == syntax.Broken || node.IsGap()
		if isUnread || f.isHalfTyped(node) || f.config.ListsAsNewer(node.Key) {
			continue
		}
		if node.Form < syntax.Headed || f.Format.TopLevel(node.Key) == nil {
			return true
		}
	}
	for node := range f.Tree.Lookup(schema.Harness.Name).Children() {
		if node.Form < syntax.Headed && node.Kind != syntax.Broken && !node.IsGap() {
			return true
		}
	}
	return false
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

// isAnotherLanguage reports whether the file has several lines, of which none is TOML, or is JSON.
func (f *File) isAnotherLanguage() bool {
	text := strings.TrimSpace(strings.TrimPrefix(f.Tree.Text, syntax.BOM))
	if json.Valid([]byte(text)) {
		return true
	}
	for node := range f.Tree.Root.Children() {
		if node.Kind != syntax.Broken {
			return false
		}
	}
	return len(f.Tree.Errors) > 1 || strings.HasPrefix(text, "{") && !strings.HasPrefix(text, "{{")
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
