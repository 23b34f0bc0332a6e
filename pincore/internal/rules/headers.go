package rules

import (
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/spell"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

func (c *checker) reportStray(file *config.File, stray config.Stray) {
	if file.OnlyCounts() {
		file.Omitted++
		return
	}
	header, shown := stray.Header, syntax.Clip(file.Tree.Slice(stray.At))
	d := diag.Diagnostic{Code: diag.UnknownTable, Range: stray.At}
	switch stray.Fault {
	case config.OutOfScope:
		d = wrongScope(file, shown, stray.At, "move it to the global file")
		if header.Keys[0].Name == schema.ProjectTable.Name {
			d.Help = "it belongs in a project's own harness.toml"
		}
	case config.BareInDropIn:
		d = wrongScope(file, "the one-word header "+shown, stray.At, "name a harness as [harness.NAME]")
		d.Fixes = rewriting(file, header, 0, 1, "harness."+file.Tree.Slice(header.Keys[0].Range), diag.Preferred)
	case config.ArrayHeader:
		d.Message, d.Help = shown+" is an array of tables, and only [[server.key]] may be one", "use single brackets, with a name for each table, as in [harness.NAME]"
		if isOnly := header.Table.Parent.First.Next == nil; isOnly && len(header.Keys) > 1 && config.Classify(file.Scope, header.Keys, false).Fault == config.NoFault {
			d.Fixes = fixes(fix("Use single brackets", diag.Preferred, diag.Edit{Range: stray.At, Text: file.Tree.Text[stray.At.Start+1 : stray.At.End-1]}))
		}
	case config.KeyWithoutServer:
		d.Code, d.Message, d.Help = diag.HeaderNeeded, "[[server.key]] is only read in a file that has a [server] header", "add one"
		if header.Table.Parent.Parent.Form == syntax.Implied {
			d.Fixes = fixes(fix("Add [server]", diag.Certain, syntax.Insert(stray.At.Start, "[server]"+file.Tree.Newline())))
		}
	case config.NoSuchTable:
		d.Message = "unknown table " + shown
		c.explainUnknownTable(file, header, &d)
	default:
		d = misreadHeader(file, stray)
	}
	file.Report(d)
}

func topLevelNames(scope schema.Scope, named bool) []string {
	var names []string
	for _, kind := range schema.Tables {
		if slices.Contains(kind.In, scope) && (kind.Named == named || named && kind == schema.Budget) {
			names = append(names, kind.Name)
		}
	}
	return names
}

func (c *checker) explainUnknownTable(file *config.File, header *syntax.Header, d *diag.Diagnostic) {
	keys, kind := header.Keys, schema.TopLevel(header.Keys[0].Name)
	last := keys[len(keys)-1].Name
	if explainNestingTrap(file, header, d) {
		return
	}
	offer := func(from, to int, text string, confidence diag.Confidence) {
		d.Fixes = rewriting(file, header, from, to, text, confidence)
		d.Help = didYouMean(syntax.Clip(rewritten(file.Tree, header, from, to, text)))
	}
	nested, meansNested := "", false
	if kind != nil {
		nested, meansNested = suggestFrom(last, kind.Spelling())
	}
	switch meant, misspelt := suggest(keys[0].Name, topLevelNames(file.Scope, true)); {
	case kind == nil && misspelt:
		offer(0, 1, meant, spellingConfidence(keys[0].Name, meant))
	case kind == nil && len(keys) == 2 && last == schema.Pin.Name:
		offer(0, 1, "harness."+file.Tree.Slice(keys[0].Range), diag.Preferred)
	case kind == nil:
		d.Help = "the tables with a name are " + and(topLevelNames(file.Scope, true))
	case kind == schema.Harness && len(keys) == 3 && nested == schema.Pin.Name:
		offer(2, 3, nested, spellingConfidence(last, nested))
	case kind == schema.Server && nested == schema.ServerKey.Name:
		d.Help = didYouMean(schema.ServerKey.Header)
	case kind.Key(last) != nil && kind.Key(last).Status == schema.Retired:
		d.Help = kind.Key(last).Doc
		file.MarkSecret(diag.Range{Start: header.Range.End, End: header.End})
	case meansNested && len(keys) == 3:
		d.Help = "set " + nested + " as a key of " + kind.Header
	case kind.Named:
		d.Help = "a name may not contain a dot, and the only table below one is a harness's model_pin"
	default:
		d.Help = kind.Header + " has no tables below it"
	}
}

func keySpan(header *syntax.Header, from, to int) diag.Range {
	return diag.Range{Start: header.Keys[from].Range.Start, End: header.Keys[to-1].Range.End}
}

func rewritten(tree *syntax.Tree, header *syntax.Header, from, to int, text string) string {
	span := keySpan(header, from, to)
	return tree.Text[header.Range.Start:span.Start] + text + tree.Text[span.End:header.Range.End]
}

// rewriting is the fix that replaces the keys [from, to) of a header, and of the headers below its table.
// There is none if that would define a table twice.
func rewriting(file *config.File, header *syntax.Header, from, to int, text string, confidence diag.Confidence) []diag.Fix {
	tree, result := file.Tree, rewritten(file.Tree, header, from, to, text)
	var path []string
	for _, key := range syntax.Parse(result).Headers[0].Keys {
		path = append(path, key.Name)
	}
	for length := 1; length <= len(path); length++ {
		if node := tree.Lookup(path[:length]...); node != nil && (node.Form < syntax.Headed || length == len(path) && node.Form == syntax.Headed) {
			return nil
		}
	}
	edits := []diag.Edit{{Range: keySpan(header, from, to), Text: text}}
	header.Table.Walk(func(node *syntax.Node) bool {
		if node.Form == syntax.Headed && node.Kind == syntax.Table {
			edits = append(edits, diag.Edit{Range: keySpan(tree.HeaderAt(node.Range.Start), from, to), Text: text})
		}
		return node.Form != syntax.Literal
	})
	return fixes(fix("Change to "+syntax.Clip(result), confidence, edits...))
}

func renaming(file *config.File, header *syntax.Header, name string, confidence diag.Confidence) []diag.Fix {
	return rewriting(file, header, len(header.Keys)-1, len(header.Keys), syntax.QuoteKey(name), confidence)
}

var hasKind = present("harness", "source", "cmd", "agent")

// checkImpostor reports a table that the daemon reads as a harness, but that was meant as something else.
// The daemon would only say that it lacks the harness key.
func (c *checker) checkImpostor(table *config.Table, earlier []*config.Table) bool {
	if table.Schema != schema.Harness || !table.Bare && table.Name != schema.Pin.Name || table.Node.Form != syntax.Headed {
		return false
	}
	namesKind := func(node *syntax.Node) bool { meant, _ := suggest(node.Key, []string{"harness"}); return meant != "" }
	word, name, _ := strings.Cut(strings.Replace(table.Name, "-", "_", 1), "_")
	lacksDot := name != "" && word != schema.Harness.Name && slices.Contains(topLevelNames(table.File.Scope, true), word)
	if hasKind.holds(table) != no || !lacksDot && slices.ContainsFunc(table.Unknown, namesKind) {
		return false
	}
	file, header := table.File, table.File.Tree.HeaderAt(table.Node.Range.Start)
	if file.OnlyCounts() {
		file.Omitted++
		return true
	}
	shown := syntax.Clip(file.Tree.Slice(header.Range))
	d := diag.Diagnostic{Code: diag.UnknownTable, Range: header.Range, Message: "unknown table " + shown + ", which the daemon would read as a harness"}
	switch meant, misspelt := spell.Nearest(table.Name, topLevelNames(file.Scope, false)); {
	case table.Name == schema.Pin.Name:
		d.Help = "a pin's header names its harness, as in " + schema.Pin.Header
		for _, owner := range slices.Backward(earlier[max(len(earlier)-1, 0):]) {
			if owner.Schema == schema.Harness && !owner.Bare {
				d.Fixes = rewriting(file, header, 0, len(header.Keys), "harness."+syntax.QuoteKey(owner.Name)+".model_pin", diag.Preferred)
				c.Doubt(owner.Name)
			}
		}
	case table.Name == schema.ProjectTable.Name:
		d = wrongScope(file, shown, header.Range, "remove it, or check this file as a project file")
	case table.Name == schema.Daemon.Name:
		d = wrongScope(file, shown, header.Range, "move it to the global file")
	case schema.TopLevel(table.Name) != nil:
		d = loneParent(table)
	case lacksDot:
		name = table.Name[len(word)+1:]
		dotted := word + "." + syntax.QuoteKey(name)
		d.Help, d.Fixes = didYouMean("["+syntax.Clip(dotted)+"]"), rewriting(file, header, 0, 1, dotted, diag.Preferred)
		c.Doubt(name)
	case misspelt:
		d.Help, d.Fixes = didYouMean("["+meant+"]"), renaming(file, header, meant, spellingConfidence(table.Name, meant))
		c.Doubt(meant)
	case len(table.Fields) > len(table.Unknown):
		return false
	default:
		d.Help = "write a harness as [harness.NAME], with a harness key; the other tables are " + strings.Join(topLevelNames(file.Scope, false), ", ")
	}
	file.Report(d)
	return true
}
