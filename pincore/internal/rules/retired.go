package rules

import (
	"path"
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

func reportRetired(table *config.Table, field *config.Field) {
	if field.State == config.Unset {
		message := field.Key.Name + " is no longer a key, and is ignored while it is blank"
		table.File.Report(ignored(field.Node.KeyRange, message, removal(table, field, diag.Certain)))
		return
	}
	d := diag.Diagnostic{
		Code: diag.RemovedKey, Range: field.Node.KeyRange,
		Message: "the daemon does not take " + field.Key.Name + " in " + title(table),
		Help:    field.Key.Doc,
	}
	if table.Schema == schema.Harness {
		d.Message = "the key " + field.Key.Name + " was removed from the format"
		if field.Text() != "" {
			d.Fixes = migrations(table, field)
		}
		table.MarkUncertain("harness")
	}
	if d.Fixes == nil {
		d.Fixes = fixes(removal(table, field, diag.Optional))
	}
	reportUncertain(table, field, d)
}

// migrations rewrite `agent` or `cmd` as a kind, or `cmd` with its args as a command.
func migrations(harness *config.Table, field *config.Field) []diag.Fix {
	tree, program, written := harness.File.Tree, field.Text(), harness.Field("harness")
	if written != nil {
		if written.Text() != pin.Generic || written.Packaged || field.Key.Name != "cmd" {
			return nil
		}
		return asCommand(harness, field,
			append(tree.Remove(field.Node), harness.Set("harness", syntax.Quote(pin.Command))...))
	}
	becomes := func(kind string) []diag.Edit {
		return append(tree.RenameKey(field.Node, "harness"), tree.Replace(field.Node, syntax.Quote(kind))...)
	}
	// An agent is only fired with a prompt, and a bare name is looked up on PATH.
	suitsAgent := !strings.Contains(program, "/") && (!IsFired(harness) || prompted.holds(harness) != no)
	var found []diag.Fix
	for _, kind := range pin.Kinds() {
		switch title := "Use harness = " + syntax.Quote(kind.Name); {
		case field.Key.Name == "agent" && program == kind.Name:
			return fixes(fix(title, diag.Certain, becomes(kind.Name)...))
		case program == kind.Program && (suitsAgent || field.Key.Name == "agent"):
			return fixes(fix(title, diag.Preferred, becomes(kind.Name)...))
		case path.Base(program) == kind.Program:
			found = append(found, fix(title, diag.Optional, becomes(kind.Name)...))
		}
	}
	if field.Key.Name == "agent" {
		return fixes(fix("Change to harness", diag.Preferred, tree.RenameKey(field.Node, "harness")...))
	}
	return append(asCommand(harness, field, becomes(pin.Command)), found...)
}

// asCommand completes the edits that make a harness a command, by turning cmd and args into argv.
func asCommand(harness *config.Table, cmd *config.Field, edits []diag.Edit) []diag.Fix {
	tree, words := harness.File.Tree, []string{cmd.Text()}
	switch hasSpace := strings.Contains(cmd.Text(), " "); {
	case hasSpace && strings.ContainsAny(cmd.Text(), `"'\$|&;<>`):
		words = []string{"sh", "-c", cmd.Text()}
	case hasSpace:
		words = strings.Fields(cmd.Text())
	}
	switch args := harness.Field("args"); {
	case harness.Field("argv") != nil:
	case args == nil || args.Packaged:
		// Where the kind has a line already, that of cmd becomes argv.
		if harness.Field("harness") != nil {
			edits = slices.Concat(tree.RenameKey(cmd.Node, "argv"), tree.Replace(cmd.Node, syntax.QuoteList(words)),
				harness.Set("harness", syntax.Quote(pin.Command)))
		} else {
			edits = append(edits, harness.Set("argv", syntax.QuoteList(words))...)
		}
	case args.Node != nil && args.Node.Kind == syntax.Array && args.Node.Form == syntax.Literal:
		first := strings.Trim(syntax.QuoteList(words), "[]")
		if args.Node.First != nil {
			first += ", "
		}
		edits = slices.Concat(edits, tree.RenameKey(args.Node, "argv"),
			[]diag.Edit{syntax.Insert(args.Node.Range.Start+1, first)})
	default:
		return nil
	}
	return fixes(fix(`Use harness = "command" with argv`, diag.Preferred, edits...))
}
