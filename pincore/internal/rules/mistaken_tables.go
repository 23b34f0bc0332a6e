package rules

import (
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/phrase"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/spell"
	"github.com/pin-lsp/pin-lsp/pincore/internal/suggest"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

var hasKind = present("harness", "source", "cmd", "agent")

// checkMistakenTables reports the tables that the daemon reads as harnesses, but that were meant as
// something else. The daemon would only say that they lack the harness key.
func checkMistakenTables(c *checker, file *config.File) {
	var previous *config.Table
	for _, table := range file.Tables {
		hasOddHeader := table.Node.Form == syntax.Headed && (table.Bare || table.Name == schema.Pin.Name)
		if table.Schema == schema.Harness && hasOddHeader && hasKind.holds(table) == no {
			c.checkMistakenTable(table, previous)
		}
		previous = table
	}
}

func isMisspeltKind(node *syntax.Node) bool {
	_, isNear := suggest.Name(node.Key, []string{"harness"})
	return isNear
}

func (c *checker) checkMistakenTable(table, previous *config.Table) {
	// A header such as [webhook_ci] has a dash or an underscore where its dot belongs.
	word, name, _ := strings.Cut(strings.Replace(table.Name, "-", "_", 1), "_")
	lacksDot := name != "" && word != schema.Harness.Name && slices.Contains(topLevelNames(table.File, true), word)
	if !lacksDot && slices.ContainsFunc(table.Unknown, isMisspeltKind) {
		return
	}
	file, header := table.File, table.File.Tree.HeaderOf(table.Node)
	if file.OnlyCounts() {
		file.Omitted++
		table.Skipped = true
		return
	}
	shown := syntax.Clip(file.Tree.Slice(header.Range))
	d := diag.Diagnostic{
		Code: diag.UnknownTable, Range: header.Range,
		Message: "unknown table " + shown + ", which the daemon would read as a harness",
	}
	switch meant, misspelt := spell.Nearest(table.Name, topLevelNames(file, false)); {
	case table.Name == schema.Pin.Name:
		d.Help = "a pin's header names its harness, as in " + schema.Pin.Header
		if previous != nil && previous.Schema == schema.Harness && !previous.Bare {
			path := "harness." + syntax.QuoteKey(previous.Name) + ".model_pin"
			d.Fixes = rewriting(file, header, 0, len(header.Keys), path, diag.Preferred)
			c.MarkNameUncertain(previous.Name)
		}
	case table.Name == schema.ProjectTable.Name:
		d = wrongScope(file, shown, header.Range, "remove it, or check this file as a project file")
	case table.Name == schema.Daemon.Name:
		d = wrongScope(file, shown, header.Range, "move it to the global file")
	case file.Format.TopLevel(table.Name) != nil:
		d = loneParent(table)
	case lacksDot:
		name = table.Name[len(word)+1:]
		dotted := word + "." + syntax.QuoteKey(name)
		d.Help = phrase.DidYouMean("[" + syntax.Clip(dotted) + "]")
		d.Fixes = rewriting(file, header, 0, 1, dotted, diag.Preferred)
		c.MarkNameUncertain(name)
	case misspelt:
		d.Help = phrase.DidYouMean("[" + meant + "]")
		d.Fixes = renaming(file, header, meant, suggest.SpellingConfidence(table.Name, meant))
		c.MarkNameUncertain(meant)
	case len(table.Fields) > len(table.Unknown):
		return
	default:
		d.Help = "write a harness as [harness.NAME], with a harness key; the other tables are " +
			strings.Join(topLevelNames(file, false), ", ") + newerKeyHint(file, table.Name)
	}
	file.Report(d)
	table.Skipped = true
}
