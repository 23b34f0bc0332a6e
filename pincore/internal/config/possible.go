package config

import (
	"iter"
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// This file says what a template or an unseen package leaves possible. The fleet is made from its answers.

// Cases yields tables that together allow for every rendering of an outermost table: its variants, and the table
// itself unless every rendering is in one of their branches.
func (t *Table) Cases() iter.Seq[*Table] {
	return func(yield func(*Table) bool) {
		var branches []syntax.Branch
		for _, variant := range t.Variants {
			branches = append(branches, variant.Branch)
		}
		isCovered := branches != nil && t.File.Template.Covers(t.Branch, branches)
		if !isCovered && !yield(t) {
			return
		}
		for _, variant := range t.Variants {
			if !yield(variant) {
				return
			}
		}
	}
}

// NamePattern is the table's name, with * in place of what a template writes of it.
func (t *Table) NamePattern() string {
	if t.Name == "" || !t.HasTemplatedName() {
		return t.Name
	}
	isNotBare := func(r rune) bool { return r < 0x80 && !syntax.IsBare(byte(r)) }
	first, last := strings.IndexFunc(t.Name, isNotBare), strings.LastIndexFunc(t.Name, isNotBare)
	if first < 0 {
		return "*"
	}
	return t.Name[:first] + "*" + t.Name[last+1:]
}

// HasUnreadPackage reports whether the harness names a package that is out of sight.
func (t *Table) HasUnreadPackage() bool { return t.Package != nil && t.Package.Manifest == nil }

// KnownChoices lists the values that a template may give the field, less those that are blank or wholly unknown.
func (f *Field) KnownChoices() []*syntax.Node {
	if !f.IsTemplated() {
		return nil
	}
	if f.Present && f.Node.Kind >= syntax.Array {
		return []*syntax.Node{f.Node}
	}
	return slices.DeleteFunc(slices.Clone(f.Choices()), func(node *syntax.Node) bool {
		return node.Kind <= syntax.Unknown || isUnset(f.Key, node)
	})
}

// MayBeLeftOut reports whether some rendering may lack a templated field, or have it blank.
func (f *Field) MayBeLeftOut() bool {
	return f.MayBeAbsent || slices.ContainsFunc(f.Choices(), func(node *syntax.Node) bool { return isUnset(f.Key, node) })
}

// HasUnknownPart reports whether an action may write the value of a templated field, or an entry of it.
func (f *Field) HasUnknownPart() bool {
	isUnknown := func(node *syntax.Node) bool { return node.Kind == syntax.Unknown }
	return f.Choices() == nil || f.branched.isOpen || slices.ContainsFunc(f.Choices(), func(node *syntax.Node) bool {
		return isUnknown(node) || f.Key.Table == nil && slices.ContainsFunc(slices.Collect(node.Children()), isUnknown)
	})
}

func isUnset(key *schema.Key, node *syntax.Node) bool {
	return node.Kind == syntax.String && key.Type != schema.Strings && key.Space.Unset(node.Text)
}
