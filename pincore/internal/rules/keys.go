package rules

import (
	"cmp"
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/load"
	"github.com/pin-lsp/pin-lsp/pincore/internal/phrase"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/spell"
	"github.com/pin-lsp/pin-lsp/pincore/internal/suggest"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

func checkUnknownKeys(_ *checker, table *config.Table) {
	var misplaced []*syntax.Node
	for _, node := range table.Unknown {
		switch {
		case table.File.OnlyCounts():
			table.File.Omitted++
		case node.Form == syntax.Literal && confusedWith(table) != nil && confusedWith(table).Key(node.Key) != nil:
			misplaced = append(misplaced, node)
		default:
			reportUnknownKey(table, node)
		}
	}
	switch {
	case misplaced == nil:
	case table.Schema == schema.Pin:
		reportHarnessKeysInPin(table, misplaced)
	default:
		reportPinKeysInHarness(table, misplaced)
	}
}

// confusedWith is the pin for a harness, and the reverse: their keys are easily put in the wrong one.
func confusedWith(table *config.Table) *schema.Table {
	switch table.Schema {
	case schema.Harness:
		return schema.Pin
	case schema.Pin:
		return schema.Harness
	}
	return nil
}

func reportUnknownKey(table *config.Table, node *syntax.Node) {
	tree, names := table.File.Tree, table.Schema.KeyNames()
	d := diag.Diagnostic{
		Code: diag.UnknownKey, Range: node.KeyRange,
		Message: "unknown key " + phrase.Quote(node.Key) + " in " + table.Title(),
	}
	meant, ok := suggest.NameIn(node.Key, table.Schema.Spelling())
	if admitted := func(name string) bool { return Admits(table, name, "") }; ok && !admitted(meant) {
		other, _ := table.Schema.Spelling().Nearest(node.Key, admitted)
		meant = cmp.Or(other, meant)
	}
	lookalike := ""
	if !ok {
		lookalike = table.Schema.Spelling().Lookalike(node.Key)
	}
	switch {
	case ok && node.Kind == syntax.Table && !fits(table.Schema.Key(meant), syntax.Table):
		d.Help = "the nearest key is " + meant + ", which takes " + withArticle(table.Schema.Key(meant).Type) +
			" rather than a table"
		table.MarkUncertain(meant)
	case ok:
		d.Help = phrase.DidYouMean(meant)
		d.Fixes = respelling(table, node, meant)
		if meant == schema.Pin.Name && table.Pin != nil {
			table.Pin.MarkAllUncertain()
		}
		table.MarkUncertain(meant)
	case table.Schema.Named && table.Owner != nil && node.Form >= syntax.Headed:
		d.Help = "if it is part of the name, put the whole name in quotes"
		table.MarkAllUncertain()
	case lookalike != "":
		d.Help = "remove it; " + lookalike + " is spelt alike, but has another meaning or unit"
		table.MarkUncertain(lookalike)
	case len(names) <= phrase.MaxListed:
		d.Help = "remove it, or use " + phrase.Or(names) + newerKeyHint(table.File, table.NewerKeyEntry(node.Key))
	default:
		d.Help = "remove it" + newerKeyHint(table.File, table.NewerKeyEntry(node.Key))
	}
	note := ""
	if table.Schema == schema.Pin || meant == schema.Pin.Name {
		note = " (may weaken the pin)"
	}
	d.Fixes = append(d.Fixes, fix("Remove "+phrase.Quote(node.Key)+note, diag.Optional, tree.Remove(node)...))
	table.File.Report(d)
}

// newerKeyHint ends the help for an unknown key or table, since the daemon gains keys faster than these rules do.
func newerKeyHint(file *config.File, entry string) string {
	if file.Kind != load.ConfigFile || file.IsJSON() {
		return ""
	}
	return "; if your daemon is newer and has it, add " + phrase.Quote(entry) + " to newer_keys in " + load.SettingsName
}

// respelling is the fix that gives a key the name that it was meant to have, if that is free.
func respelling(table *config.Table, node *syntax.Node, meant string) []diag.Fix {
	tree, other := table.File.Tree, table.Field(meant)
	// That another branch of a template has the key is no reason against it here.
	isFree := other == nil || other.IsTemplated() && other.Node == nil
	switch {
	case !isFree && other.Node != node && !canMerge(node, other.Node):
		return nil
	case node.Text == "true" && table.Schema.Key(meant).Value(node.Key) != nil:
		literal := syntax.Quote(node.Key)
		edits := append(tree.RenameKey(node, meant), tree.Replace(node, literal)...)
		return fixes(fix("Change to "+meant+" = "+literal, diag.Preferred, edits...))
	}
	if node.Kind == syntax.Bool && table.Schema.Key(meant).Values != nil && !spell.Near(node.Key, meant) {
		return nil // With zdr = false, no value of data_policy is named.
	}
	return fixes(fix("Change to "+meant, keyConfidence(table, node, meant), tree.RenameKey(node, meant)...))
}

// canMerge reports whether a and b are small tables of dotted keys, and have no key in common.
func canMerge(a, b *syntax.Node) bool {
	if b == nil || a.Form != syntax.Dotted || b.Form != syntax.Dotted {
		return false
	}
	looked := 0
	for child := range a.Children() {
		looked++
		if looked > phrase.MaxListed || b.Child(child.Key) != nil {
			return false
		}
	}
	return true
}

// misplacedKeys starts the one diagnostic for keys that stand in the wrong half of a pinned harness.
func misplacedKeys(
	file *config.File, nodes []*syntax.Node, home *schema.Table, where string,
) (diag.Diagnostic, []string) {
	d := diag.Diagnostic{Code: diag.UnknownKey, Range: nodes[0].KeyRange}
	names := make([]string, len(nodes))
	for i, node := range nodes {
		names[i] = home.Key(node.Key).Name
		if i > 0 {
			d.Related = append(d.Related, related(file, node.KeyRange, "so does "+names[i]))
		}
	}
	d.Message = phrase.And(names) + phrase.Agree(len(names), " belongs", " belong") + " to " + where
	return d, names
}

// move is the fix that takes keys into another table, unless one is there already.
func move(title string, nodes []*syntax.Node, names []string, into *config.Table) []diag.Fix {
	tree := into.File.Tree
	entries := make([]syntax.Entry, len(nodes))
	hasHeader := into.Node.Form == syntax.Headed || into.Pin != nil && into.Pin.Node.Form == syntax.Headed
	free := hasHeader && !into.Undeclared
	for i, node := range nodes {
		entries[i] = syntax.Entry{Key: names[i], Literal: tree.Slice(node.Range)}
		free = free && into.Field(names[i]) == nil
		into.MarkUncertain(names[i])
	}
	if !free || nodes[0].Parent.Form != syntax.Headed {
		return nil
	}
	// A lone enabled is as likely meant to switch the pin, and would then switch the whole harness.
	confidence := suggest.PreferredIf(len(names) > 1 || names[0] != "enabled")
	return fixes(fix(title, confidence, append(tree.Append(into.Node, entries...), tree.Remove(nodes...)...)...))
}

func reportHarnessKeysInPin(pin *config.Table, nodes []*syntax.Node) {
	d, names := misplacedKeys(pin.File, nodes, schema.Harness, "the harness, not to its pin")
	d.Help = "move " + phrase.Agree(len(nodes), "it", "them") + " under the harness's own header"
	d.Fixes = move("Move to the harness", nodes, names, pin.Owner)
	pin.File.Report(d)
}

func reportPinKeysInHarness(harness *config.Table, nodes []*syntax.Node) {
	d, names := misplacedKeys(harness.File, nodes, schema.Pin, "the model pin, not to the harness")
	d.Help = "put " + phrase.Agree(len(nodes), "it", "them") + " under [harness." +
		syntax.Clip(syntax.QuoteKey(harness.Name)) + ".model_pin]"
	if harness.Pin != nil {
		d.Fixes = move("Move to the pin", nodes, names, harness.Pin)
	} else if harness.Field(schema.Pin.Name) == nil {
		if model := harness.Valid("model"); model != nil && !model.Packaged {
			model.State = config.Uncertain
			nodes = append(nodes, model.Node)
		}
		var edits []diag.Edit
		for _, node := range nodes {
			edits = append(edits, syntax.Insert(node.Start, schema.Pin.Name+"."))
		}
		d.Fixes = fixes(fix("Make them keys of model_pin", diag.Preferred, edits...))
		harness.MarkUncertain(schema.Pin.Name)
	}
	harness.File.Report(d)
}

// checkKey checks a key's status, scope and letter case.
func checkKey(table *config.Table, field *config.Field) {
	key, node := field.Key, field.Node
	switch {
	case key.Status == schema.Retired:
		reportRetired(table, field)
	case key.Status == schema.Refused:
		reportUncertain(table, field, diag.Diagnostic{
			Code: diag.UnknownKey, Range: node.KeyRange,
			Message: key.Name + " is not allowed in " + table.Title() + " of a package",
			Help:    key.Doc,
			Fixes:   fixes(removal(table, field, diag.Optional)),
		})
	case outOfScope(field, table.File.Scope):
		const help = "move this harness to the global file, or remove the key"
		remove := removal(table, field, diag.Optional)
		reportUncertain(table, field, wrongScope(table.File, key.Name, node.KeyRange, help, remove))
	case node.Key != key.Name:
		d := diag.Diagnostic{
			Code: diag.KeyCase, Range: node.KeyRange,
			Message: phrase.Quote(node.Key) + " is in the wrong letter case, " +
				"and only loads because the daemon ignores case in keys",
			Help: "write " + key.Name,
		}
		if first := table.Field(key.Name); first == field || key.Table != nil {
			d.Fixes = respelling(table, node, key.Name)
		} else {
			d.Message = phrase.Quote(node.Key) + " is " + key.Name +
				" again, and which of the two wins varies from load to load"
			d.Help = "remove one"
			d.Related = []diag.Related{related(table.File, first.Node.KeyRange, "also set here")}
			d.Fixes = fixes(fix("Remove "+phrase.Quote(node.Key), diag.Optional, table.File.Tree.Remove(node)...))
		}
		table.File.Report(d)
	}
}

// keyConfidence also looks at the value, and at the other keys that the written one could stand for.
func keyConfidence(table *config.Table, node *syntax.Node, meant string) diag.Confidence {
	key, confidence := table.Schema.Key(meant), suggest.SpellingConfidence(node.Key, meant)
	startsAnother := func(name string) bool { return name != meant && strings.HasPrefix(name, node.Key+"_") }
	switch {
	case confidence == diag.Certain:
		return confidence
	case confidence == diag.Preferred:
		return suggest.PreferredIf(!slices.ContainsFunc(table.Schema.KeyNames(), startsAnother))
	case !fits(key, node.Kind) || !Admits(table, meant, ""):
		return diag.Optional
	case key.Values != nil:
		return suggest.PreferredIf(key.Value(node.Text) != nil)
	}
	return suggest.PreferredIf(suggest.IsSynonym(node.Key, meant) || key.Table != nil)
}
