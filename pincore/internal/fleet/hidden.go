package fleet

import (
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/phrase"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// This file finds what loads, but keeps a harness or its pin from being known.

// hiddenKeys is the inspector of keys that are set twice, or that newer_keys skips.
func hiddenKeys(found []Influence, form Table) []Influence {
	for _, table := range [...]*config.Table{form.bound, form.bound.Pin} {
		if table == nil {
			continue
		}
		if field := table.AmbiguousField(); field != nil {
			message := field.Key.Name + " is set twice, and the daemon takes either"
			found = append(found, hidden(table.File, field.Node.KeyRange, field.Key.Name, message, "remove one"))
		}
		for _, node := range table.Newer {
			entry := table.NewerKeyEntry(node.Key)
			message := "newer_keys skips " + phrase.Quote(node.Key) + ", so what it does is not known"
			skipped := hidden(table.File, node.KeyRange, node.Key, message, "remove the key")
			skipped.Name, skipped.Value = entry, sourceOf(table.File.Tree, node)
			if table.Schema == schema.Harness && form.Get(schema.Pin.Name).IsAbsent() {
				skipped.Verdict = NotRead
			}
			found = append(found, skipped)
		}
	}
	return found
}

func hidden(file *config.File, at diag.Range, source, message, help string) Influence {
	return Influence{
		Source: source, Value: file.Tree.Slice(at), Verdict: NotUnderstood, Place: Place{Range: at, file: file},
		Finding: diag.Diagnostic{Message: message, Help: help},
	}
}

func unseenPlaces(c *config.Config) []Influence {
	var found []Influence
	for _, file := range c.Files {
		for _, at := range file.UnknownPlaces() {
			const help = "write the tables out, and keep actions inside values"
			found = append(found, hidden(file, at, "template", "the template may write any harness here", help))
		}
		for node := range file.NewerTables() {
			message := "newer_keys skips the table " + phrase.Quote(node.Key)
			skipped := hidden(file, node.Range, "newer_keys", message, "remove that entry of newer_keys")
			skipped.Value = sourceOf(file.Tree, node)
			if file.MayBeHarness(node) {
				skipped.Finding.Message += ", but the daemon may read it as a harness"
			} else {
				skipped.Name, skipped.Verdict = node.Key, NotRead
			}
			found = append(found, skipped)
		}
	}
	if file, at := c.UnseenDropIns(); file != nil {
		const help = "name one directory, keep it beside this file, and keep its files plain; " +
			"git keeps an empty one if it holds a .gitkeep"
		found = append(found, hidden(file, at, "harness_d", "some drop-ins are out of sight", help))
	}
	return found
}

// sourceOf is the text of a value or, for a table, that of all the statements in it.
func sourceOf(tree *syntax.Tree, node *syntax.Node) string {
	if node.Form == syntax.Literal {
		return tree.Slice(node.Range)
	}
	var source strings.Builder
	for child := range node.Children() {
		source.WriteString(child.Key + " = " + sourceOf(tree, child) + "\n")
	}
	return source.String()
}
