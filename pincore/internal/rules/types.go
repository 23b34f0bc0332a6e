package rules

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/grammar"
	"github.com/pin-lsp/pin-lsp/pincore/internal/load"
	"github.com/pin-lsp/pin-lsp/pincore/internal/phrase"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/suggest"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

func fits(key *schema.Key, kind syntax.Kind) bool {
	switch key.Type {
	case schema.String, schema.Duration:
		return kind == syntax.String
	case schema.Bool:
		return kind == syntax.Bool
	case schema.Date:
		return kind == syntax.Time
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
		switch {
		case isMap && !holdsKeys(node) && table.File.Kind == load.ConfigFile:
			reportIgnoredMap(table, field)
		case key.DropsOtherTypes:
			d := wrongType(table, field)
			d.Code, d.Message = diag.IgnoredValue, d.Message+", so the daemon silently ignores it"
			reportUncertain(table, field, d)
		default:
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
				Fixes:   quoting(table.TreeOf(field), item, true),
			})
		}
	}
}

// quoting makes a string of a scalar as it is written, so that 1.10 stays "1.10".
func quoting(tree *syntax.Tree, node *syntax.Node, isText bool) []diag.Fix {
	if node.Kind >= syntax.Array {
		return nil
	}
	// Few programs read 1_000 or 0o17 as the number that TOML does.
	confidence := suggest.PreferredIf(isText && !strings.ContainsAny(node.Text, "_o"))
	return fixes(fix("Put it in quotes", confidence, tree.Replace(node, syntax.Quote(node.Text))...))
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
	switch readings := retyped(key, node); {
	case readings != nil:
		var ways []string
		for _, r := range readings {
			ways = append(ways, r.literal+r.meaning)
			confidence := suggest.PreferredIf(len(readings) == 1)
			d.Fixes = append(d.Fixes, fix("Change to "+r.literal+r.meaning, confidence, tree.Replace(node, r.literal)...))
		}
		d.Help = "write " + phrase.Or(ways)
	case key.Type == schema.Strings && node.Kind == syntax.String:
		d.Help, d.Fixes = "put it in brackets, each entry a string of its own", asList(key, tree, node)
	case key.Table != nil:
		d.Help = "write its keys under the header " + key.Table.Header
	case key.Values != nil:
		d.Help = "use " + phrase.Or(key.ValueNames()) + ", in quotes"
	case key.Type == schema.String && node.Kind < syntax.Array:
		// A switch is no text, and a bare port or size is seldom all of the value.
		isWhole := key.Check == nil && key.DefaultText() == "" || key.Check != nil && key.Check(node.Text) == nil
		d.Help, d.Fixes = "put it in quotes", quoting(tree, node, isWhole && node.Kind != syntax.Bool)
	case key.Type == schema.Date:
		d.Help = "write it with no quotes, as " + key.Example
	case key.Type == schema.Bool:
		d.Help = "write true or false"
	case key.Type == schema.StringMap:
		d.Help = "write it as a table, with a string for each key"
	default:
		d.Help = "change the value, since the daemon converts nothing"
	}
	return d
}

// asList lists the fixes that make a list of a string. It is preferred only where the string is plainly one entry.
func asList(key *schema.Key, tree *syntax.Tree, node *syntax.Node) []diag.Fix {
	text := node.Text
	replace := func(title string, confidence diag.Confidence, entries []string) diag.Fix {
		return fix(title, confidence, tree.Replace(node, syntax.QuoteList(entries))...)
	}
	if strings.TrimSpace(text) == "" {
		return fixes(replace("Change to an empty list", diag.Optional, nil))
	}
	if key.Role == schema.CommandLine {
		var found []diag.Fix
		for _, meant := range suggest.ReadingsOf(text, false) {
			found = append(found, replace("Make it a list, "+meant.How, meant.Confidence, meant.Words))
		}
		return found
	}
	var entries []string
	switch {
	case key.EntriesHaveSpaces:
		entries = strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == '\r' })
	case key.Name == "args":
		entries = strings.Fields(text) // An argument may hold a comma.
	case strings.Contains(text, ","):
		for entry := range strings.SplitSeq(text, ",") {
			entries = append(entries, strings.TrimSpace(entry))
		}
		entries = slices.DeleteFunc(entries, func(entry string) bool { return entry == "" })
	default:
		entries = strings.Fields(text)
	}
	isOneEntry := len(entries) == 1 && entries[0] == strings.TrimSpace(text)
	opening, closing := syntax.Insert(node.Range.Start, "["), syntax.Insert(node.Range.End, "]")
	brackets := fix("Put it in brackets", suggest.PreferredIf(isOneEntry), opening, closing)
	if isOneEntry || strings.ContainsAny(text, `"'`) {
		return fixes(brackets)
	}
	return fixes(replace("Split it into a list", diag.Optional, entries), brackets)
}

// retypedValue is a value as TOML, with what a title must add about it.
type retypedValue struct{ literal, meaning string }

// retyped writes a scalar in the type of its key, once for each meaning that it may have.
func retyped(key *schema.Key, node *syntax.Node) []retypedValue {
	written := strings.TrimSpace(node.Text)
	text := strings.ToLower(written)
	number, err := strconv.ParseFloat(text, 64)
	// A zero in front may mean octal.
	isPadded := len(text) > 1 && text[0] == '0' && text[1] != '.'
	isNumber := err == nil && number > -1e15 && number < 1e15 && !isPadded
	isWhole := isNumber && number == float64(int64(number))
	digits := strconv.FormatFloat(number, 'f', -1, 64)
	duration, fault := grammar.ParseDuration(written)
	switch {
	case key.Type == schema.Bool && (text == "true" || text == "yes" || text == "on" || text == "1"):
		return []retypedValue{{"true", ""}}
	case key.Type == schema.Bool && (text == "false" || text == "no" || text == "off" || text == "0"):
		return []retypedValue{{"false", ""}}
	case isNumber && key.Type == schema.Amount, isWhole && (key.Type == schema.Integer || key.Type == schema.Size):
		return []retypedValue{{digits, ""}}
	case isNumber && key.Type == schema.Duration && number == 0:
		return []retypedValue{{`"0s"`, ""}}
	case isNumber && key.Type == schema.Duration:
		return []retypedValue{{`"` + digits + `s"`, " (seconds)"}, {`"` + digits + `m"`, " (minutes)"}}
	case key.InSeconds && fault == nil:
		seconds := int(duration / time.Second)
		if duration%time.Second == 0 {
			return []retypedValue{{strconv.Itoa(seconds), ", in seconds"}}
		}
		return []retypedValue{
			{strconv.Itoa(seconds + 1), " (whole seconds, rounded up)"}, {strconv.Itoa(seconds), " (rounded down)"},
		}
	}
	return nil
}
