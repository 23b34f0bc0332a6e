package rules

import (
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/phrase"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// The rules on package.toml that its schema cannot state.

func packagedHarnessRelations() []relation {
	var relations []relation
	for i := 1; i < len(schema.PromptKeys); i++ {
		relations = append(relations, whenPresent(schema.PromptKeys[i]).
			excludes(present(schema.PromptKeys[:i]...), "a package has one prompt key, even if another is empty").
			helped("keep one of the two"))
	}
	return relations
}

// checkNoReferences refuses ${ in any string, also in one that would be dropped for its type.
func checkNoReferences(_ *checker, table *config.Table) {
	const opening = "${"
	for _, field := range table.Fields {
		if field.Key.Status != schema.Current {
			continue
		}
		for item := range field.Strings() {
			start := strings.Index(item.Text, opening)
			if start < 0 {
				continue
			}
			reportInvalid(table, field, diag.Diagnostic{
				Code: diag.InvalidValue, Range: table.File.Tree.Locate(item).Range(start, start+len(opening)),
				Message: field.Key.Name + " may not hold " + opening + ", since a package may not refer to secrets",
				Help:    "write $NAME where a shell reads it, and name the variable with [[env]]",
			})
		}
	}
}

func checkEnvNames(c *checker) {
	seen := map[string]*config.Field{}
	for _, entry := range c.All(schema.EnvEntry) {
		name := entry.Valid("name")
		if name == nil {
			continue
		}
		first := seen[name.Text()]
		if first == nil {
			seen[name.Text()] = name
			continue
		}
		reportInvalid(entry, name, diag.Diagnostic{
			Code: diag.DuplicateName, Range: name.Node.Range,
			Message: "the variable " + phrase.Quote(name.Text()) + " already has an [[env]] entry",
			Help:    "rename or remove one of the two",
			Related: []diag.Related{related(entry.File, first.Node.Range, "first named here")},
		})
	}
}

func checkSuggestedTriggers(_ *checker, defaults *config.Table, field *config.Field) {
	report := func(node *syntax.Node, reason, help string) {
		reportInvalid(defaults, field, diag.Diagnostic{
			Code: diag.InvalidValue, Range: node.Range, Message: "invalid triggers: " + reason, Help: help,
		})
	}
	check := func(node *syntax.Node, trigger string) {
		if fault := schema.CheckTrigger(strings.TrimSpace(trigger)); fault != nil {
			report(node, fault.Reason, "write a name such as webhook.ci")
		}
	}
	if field.Node.Kind == syntax.Array {
		for item, trigger := range field.Strings() {
			check(item, trigger)
		}
		return
	}
	seen := map[string]bool{}
	for trigger := range strings.SplitSeq(field.Text(), ",") {
		trigger = strings.TrimSpace(trigger)
		if trigger == "" || field.State != config.Valid {
			continue
		}
		check(field.Node, trigger)
		if seen[trigger] {
			report(field.Node, phrase.Quote(trigger)+" is there twice", "remove the repeat")
		}
		seen[trigger] = true
	}
	if len(seen) == 0 {
		report(field.Node, "it names no channel or webhook", "name one, or remove the key")
	}
}

// checkPackageName warns of a name that no `source` can reach.
func checkPackageName(_ *checker, table *config.Table, name *config.Field) {
	directory := table.File.PackageDirName()
	if directory == "" || directory == name.Text() {
		return
	}
	d := diag.Diagnostic{
		Code: diag.PackageUnusable, Range: name.Node.Range,
		Message: "the package's directory is " + phrase.Quote(directory) +
			", and the daemon refuses a source whose manifest has another name",
		Help: "give the two the same name",
	}
	if name.Key.Check(directory) == nil {
		d.Fixes = fixes(Choice(table, "name", directory, ""))
	}
	reportField(table, name, d)
}

// CheckAsUsed tells a package's author what the rules for harnesses say of the packaged keys.
// An error there is only a warning here, since a harness may override the key.
func CheckAsUsed(manifest *config.File, check func(*config.Config)) {
	if manifest.ManifestTable(schema.PackagedHarness) == nil {
		return
	}
	used := manifest.AsUsed()
	check(used)
	manifest.Config.Inputs = append(manifest.Config.Inputs, used.Inputs...)
	for _, sentence := range used.Skipped {
		manifest.Config.Skip(sentence)
	}
	for _, d := range used.Entry.Diagnostics {
		if d.Severity == diag.Error {
			d.Code, d.Severity = diag.PackageUnusable, diag.Warning
			d.Message = "a harness that uses this package would be refused: " + d.Message
		}
		isSame := func(other diag.Diagnostic) bool { return other.Code == d.Code && other.Range == d.Range }
		if !slices.ContainsFunc(manifest.Diagnostics, isSame) {
			manifest.Report(d)
		}
	}
	manifest.Omitted += used.Entry.Omitted
}
