package rules

import (
	"slices"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/phrase"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/spell"
	"github.com/pin-lsp/pin-lsp/pincore/internal/suggest"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

func checkBadHeaders(c *checker, file *config.File) {
	for _, bad := range file.BadHeaders {
		c.reportBadHeader(file, bad)
	}
}

func (c *checker) reportBadHeader(file *config.File, bad config.BadHeader) {
	if file.OnlyCounts() {
		file.Omitted++
		return
	}
	header, shown := bad.Header, syntax.Clip(file.Tree.Slice(bad.At))
	d := diag.Diagnostic{Code: diag.UnknownTable, Range: bad.At}
	switch bad.Fault {
	case config.OutOfScope:
		d = wrongScope(file, shown, bad.At, "move it to the global file")
		if header.Keys[0].Name == schema.ProjectTable.Name {
			d.Help = "it belongs in a project's own harness.toml"
		}
	case config.BareInDropIn:
		d = wrongScope(file, "the one-word header "+shown, bad.At, "name a harness as [harness.NAME]")
		confidence := suggest.PreferredIf(header.Table.Child("harness") != nil || header.Table.Child("source") != nil)
		d.Fixes = rewriting(file, header, 0, 1, "harness."+file.Tree.Slice(header.Keys[0].Range), confidence)
	case config.ArrayHeader:
		d.Message = shown + " is an array of tables, and only [[server.key]] may be one"
		d.Help = "use single brackets, with a name for each table, as in [harness.NAME]"
		isOnly := header.Table.Parent.First.Next == nil
		if isOnly && len(header.Keys) > 1 && file.Classify(header.Keys, false).Fault == config.NoFault {
			single := file.Tree.Text[bad.At.Start+1 : bad.At.End-1]
			d.Fixes = fixes(fix("Use single brackets", diag.Preferred, diag.Edit{Range: bad.At, Text: single}))
		}
	case config.ParentMissing:
		length := file.Format.TopLevel(header.Keys[0].Name).HeaderLength()
		parent := "[" + file.Tree.Slice(keySpan(header, 0, length)) + "]"
		d.Code, d.Help = diag.HeaderNeeded, "add one"
		d.Message = shown + " is only read in a file that has a " + syntax.Clip(parent) + " header"
		if file.LookUp(header.Keys[:length]).Form == syntax.Implied {
			insertion := syntax.Insert(bad.At.Start, parent+file.Tree.Newline())
			d.Fixes = fixes(fix("Add "+syntax.Clip(parent), diag.Certain, insertion))
		}
	case config.NoSuchTable:
		d.Message = "unknown table " + shown
		c.explainUnknownTable(file, header, &d)
	default:
		d = misreadHeader(file, bad)
	}
	file.Report(d)
}

// topLevelNames lists the first words of the headers that the file takes: with a name in them, or without.
func topLevelNames(file *config.File, named bool) []string {
	var names []string
	for _, kind := range file.Format.Tables {
		holdsNamed := slices.ContainsFunc(kind.Keys, func(key schema.Key) bool { return key.Type == schema.TableMap })
		if slices.Contains(kind.In, file.Scope) && (kind.Named == named || named && holdsNamed) {
			names = append(names, kind.Name)
		}
	}
	return names
}

func (c *checker) explainUnknownTable(file *config.File, header *syntax.Header, d *diag.Diagnostic) {
	keys, kind := header.Keys, file.Format.TopLevel(header.Keys[0].Name)
	last := keys[len(keys)-1].Name
	if explainNestingTrap(file, header, d) {
		return
	}
	offer := func(from, to int, text string, confidence diag.Confidence) {
		d.Fixes = rewriting(file, header, from, to, text, confidence)
		d.Help = phrase.DidYouMean(syntax.Clip(rewritten(file.Tree, header, from, to, text)))
	}
	nested, meansNested := "", false
	if kind != nil {
		nested, meansNested = suggest.NameIn(last, kind.Spelling())
	}
	switch meant, misspelt := suggest.Name(keys[0].Name, topLevelNames(file, true)); {
	case kind == nil && misspelt && meant == schema.Harness.Name && !spell.Near(keys[0].Name, meant):
		// Another word for a harness, such as adapter, may also be a table of a newer daemon.
		offer(0, 1, meant, diag.Optional)
		d.Help = "a harness is written " + schema.Harness.Header + newerKeyHint(file, keys[0].Name)
	case kind == nil && misspelt:
		confidence := suggest.SpellingConfidence(keys[0].Name, meant)
		offer(0, 1, meant, confidence)
		if confidence == diag.Optional {
			d.Help += " If not, remove it" + newerKeyHint(file, keys[0].Name)
		}
	case kind == nil && len(keys) == 2 && last == schema.Pin.Name:
		offer(0, 1, "harness."+file.Tree.Slice(keys[0].Range), diag.Preferred)
	case kind == nil:
		d.Help = "the tables with a name are " + phrase.And(topLevelNames(file, true)) + newerKeyHint(file, keys[0].Name)
	case meansNested && kind.Key(nested).Type == schema.SubTable && len(keys) == kind.HeaderLength()+1:
		offer(len(keys)-1, len(keys), nested, max(suggest.SpellingConfidence(last, nested), diag.Preferred))
	case meansNested && kind.Key(nested).Table != nil && kind.Key(nested).Type != schema.SubTable:
		d.Help = phrase.DidYouMean(kind.Key(nested).Table.Header)
	case kind.Key(last) != nil && kind.Key(last).Status == schema.Retired:
		d.Help = kind.Key(last).Doc
	case meansNested && len(keys) == 3:
		d.Help = "set " + nested + " as a key of " + kind.Header
	case kind.Named:
		d.Help = "a name may not contain a dot, and the only table below one is a harness's model_pin" +
			newerKeyHint(file, kind.Name+"."+keys[2].Name)
	default:
		d.Help = kind.Header + " has no such table below it" + newerKeyHint(file, kind.Name+"."+keys[1].Name)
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
func rewriting(
	file *config.File, header *syntax.Header, from, to int, text string, confidence diag.Confidence,
) []diag.Fix {
	tree, result := file.Tree, rewritten(file.Tree, header, from, to, text)
	var path []string
	// The header itself may lack a bracket, so only the new keys are parsed.
	newKeys := syntax.Parse("[" + text + "]").Headers[0].Keys
	for _, key := range slices.Concat(header.Keys[:from], newKeys, header.Keys[to:]) {
		path = append(path, key.Name)
	}
	for length := 1; length <= len(path); length++ {
		node := tree.Lookup(path[:length]...)
		if node != nil && (node.Form < syntax.Headed || length == len(path) && node.Form == syntax.Headed) {
			return nil
		}
	}
	edits := []diag.Edit{{Range: keySpan(header, from, to), Text: text}}
	header.Table.Walk(func(node *syntax.Node) bool {
		if node.Form == syntax.Headed && node.Kind == syntax.Table {
			edits = append(edits, diag.Edit{Range: keySpan(tree.HeaderOf(node), from, to), Text: text})
		}
		return node.Form != syntax.Literal
	})
	return fixes(fix("Change to "+syntax.Clip(result), confidence, edits...))
}

func renaming(file *config.File, header *syntax.Header, name string, confidence diag.Confidence) []diag.Fix {
	return rewriting(file, header, len(header.Keys)-1, len(header.Keys), syntax.QuoteKey(name), confidence)
}

// checkUnreadTables reports the mistakes below the headers that declare no table. It offers no fix on a guess.
func checkUnreadTables(file *config.File) {
	if file.Unread == nil {
		return
	}
	file.Config.Skip("The keys below a header with a mistake were checked only in part.")
	guessed := file.AsGuessed()
	runPasses(guessed)
	for _, d := range guessed.Entry.Diagnostics {
		header := file.Tree.HeaderAt(d.Range.Start)
		isBelow := header != nil && guessed.Entry.TableOf(header.Table) != nil && d.Range.Start >= header.Range.End
		if isBelow && d.Code != diag.InvalidDirective {
			d.Fixes = nil
			file.Report(d)
		}
	}
}
