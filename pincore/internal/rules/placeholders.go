package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/grammar"
	"github.com/pin-lsp/pin-lsp/pincore/internal/phrase"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/suggest"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

type parsedText struct {
	placeholders []grammar.Placeholder
	faults       []*grammar.Error
}

func parsePlaceholders(text string, place grammar.Places) parsedText {
	placeholders, faults := grammar.ParsePlaceholders(text)
	parsed := parsedText{placeholders[:0], faults}
	for _, placeholder := range placeholders {
		if fault := placeholder.Check(place); fault != nil {
			parsed.faults = append(parsed.faults, fault)
		} else if !placeholder.Literal {
			parsed.placeholders = append(parsed.placeholders, placeholder)
		}
	}
	return parsed
}

// demand is what a harness must have for a required placeholder to be filled on every run.
type demand struct {
	condition
	// notInPrompts says that nothing is demanded of a prompt template.
	notInPrompts bool
}

var demands = [...]demand{
	grammar.NeedsFiring:  {fired, false},
	grammar.NeedsEvent:   {both(set("triggers"), not(set("schedule"))).called("triggers and no schedule"), false},
	grammar.NeedsModel:   {set("model", "model_pin").called("model or a model_pin"), true},
	grammar.NeedsPackage: {set("source").called("a source package"), true},
}

// Lacks names what the harness would need for a placeholder to require the path, or returns "" if nothing is missing.
func Lacks(harness *config.Table, path grammar.PlaceholderPath, place grammar.Places) string {
	if harness.Schema == schema.PackagedHarness {
		return "" // The harness that uses the package may have anything.
	}
	need := demands[path.Needs]
	if need.holds == nil || need.notInPrompts && place == grammar.InPrompt || need.holds(harness) != no {
		return ""
	}
	return need.name
}

// placeholderCheck finds the faults of one key's placeholders. Those that lack the same thing are one mistake.
type placeholderCheck struct {
	harness  *config.Table
	place    grammar.Places
	reported [len(demands)]bool
}

// faults lists all that the daemon refuses. Only in argv and prompts does it look for placeholders with no value.
func (t *placeholderCheck) faults(parsed parsedText) []*grammar.Error {
	if t.place != grammar.InArgv && t.place != grammar.InPrompt {
		return parsed.faults
	}
	return append(slices.Clip(parsed.faults), t.unfilled(parsed)...)
}

// unfilled lists the required placeholders that some run has no value for.
func (t *placeholderCheck) unfilled(parsed parsedText) (faults []*grammar.Error) {
	for _, placeholder := range parsed.placeholders {
		path, _ := grammar.LookupPlaceholderPath(placeholder.Path)
		lacking := Lacks(t.harness, path, t.place)
		if placeholder.Optional || lacking == "" || t.reported[path.Needs] {
			continue
		}
		t.reported[path.Needs] = true
		faults = append(faults, &grammar.Error{
			Start: placeholder.PathStart, End: placeholder.PathEnd, Replacement: placeholder.Path + "?",
			HasReplacement: true, OnlyIf: "if it may be empty",
			Reason: "{{" + syntax.Clip(placeholder.Path) +
				"}} is only sure to have a value in a harness with " + lacking,
			Help: "give the harness that, or write {{" + syntax.Clip(placeholder.Path) +
				"?}}, which may be empty",
		})
	}
	return faults
}

func (t *placeholderCheck) report(field *config.Field, node *syntax.Node, parsed parsedText) {
	faults := t.faults(parsed)
	if len(faults) == 0 || node.Kind == syntax.Unknown {
		return
	}
	locator := t.harness.TreeOf(field).Locate(node)
	for _, fault := range faults {
		at := locator.Range(fault.Start, fault.End)
		reportInvalid(t.harness, field, diag.Diagnostic{
			Code: diag.InvalidTemplate, Range: at,
			Message: fault.Reason,
			Help:    fault.Help,
			Fixes:   suggest.ForFault(fault, at),
		})
	}
}

// checkPlaceholders checks the placeholders in each string of a key.
func checkPlaceholders(_ *checker, harness *config.Table, field *config.Field) {
	check := placeholderCheck{harness: harness, place: field.Key.Placeholders}
	for item, text := range field.Strings() {
		if suggest.HasBraces(text) {
			check.report(field, item, parsePlaceholders(item.Text, check.place))
		}
	}
}

