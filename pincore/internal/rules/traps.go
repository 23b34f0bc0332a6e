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

// The daemon refuses some files that look harmless, mostly with "unknown key", and silently
// ignores parts of others. The diagnostics here name the real cause and the way round.

// misreadHeader explains a line that the daemon's scan for headers gets wrong.
func misreadHeader(file *config.File, bad config.BadHeader) diag.Diagnostic {
	tree := file.Tree
	d, shown := diag.Diagnostic{Code: diag.HeaderMisread, Range: bad.At}, syntax.Clip(tree.Slice(bad.At))
	switch bad.Fault {
	case config.BehindBOM:
		d.Message = "the file starts with a byte-order mark, which hides this header from the daemon, " +
			"so it would refuse the keys below"
		d.Help = "save the file as UTF-8 without the mark, or put a comment or blank line first"
		// Editors hide the mark from edits, so the fix that works everywhere is a line after it.
		d.Fixes = fixes(fix("Put a blank line first", diag.Certain, syntax.Insert(len(syntax.BOM), tree.Newline())))
	case config.InsideValue:
		d.Message = "the daemon takes this line of a value for the header " + shown + ", and would refuse the file"
		d.Help = "put other text on the line, or move the text to a file"
		if value := enclosingValue(tree, bad.At); strings.HasPrefix(value, `"""`) {
			d.Help = `write its first bracket as \u005B, which keeps the text the same`
			escape := diag.Edit{Range: diag.Range{Start: bad.At.Start, End: bad.At.Start + 1}, Text: `\u005B`}
			d.Fixes = fixes(fix(`Escape the bracket as \u005B`, diag.Certain, escape))
		}
	default:
		d.Message = "the daemon does not find a header whose name has a bracket, an escape or an outer quote, " +
			"so it would refuse the keys below"
		d.Help = "use a plainer name"
		if bad.Fault == config.DottedName {
			d.Message = "the daemon cuts a header at every dot, even in quotes, so a name may not contain one"
			d.Help = "use - instead"
		}
		name := bad.Header.Keys[len(bad.Header.Keys)-1].Name
		plain := strings.Join(syntax.Words(name), "-")
		if len(bad.Header.Keys) == 2 && plain != "" && syntax.Quote(plain) == `"`+plain+`"` {
			d.Fixes = renamingWithReferences(file, bad.Header, plain)
		}
	}
	return d
}

func enclosingValue(tree *syntax.Tree, at diag.Range) string {
	byStart := func(value diag.Range, start int) int { return value.Start - start }
	after, _ := slices.BinarySearchFunc(tree.Multiline, at.Start, byStart)
	return tree.Slice(tree.Multiline[after-1])
}

// explainNestingTrap handles the sub-tables that work inline, but not under a header.
func explainNestingTrap(file *config.File, header *syntax.Header, d *diag.Diagnostic) bool {
	keys, owner := header.Keys, file.TableOf(header.Table.Parent)
	switch last := keys[len(keys)-1].Name; {
	case owner == nil || owner.Node.Form != syntax.Headed:
		return false
	case owner.Bare && last == schema.Pin.Name:
		d.Message = "a pin's header only works below [harness.NAME], not below the one-word form"
		d.Help = "put harness. before both names"
		ownerHeader := file.Tree.HeaderOf(owner.Node)
		d.Fixes = rewriting(file, ownerHeader, 0, 1, "harness."+file.Tree.Slice(keys[0].Range), diag.Certain)
	case owner.Schema == schema.Channel && last == "headers":
		d.Message = "a channel's headers cannot have a table header of their own"
		d.Help = `write them as headers = { Name = "value" }`
		lines, spans := flatten(file.Tree, header.Table, "")
		if !slices.ContainsFunc(spans, func(span diag.Range) bool { return span.Start > header.End }) {
			inline := syntax.Entry{Key: last, Literal: "{ " + strings.Join(lines, ", ") + " }"}
			edits := append(file.Tree.Append(owner.Node, inline),
				file.Tree.RemoveSpans(append(spans, header.Range)...)...)
			d.Fixes = fixes(fix("Write headers inline", diag.Preferred, edits...))
		}
	default:
		return false
	}
	return true
}

// flatten writes a table's statements again, relative to it, and gives the spans that they have now.
func flatten(tree *syntax.Tree, table *syntax.Node, prefix string) (lines []string, spans []diag.Range) {
	for child := range table.Children() {
		switch key := prefix + syntax.QuoteKey(child.Key); {
		case child.Form == syntax.Dotted:
			moreLines, moreSpans := flatten(tree, child, key+".")
			lines, spans = append(lines, moreLines...), append(spans, moreSpans...)
		case child.Form == syntax.Literal && child.Kind != syntax.Broken:
			lines, spans = append(lines, key+" = "+tree.Slice(child.Range)), append(spans, child.Statement())
		}
	}
	return lines, spans
}

func loneParent(table *config.Table) diag.Diagnostic {
	d := diag.Diagnostic{
		Code: diag.HeaderMisread, Range: table.Node.Range,
		Message: "the daemon reads a lone [" + table.Name + "] as a harness of that name",
		Help:    "give it a name, as in " + table.File.Format.TopLevel(table.Name).Header,
	}
	if len(table.Fields)+len(table.Unknown) == 0 {
		d.Help = "remove this header; the named tables do not need it"
		d.Fixes = fixes(fix("Remove the header", diag.Certain, table.File.Tree.RemoveSpans(table.Node.Range)...))
	}
	return d
}

