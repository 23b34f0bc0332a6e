package config

import (
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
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
	// Editors show us every TOML file, and one of another name has to earn its place.
	isOtherName := isDropInName(f.Path) && !strings.HasSuffix(f.Path, MainName) && f.Scope != schema.DropIn
	// Nothing can be told of a file that was not read, and it must not pass for clean.
	if f.Basis == Claimed || hasTelltaleLine(f.Tree.Text, isOtherName) || f.Tree.Refused && !isOtherName {
		return Ours
	}
	if ownership := f.ownershipByShape(); ownership != Undecided || !isOtherName {
		return ownership
	}
	return Foreign
}

func (f *File) ownershipByShape() Ownership {
	ownership := Undecided
	for node := range f.Tree.Root.Children() {
		if node.Kind == syntax.Broken || f.isHalfTyped(node) {
			continue
		}
		if node.Form < syntax.Headed || f.Format.TopLevel(node.Key) == nil {
			return Foreign
		}
	}
	for node := range f.Tree.Lookup(schema.Harness.Name).Children() {
		switch {
		case node.Form < syntax.Headed && node.Kind != syntax.Broken:
			return Foreign
		case node.Form == syntax.Headed && node.Parent.Kind == syntax.Table:
			ownership = Ours
		}
	}
	return ownership
}

// isHalfTyped recognises a header such as [har], in an editor that closes brackets as they are typed.
func (f *File) isHalfTyped(node *syntax.Node) bool {
	return node.Form == syntax.Headed && node.First == nil &&
		slices.ContainsFunc(f.Format.Tables, func(kind *schema.Table) bool {
			return strings.HasPrefix(kind.Name, node.Key)
		})
}

func hasTelltaleLine(text string, wantsKnownKind bool) bool {
	inHarness := false
	for line := range strings.Lines(strings.TrimPrefix(text, syntax.BOM)) {
		line = strings.TrimSpace(line)
		key, value, assigns := strings.Cut(line, "=")
		key, value = strings.TrimSpace(key), strings.TrimSpace(value)
		if strings.HasPrefix(line, "[") {
			inHarness = strings.HasPrefix(line, "[harness.")
		}
		switch {
		case strings.HasPrefix(line, "[") && strings.Contains(line, "."+schema.Pin.Name+"]"),
			key == "harness" && strings.IndexAny(value, `"'`) == 0 && (!wantsKnownKind || inHarness || namesKind(value)),
			strings.HasPrefix(key, "harness.") && strings.HasSuffix(key, ".harness") && namesKind(value),
			key == "harnesses" && strings.HasPrefix(value, "["),
			key == dropInKey && assigns:
			return true
		}
	}
	return false
}

func namesKind(value string) bool {
	words := Words(value)
	return len(words) > 0 && schema.Harness.Key("harness").Value(words[0]) != nil
}
