package rules

import (
	"errors"
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/load"
	"github.com/pin-lsp/pin-lsp/pincore/internal/phrase"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/suggest"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

func outOfScope(field *config.Field, scope schema.Scope) bool {
	if !field.Key.Reach.Excludes(scope) {
		return false
	}
	mayBeEmpty := field.Node.Kind == syntax.String && field.Text() == "" || field.IsTemplated()
	return field.Key.Reach != schema.UnsetInProject || isSet(field) && !mayBeEmpty
}

func wrongScope(file *config.File, subject string, at diag.Range, help string, ways ...diag.Fix) diag.Diagnostic {
	d := diag.Diagnostic{
		Code: diag.WrongScope, Range: at,
		Message: subject + " is not allowed in " + file.Scope.Phrase(),
		Help:    help,
		Fixes:   ways,
	}
	offerGlobal(file, &d)
	return d
}

// offerGlobal adds the way out for a copy of the global file at the root of a dotfiles repository.
func offerGlobal(file *config.File, d *diag.Diagnostic) {
	if file.Basis == load.RepositoryRoot {
		d.Help += `; if this is a copy of the global file, add the comment "# pin-lsp: scope=global"`
		d.Fixes = append(d.Fixes, declaring(file, schema.Global))
	}
}

func declaring(file *config.File, scope schema.Scope) diag.Fix {
	return fix("Mark this file with # pin-lsp: scope="+string(scope), diag.Optional, file.DeclareScope(scope)...)
}

// checkScope warns once if a file that may be a project file could only load as the global one.
func checkScope(_ *checker, file *config.File) {
	if file.Basis != load.Unclear {
		return
	}
	for _, table := range file.Tables {
		if subject, at := refusedInProject(table); subject != "" && !table.Skipped {
			file.Report(diag.Diagnostic{
				Code: diag.ScopeUnclear, Range: at,
				Message: "this was checked as the global file, but as a project file it would be refused for " + subject,
				Help:    `say which it is with a comment, "# pin-lsp: scope=global" or "# pin-lsp: scope=project"`,
				Fixes:   fixes(declaring(file, schema.Global), declaring(file, schema.Project)),
			})
			return
		}
	}
}

func refusedInProject(table *config.Table) (subject string, at diag.Range) {
	if table.Owner == nil && !slices.Contains(table.Schema.In, schema.Project) {
		return table.Title(), table.Anchor()
	}
	for _, field := range table.Fields {
		switch {
		case field.Node == nil || field.Packaged:
		case unexpandedHome(field, schema.Project):
			return "the ~ in " + field.Key.Name, field.Node.Range
		case outOfScope(field, schema.Project):
			return field.Key.Name, field.Node.KeyRange
		}
	}
	return "", diag.Range{}
}

func checkDirectives(_ *checker, file *config.File) {
	for _, directive := range file.Directives {
		d := diag.Diagnostic{Code: diag.InvalidDirective, Range: directive.At, Message: "this comment has no effect"}
		switch {
		case directive.Scope() != "" && directive.Scope() != schema.DropIn && file.Scope == schema.DropIn:
			d.Message += ": the file is a drop-in, because " + file.Reason
			d.Help = "remove the comment, or move the file"
		case directive.Scope() != "":
			continue
		case directive.Verb == load.OffVerb && file.IsOff():
			continue
		case directive.Verb == load.OffVerb && file.Basis == load.Claimed:
			d.Message += ": the file is known to be one of ours, because " + file.Reason
			d.Help = "remove it"
		case directive.Verb == load.OffVerb:
			d.Message += ": a policy applies to this config"
			d.Help = "remove it, and exempt harnesses in [policy.exempt]"
		case directive.Verb == load.ScopeVerb:
			d.Help = "write scope=global, scope=project or scope=drop-in"
		case directive.Verb != load.IgnoreVerb || len(directive.Arguments) == 0:
			d.Help = `write "scope=SCOPE", "ignore CODE" or "off" after "pin-lsp:"`
		case errors.Is(diag.Code(directive.Arguments[0]).Ignorable(), diag.ErrNotIgnorable):
			d.Message += ": " + directive.Arguments[0] + " " + diag.ErrNotIgnorable.Error()
			d.Help = "fix the error"
		case errors.Is(diag.Code(directive.Arguments[0]).Ignorable(), diag.ErrRemovedCode):
			d.Message += ": " + directive.Arguments[0] + " is no longer reported"
			d.Help = "remove it"
		case diag.Code(directive.Arguments[0]).Ignorable() != nil:
			d.Message += ": there is no code " + phrase.Quote(directive.Arguments[0])
			d.Help = "pin-lsp explain lists the codes"
			var codes []string
			for _, code := range diag.Codes() {
				codes = append(codes, string(code))
			}
			if meant, ok := suggest.Name(directive.Arguments[0], codes); ok {
				d.Help = phrase.DidYouMean(meant)
			}
		default:
			continue
		}
		file.Report(d)
	}
}

// offerOff adds the way out for another tool's file that is taken for ours, to each error with no likely fix.
func offerOff(file *config.File) {
	if !file.HasErrors() || !file.MayBeForeign() {
		return
	}
	const comment = "# " + load.DirectiveMark + " " + load.OffVerb
	off := fix("Mark this file as another tool's, with "+comment, diag.Optional, file.SwitchOff()...)
	hint := `if this is another tool's file, add the comment "` + comment + `"`
	for i := range file.Diagnostics {
		d := &file.Diagnostics[i]
		if d.Severity != diag.Error || len(d.Fixes) > 0 && d.Fixes[0].Confidence != diag.Optional {
			continue
		}
		if off.Edits != nil {
			d.Fixes = append(slices.Clip(d.Fixes), off)
		}
		if hint != "" && d.Code != diag.TOMLSyntax {
			d.Help, hint = strings.TrimPrefix(d.Help+"; "+hint, "; "), ""
		}
	}
}
