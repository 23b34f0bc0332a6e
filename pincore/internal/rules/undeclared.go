package rules

import (
	"slices"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/phrase"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/suggest"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// checkUndeclared goes through what lies outside every declared table:
// at the top of the file, or directly under a header such as [harness].
func checkUndeclared(c *checker, file *config.File) {
	if file.Format.Root == nil {
		c.checkLevel(file, file.Tree.Root, nil)
	}
}

func (c *checker) checkLevel(file *config.File, parent *syntax.Node, parentKind *schema.Table) {
	var outside []*syntax.Node
	for node := parent.First; node != nil; node = node.Next {
		kind := parentKind
		if parentKind == nil {
			kind = file.Format.TopLevel(node.Key)
			if kind != nil && !slices.Contains(kind.In, file.Scope) {
				kind = nil
			}
		}
		switch {
		case node.IsGap(), node.Kind == syntax.Unknown && kind != nil:
		case node.Kind == syntax.Broken:
			for _, word := range syntax.Words(node.Text) {
				c.MarkNameUncertain(word)
			}
		case parentKind == nil && kind != nil && kind.Named && node.Kind == syntax.Table && file.TableOf(node) == nil:
			c.checkLevel(file, node, kind)
		case node.Form == syntax.Implied && kind == schema.Harness && file.HasOwnHeaders(node):
			c.checkPinWithoutHarness(file, node)
		case parentKind == nil && file.Format.TopLevel(node.Key) == nil && file.IsNewer(node.Key):
		case file.HasOwnHeaders(node), file.TableOf(node) != nil:
		case holdsKeys(node):
			c.MarkNameUncertain(node.Key)
			file.Report(headerless(file, node, kind))
		default:
			outside = append(outside, node)
		}
	}
	if outside != nil {
		reportValuesOutsideTables(file, outside, parentKind)
	}
}

func holdsKeys(node *syntax.Node) bool {
	for child := range node.Children() {
		if node.Kind == syntax.Table || holdsKeys(child) {
			return true
		}
	}
	return false
}

func (c *checker) checkPinWithoutHarness(file *config.File, owner *syntax.Node) {
	node := owner.Child(schema.Pin.Name)
	if node == nil || file.TableOf(node) == nil || c.UncertainNames[owner.Key] {
		return
	}
	header := file.Tree.HeaderOf(node)
	d := diag.Diagnostic{
		Code: diag.UnknownReference, Range: header.Keys[1].Range,
		Message: "this file has no [harness." + syntax.Clip(syntax.QuoteKey(owner.Key)) + "] for the pin to belong to",
		Help:    "add that header, or remove the pin",
	}
	meant, misspelt := c.nearestName(file, schema.Harness, owner.Key)
	confidence := diag.Optional
	if misspelt {
		confidence = suggest.NameConfidence(owner.Key, meant, c.names[schema.Harness])
	}
	switch harness := c.Find(schema.Harness, meant); {
	case !misspelt:
	case harness.File != file:
		d.Help = "a pin goes in the same file as its harness"
		// A finding about two branches that are never rendered together would be dropped.
		if !harness.IsConditional() {
			d.Related = []diag.Related{related(harness.File, harness.Anchor(), "the harness is declared here")}
		}
	case harness.Bare:
		d.Help = "write the harness's header as [harness.NAME] too"
		bareHeader := file.Tree.HeaderOf(harness.Node)
		d.Fixes = rewriting(file, bareHeader, 0, 1, "harness."+syntax.QuoteKey(meant), confidence)
	case harness.Pin == nil:
		d.Help = phrase.DidYouMean(phrase.Quote(meant))
		d.Fixes = rewriting(file, header, 1, 2, syntax.QuoteKey(meant), confidence)
		harness.MarkUncertain(schema.Pin.Name)
	}
	c.MarkNameUncertain(owner.Key)
	file.Report(d)
}