// checkUnfilledPlaceholders is for the places in which such a placeholder loads, and only fails in a run.
func checkUnfilledPlaceholders(_ *checker, harness *config.Table, field *config.Field) {
	check := placeholderCheck{harness: harness, place: field.Key.Placeholders}
	for item, text := range field.Strings() {
		if !suggest.HasBraces(text) {
			continue
		}
		for _, fault := range check.unfilled(parsePlaceholders(item.Text, check.place)) {
			at := harness.File.Tree.Locate(item).Range(fault.Start, fault.End)
			reportField(harness, field, diag.Diagnostic{
				Code: diag.PlaceholderUnfilled, Range: at,
				Message: fault.Reason + ", and " + field.Key.Name + " fails in a run that has none",
				Help:    fault.Help,
				Fixes:   suggest.ForFault(fault, at),
			})
		}
	}
}

func checkPromptTemplateFile(c *checker, harness *config.Table, field *config.Field) {
	name := harness.ResolveField(field, field.Text())
	text, err := c.Read(name)
	if err != nil {
		return
	}
	parsed, known := c.promptFiles[name]
	if !known {
		parsed = parsePlaceholders(text, grammar.InPrompt)
		c.promptFiles[name] = parsed
	}
	line, counted := 1, 0
	check := placeholderCheck{harness: harness, place: grammar.InPrompt}
	for _, fault := range check.faults(parsed) {
		if fault.Start < counted {
			line, counted = 1, 0
		}
		line += strings.Count(text[counted:fault.Start], "\n")
		counted = fault.Start
		reportInvalid(harness, field, diag.Diagnostic{
			Code: diag.InvalidTemplate, Range: field.Node.Range, Help: fault.Help,
			Message: fmt.Sprintf("line %d of %s: %s", line, phrase.Quote(field.Text()), fault.Reason),
		})
	}
}

func checkArgv(_ *checker, harness *config.Table, argv *config.Field) {
	program := argv.Node.First
	if program == nil {
		return
	}
	isKnown := program.Kind != syntax.Unknown
	if isKnown && (strings.TrimSpace(program.Text) == "" || strings.Contains(program.Text, "{{")) {
		reportInvalid(harness, argv, diag.Diagnostic{
			Code: diag.InvalidValue, Range: program.Range,
			Message: "the first element of argv is the program, and may not be blank or hold {{",
			Help:    "name the program literally",
		})
	}
	check, usesModel := placeholderCheck{harness: harness, place: grammar.InArgv}, false
	for element := program.Next; element != nil; element = element.Next {
		parsed := parsePlaceholders(element.Text, check.place)
		check.report(argv, element, parsed)
		for _, placeholder := range parsed.placeholders {
			usesModel = usesModel || placeholder.Path == "model"
		}
	}
	if model := harness.Valid("model"); model != nil && !usesModel && argv.State == config.Valid &&
		isCommand.holds(harness) == yes {
		reportInvalid(harness, model, diag.Diagnostic{
			Code: diag.KeyNeeds, Range: model.Node.KeyRange,
			Message: "model needs {{model}} in argv: a command gets it no other way",
			Help:    `add "{{model}}" to argv, or remove model`, Fixes: fixes(removal(harness, model, diag.Optional)),
		})
	}
}

func checkLiteralPrompt(_ *checker, harness *config.Table, prompt *config.Field) {
	if !suggest.HasBraces(prompt.Text()) {
		return
	}
	parsed := parsePlaceholders(prompt.Node.Text, grammar.InPrompt)
	for _, placeholder := range parsed.placeholders {
		// A lone word in braces is as likely to be the prompt's own subject.
		if !strings.Contains(placeholder.Path, ".") {
			continue
		}
		tree := harness.TreeOf(prompt)
		at := tree.Locate(prompt.Node).Range(placeholder.Start, placeholder.End)
		d := ignored(at, "prompt is literal text, so this placeholder is not filled in")
		d.Help = "use prompt_template"
		check := placeholderCheck{harness: harness, place: grammar.InPrompt}
		if faults := check.faults(parsed); len(faults) > 0 {
			d.Help += ", once the rest suits that key: " + faults[0].Reason
		} else if harness.Field("prompt_template") == nil {
			edits := tree.RenameKey(prompt.Node, "prompt_template")
			d.Fixes = fixes(fix("Change prompt to prompt_template", diag.Preferred, edits...))
		}
		reportField(harness, prompt, d)
		return
	}
}