// headerless reports keys in a table that no header declares. kind is what the table would be, if anything.
func headerless(file *config.File, node *syntax.Node, kind *schema.Table) diag.Diagnostic {
	if kind == nil {
		if file.Format.TopLevel(node.Key) != nil {
			return wrongScope(file, "the table "+node.Key, keyRange(node), "remove it from this file")
		}
		return diag.Diagnostic{
			Code: diag.UnknownTable, Range: keyRange(node),
			Message: "unknown table " + phrase.Quote(node.Key),
			Help:    "remove it, or put its keys under a header that the daemon knows",
		}
	}
	header := "[" + kind.Name + "]"
	if node.Parent != file.Tree.Root {
		header = "[" + kind.Name + "." + syntax.QuoteKey(node.Key) + "]"
	}
	d := diag.Diagnostic{
		Code: diag.HeaderNeeded, Range: keyRange(node),
		Message: "the daemon only finds this table by a header, so it would refuse its keys as unknown",
		Help:    "write them under " + syntax.Clip(header),
	}
	parent := node.Parent
	isInsideInlineTable := parent.Form == syntax.Literal ||
		parent.Form == syntax.Dotted && parent.Parent.Form == syntax.Literal
	if node.Kind == syntax.Table && node.Form < syntax.Headed && !isInsideInlineTable {
		lines, spans := flatten(file.Tree, node, "")
		if node.Form == syntax.Literal {
			spans = []diag.Range{node.Statement()}
		}
		edits := append(file.Tree.RemoveSpans(spans...), file.Tree.AppendSection(header, lines...))
		d.Fixes = fixes(fix("Move the keys under "+syntax.Clip(header), diag.Preferred, edits...))
	}
	return d
}

func ignored(at diag.Range, message string, ways ...diag.Fix) diag.Diagnostic {
	return diag.Diagnostic{Code: diag.IgnoredValue, Range: at, Message: message, Help: "remove it", Fixes: ways}
}

// reportValuesOutsideTables reports values that stand outside any table. Those that a missing header or name
// left there are one mistake.
func reportValuesOutsideTables(file *config.File, nodes []*syntax.Node, parentKind *schema.Table) {
	var unheaded []*syntax.Node
	for _, node := range nodes {
		switch {
		case node.Form >= syntax.Headed:
			remove := fix("Remove the header", diag.Optional, file.Tree.Remove(node)...)
			file.Report(ignored(node.Range, "the daemon does not find this header, and ignores its empty table", remove))
		case node.Kind != syntax.Table && (parentKind != nil || schema.Harness.Key(node.Key) != nil):
			unheaded = append(unheaded, node)
		default:
			message := phrase.Quote(node.Key) + " is in no table that the daemon reads, so it is silently ignored"
			remove := fix("Remove "+phrase.Quote(node.Key), diag.Optional, file.Tree.Remove(node)...)
			file.Report(ignored(node.KeyRange, message, remove))
		}
	}
	if unheaded == nil {
		return
	}
	first, kind := unheaded[0], schema.Harness
	d := ignored(first.KeyRange, phrase.Quote(first.Key)+" stands above every header, so the daemon silently ignores it")
	if parentKind != nil {
		kind = parentKind
		d.Message = phrase.Quote(first.Key) + " stands directly under [" + kind.Name +
			"], which has no name, so the daemon silently ignores it"
	}
	if isSource := kind == schema.Channel || kind == schema.Webhook; isSource && file.HasOwnHeaders(first.Parent) {
		d.Code = diag.HeaderNeeded
		d.Message = "[" + kind.Name + "] has no name, so it may not hold keys such as " + phrase.Quote(first.Key)
		file.Config.Partial = true
	}
	d.Help = "put it under a header such as " + kind.Header
	for _, node := range unheaded[1:min(len(unheaded), phrase.MaxListed)] {
		// A diagnostic that points to two separate branches of a template would be dropped.
		if node.Branch == first.Branch {
			d.Related = append(d.Related, related(file, node.KeyRange, "the same goes for this"))
		}
	}
	file.Report(d)
}

func reportIgnoredMap(table *config.Table, field *config.Field) {
	message := field.Key.Name + " is " + field.Node.Kind.String() +
		" instead of a table, so the daemon silently ignores it"
	d := ignored(field.Node.Range, message, removal(table, field, diag.Optional))
	d.Help = "write it as a table, or remove it"
	reportUncertain(table, field, d)
}

func unexpandedHome(field *config.Field, scope schema.Scope) bool {
	return scope == schema.Project && field.Key.Role == schema.ContentFile && !field.Packaged &&
		strings.HasPrefix(field.Text(), "~") && !field.Node.StartsAtHome
}

func homeInProject(file *config.File, field *config.Field) diag.Diagnostic {
	d := diag.Diagnostic{
		Code: diag.FileUnreadable, Range: field.Node.Range,
		Message: "a project file does not expand ~ in " + field.Key.Name + ", so the daemon would not find the file",
		Help:    "use an absolute path, or one relative to the project",
	}
	if expanded := file.Resolve(field.Text()); expanded != "" && strings.HasPrefix(field.Text(), "~/") {
		edits := file.Tree.Replace(field.Node, syntax.Quote(expanded))
		d.Fixes = fixes(fix("Write out the home directory (on this machine)", diag.Optional, edits...))
	}
	offerGlobal(file, &d)
	return d
}
