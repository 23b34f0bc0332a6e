package rules

import (
	"path"
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/suggest"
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
		Message: "the daemon does not take " + field.Key.Name + " in " + table.Title(),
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
	if field.Key.Name == "agent" && harness.Field("cmd").Text() != "" {
		return nil // Beside cmd, agent did not say what runs.
	}
	if written != nil {
		if written.Text() != pin.Generic || written.Packaged || field.Key.Name != "cmd" {
			return nil
		}
		return asCommand(harness, field)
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
	return append(asCommand(harness, field), found...)
}

// asCommand lists the fixes that make a harness a command, one for each way to read cmd.
func asCommand(harness *config.Table, cmd *config.Field) []diag.Fix {
	args := harness.Field("args")
	if args != nil && args.Packaged {
		args = nil
	}
	isList := args == nil || args.Node != nil && args.Node.Kind == syntax.Array && args.Node.Form == syntax.Literal
	if harness.Field("argv") != nil || !isList {
		return nil
	}
	readings := suggest.ReadingsOf(cmd.Text(), len(args.List()) > 0)
	var found []diag.Fix
	for _, meant := range readings {
		title := `Use harness = "command" with argv`
		if len(meant.Words) > 1 || len(readings) > 1 {
			title += ", " + meant.How
		}
		// In argv, braces are placeholders and no longer text.
		keepsText := !suggest.HasBraces(cmd.Text()) && !slices.ContainsFunc(args.List(), suggest.HasBraces)
		confidence := min(meant.Confidence, suggest.PreferredIf(keepsText))
		found = append(found, fix(title, confidence, commandEdits(harness, cmd, args, meant)...))
	}
	return found
}

// commandEdits set the kind, and turn cmd and args, which may be nil, into argv.
func commandEdits(harness *config.Table, cmd, args *config.Field, meant suggest.Reading) []diag.Edit {
	tree, kind, argv := harness.File.Tree, syntax.Quote(pin.Command), syntax.QuoteList(meant.Words)
	turnCmdInto := func(key, literal string) []diag.Edit {
		return append(tree.RenameKey(cmd.Node, key), tree.Replace(cmd.Node, literal)...)
	}
	hasKindLine := harness.Field("harness") != nil
	switch {
	case args == nil && hasKindLine:
		return append(turnCmdInto("argv", argv), harness.Set("harness", kind)...)
	case args == nil:
		return append(turnCmdInto("harness", kind), harness.Set("argv", argv)...)
	}
	first := meant.Elements()
	if args.Node.First != nil {
		first += ", "
	}
	edits := append(tree.RenameKey(args.Node, "argv"), syntax.Insert(args.Node.Range.Start+1, first))
	if hasKindLine {
		return slices.Concat(tree.Remove(cmd.Node), harness.Set("harness", kind), edits)
	}
	return append(turnCmdInto("harness", kind), edits...)
}
