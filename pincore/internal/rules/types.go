package rules

import (
	"strconv"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/grammar"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

func fits(key *schema.Key, kind syntax.Kind) bool {
	switch key.Type {
	case schema.String, schema.Duration:
		return kind == syntax.String
	case schema.Bool:
		return kind == syntax.Bool
	case schema.Integer:
		return kind == syntax.Integer
	case schema.Amount:
		return kind == syntax.Integer || kind == syntax.Float
	case schema.Size:
		return kind == syntax.Integer || kind == syntax.String || kind == syntax.Float && key.AcceptsFloat
	case schema.Strings, schema.TableArray:
		return kind == syntax.Array
	case schema.StringOrStrings:
		return kind == syntax.String || kind == syntax.Array
	}
	return kind == syntax.Table
}

// checkType checks that a field, and each string that it should hold, has the type of its key.
func checkType(table *config.Table, field *config.Field) {
	key, node := field.Key, field.Node
	if !fits(key, node.Kind) {
		isMap := key.Type == schema.StringMap || key.Type == schema.TableMap
		if isMap && !holdsKeys(node) && table.File.Kind == config.ConfigFile {
			reportIgnoredMap(table, field)
		} else {
			reportUncertain(table, field, wrongType(table, field))
		}
		return
	}
	if key.Table != nil {
		return
	}
	for item := node.First; item != nil; item = item.Next {
		switch item.Kind {
		case syntax.String:
		case syntax.Broken, syntax.Unknown:
			field.State = config.Uncertain
		default:
			reportUncertain(table, field, diag.Diagnostic{
				Code: diag.WrongType, Range: item.Range,
				Message: "each entry of " + key.Name + " must be a string, not " + item.Kind.String(),
				Help:    "put it in quotes",
				Fixes:   quoting(table.TreeOf(field), item),
			})
		}
	}
}

func quoting(tree *syntax.Tree, node *syntax.Node) []diag.Fix {
	if node.Kind >= syntax.Array {
		return nil
	}
	return fixes(fix("Put it in quotes", diag.Preferred, tree.Replace(node, syntax.Quote(node.Text))...))
}

func withArticle(kind schema.Type) string {
	if strings.ContainsAny(kind.String()[:1], "ai") {
		return "an " + kind.String()
	}
	return "a " + kind.String()
}

func wrongType(table *config.Table, field *config.Field) diag.Diagnostic {
	key, node, tree := field.Key, field.Node, table.TreeOf(field)
	d := diag.Diagnostic{
		Code: diag.WrongType, Range: node.Range,
		Message: key.Name + " must be " + withArticle(key.Type) + ", not " + node.Kind.String(),
	}
	switch literal, meaning := retyped(key, node); {
	case literal != "":
		d.Help = "write " + literal + meaning
		d.Fixes = fixes(fix("Change to "+literal+meaning, diag.Preferred, tree.Replace(node, literal)...))
	case key.Type == schema.Strings && node.Kind == syntax.String:
		d.Help = "put it in brackets, each entry a string of its own"
		if words := strings.Fields(strings.ReplaceAll(node.Text, ", ", " ")); len(words) > 1 && !key.EntriesHaveSpaces {
			d.Fixes = fixes(fix("Split it into a list", diag.Optional, tree.Replace(node, syntax.QuoteList(words))...))
		} else {
			opening, closing := syntax.Insert(node.Range.Start, "["), syntax.Insert(node.Range.End, "]")
			d.Fixes = fixes(fix("Put it in brackets", diag.Preferred, opening, closing))
		}
	case key.Table != nil:
		d.Help = "write its keys under the header " + key.Table.Header
	case key.Values != nil:
		d.Help = "use " + or(key.ValueNames()) + ", in quotes"
	case key.Type == schema.String && node.Kind < syntax.Array:
		d.Help, d.Fixes = "put it in quotes", quoting(tree, node)
	case key.Type == schema.Bool:
		d.Help = "write true or false"
	case key.Type == schema.StringMap:
		d.Help = "write it as a table, with a string for each key"
	default:
		d.Help = "change the value, since the daemon converts nothing"
	}
	return d
}

// retyped writes a scalar in the type of its key, where its meaning is plain.
func retyped(key *schema.Key, node *syntax.Node) (literal, meaning string) {
	text := strings.ToLower(strings.TrimSpace(node.Text))
	number, err := strconv.ParseFloat(text, 64)
	isNumber := err == nil && number > -1e15 && number < 1e15
	isWhole := isNumber && number == float64(int64(number))
	duration, fault := grammar.ParseDuration(text)
	switch {
	case key.Type == schema.Bool && (text == "true" || text == "yes" || text == "on" || text == "1"):
		return "true", ""
	case key.Type == schema.Bool && (text == "false" || text == "no" || text == "off" || text == "0"):
		return "false", ""
	case isNumber && key.Type == schema.Amount, isWhole && (key.Type == schema.Integer || key.Type == schema.Size):
		return strconv.FormatFloat(number, 'f', -1, 64), ""
	case isNumber && key.Type == schema.Duration:
		return `"` + strconv.FormatFloat(number, 'f', -1, 64) + `s"`, ", if seconds were meant"
	case key.InSeconds && fault == nil:
		return strconv.Itoa(int(duration.Seconds())), ", in seconds"
	}
	return "", ""
}
