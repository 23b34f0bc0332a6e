package rules

import (
	"cmp"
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

func checkName(c *checker, table *config.Table) {
	node, file := table.Node, table.File
	if file.IsJSON() {
		return // A record's name is the daemon's own, such as project/harness.
	}
	if table.HasTemplatedName() || table.VariantOf != nil && table.Owner == nil {
		return
	}
	if fault := table.Schema.NameFault(table.Name, file.Scope); fault != nil {
		d := diag.Diagnostic{
			Code: diag.InvalidName, Range: node.KeyRange,
			Message: "invalid name " + phrase.Quote(table.Name) + ": " + fault.Reason,
			Help:    fault.Help,
		}
		if fault.HasReplacement && node.Form == syntax.Headed {
			d.Fixes = renamingWithReferences(file, file.Tree.HeaderOf(node), fault.Replacement)
		}
		file.Report(d)
		c.MarkNameUncertain(table.Name)
	}
	// A header that TOML itself refuses as a repeat is reported already.
	first := table.DuplicateOf
	if first != nil && (node.Form != syntax.Headed || !file.Tree.HeaderOf(node).Repeated) {
		table.File.Report(diag.Diagnostic{
			Code: diag.DuplicateName, Range: node.KeyRange,
			Message: table.Schema.Name + " " + phrase.Quote(table.Name) +
				" is already declared, and a later table cannot override or extend it",
			Help:    "rename or remove one of the two",
			Related: []diag.Related{related(first.File, first.Node.KeyRange, "first declared here")},
		})
	}
}

// markNestedTablesUncertain allows for a table inside this one whose header is already reported.
func markNestedTablesUncertain(c *checker, table *config.Table) {
	if c.UncertainNames == nil || table.Owner != nil || !c.UncertainNames[cmp.Or(table.Name, table.Schema.Name)] {
		return
	}
	for i := range table.Schema.Keys {
		if key := &table.Schema.Keys[i]; key.Table != nil {
			table.MarkUncertain(key.Name)
		}
	}
}

// markHiddenDropIns allows for drop-ins behind a harness_d that is already reported.
func markHiddenDropIns(c *checker) {
	server := c.Find(schema.Server, "")
	field := server.Field("harness_d")
	if field != nil && c.Files[0].AllNameItsDropIns(field.Choices()) {
		return
	}
	hidden := server == nil && c.UncertainNames[schema.Server.Name] && strings.Contains(c.Files[0].Tree.Text, "harness_d")
	if hidden || field != nil && field.State == config.Uncertain {
		c.Partial = true
	}
	if field.IsTemplated() {
		c.Skip("A template decides harness_d, so drop-ins may be out of sight.")
	}
}

// isUndeclared reports whether a name is known to be missing, rather than out of sight or lost to another mistake.
func (c *checker) isUndeclared(kind *schema.Table, name string) bool {
	return c.Find(kind, name) == nil && !c.Partial && !c.UncertainNames[name] && !c.MayDeclare(kind, name)
}

func (c *checker) nearestName(file *config.File, kind *schema.Table, name string) (string, bool) {
	if file.Full(diag.Error) {
		return "", false
	}
	if c.names[kind] == nil {
		c.names[kind] = spell.NewIndex(c.Names(kind))
	}
	return c.names[kind].Nearest(name, nil)
}

func checkTriggers(c *checker, harness *config.Table, field *config.Field) {
	for item, trigger := range field.Strings() {
		word, name, _ := strings.Cut(trigger, ".")
		if c.isUndeclared(harness.File.Format.TopLevel(word), name) {
			d := diag.Diagnostic{
				Code: diag.UnknownReference, Range: item.Range,
				Message: "no " + word + " is named " + phrase.Quote(name),
				Help:    "declare [" + trigger + "] in the global file or a drop-in",
			}
			c.suggestSource(harness, item, &d)
			harness.File.Report(d)
		}
	}
}

// suggestSource looks for the channel or webhook that a trigger was meant to name.
func (c *checker) suggestSource(harness *config.Table, item *syntax.Node, d *diag.Diagnostic) {
	trigger := strings.TrimSpace(item.Text)
	name := trigger[strings.IndexAny(trigger, ".:/")+1:]
	var found []diag.Fix
	var literals []string
	offer := func(kind *schema.Table, nearest string) {
		meant := kind.Name + "." + nearest
		confidence := suggest.EntryConfidence(item, meant, suggest.NameConfidence(name, nearest, c.names[kind]))
		literal := syntax.Quote(meant)
		literals = append(literals, literal)
		found = append(found, fix("Change to "+literal, confidence, harness.File.Tree.Replace(item, literal)...))
	}
	kinds := []*schema.Table{schema.Channel, schema.Webhook}
	if strings.HasPrefix(trigger, "w") {
		slices.Reverse(kinds)
	}
	for _, kind := range kinds {
		if nearest, ok := c.nearestName(harness.File, kind, name); ok && kind.CheckName(nearest) == nil {
			offer(kind, nearest)
		}
	}
	if len(found) == 2 {
		// A channel and a webhook are alike. The written kind decides, unless the other has the very name.
		isDecided := strings.HasPrefix(trigger, kinds[0].Name) && c.Find(kinds[1], name) == nil
		found[0].Confidence, found[1].Confidence = min(found[0].Confidence, suggest.PreferredIf(isDecided)), diag.Optional
	}
	if found != nil {
		d.Help, d.Fixes = phrase.DidYouMean(phrase.Or(literals)), found
	}
}

func checkProfileMembers(c *checker, profile *config.Table, members *config.Field) {
	for item, name := range members.Strings() {
		c.checkMember(profile, item, name)
	}
}

func (c *checker) checkMember(profile *config.Table, item *syntax.Node, name string) {
	d, tree := diag.Diagnostic{Range: item.Range}, profile.File.Tree
	switch member := firedForm(c.Find(schema.Harness, name), profile); {
	case c.isUndeclared(schema.Harness, name):
		d.Code = diag.UnknownReference
		d.Message = "no harness is named " + phrase.Quote(name)
		d.Help = "declare it, or take it out of the profile"
		if meant, ok := c.nearestName(profile.File, schema.Harness, name); ok {
			d.Help = phrase.DidYouMean(phrase.Quote(meant))
			edits := tree.Replace(item, syntax.Quote(meant))
			confidence := suggest.EntryConfidence(item, meant, suggest.NameConfidence(name, meant, c.names[schema.Harness]))
			d.Fixes = fixes(fix("Change to "+phrase.Quote(meant), confidence, edits...))
		}
	case member != nil:
		firing := "triggers"
		if member.Field("schedule").Text() != "" {
			firing = "a schedule"
		}
		d.Code, d.Help = diag.KeyConflict, "take it out of the profile, which a fired harness does not need"
		d.Message = "harness " + phrase.Quote(name) + " has " + firing +
			", so it cannot be in a profile, which would start it outside its firings"
		d.Related = []diag.Related{related(member.File, member.Anchor(), "the harness is declared here")}
	default:
		return
	}
	d.Fixes = append(d.Fixes, fix("Remove "+phrase.Quote(name)+" from the profile", diag.Optional, tree.Remove(item)...))
	profile.File.Report(d)
}

// firedForm returns the harness if it is fired or, in a template, such a form of it that goes with the profile.
func firedForm(harness, profile *config.Table) *config.Table {
	for form := range harness.Forms() {
		if IsFired(form) && form.IsBeside(profile) {
			return form
		}
	}
	return nil
}
