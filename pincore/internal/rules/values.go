package rules

import (
	"cmp"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/grammar"
	"github.com/pin-lsp/pin-lsp/pincore/internal/phrase"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/secret"
	"github.com/pin-lsp/pin-lsp/pincore/internal/suggest"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// checkIsTable reports a value of another type that stands where a table belongs.
func checkIsTable(_ *checker, table *config.Table) {
	if table.Node.Kind != syntax.Table {
		table.File.Report(diag.Diagnostic{
			Code: diag.WrongType, Range: table.Node.Range,
			Message: table.Title() + " must be a table, not " + table.Node.Kind.String(),
			Help:    "write it with the header " + table.Schema.Header,
		})
		table.Skipped = true
	}
}

// checkConfigFields is checkFields for the files besides the settings file, which has had its turn.
func checkConfigFields(c *checker, table *config.Table) {
	if table.File != c.Settings {
		checkFields(c, table)
	}
}

// checkFields checks each field against its own declaration, without regard to the others.
func checkFields(c *checker, table *config.Table) {
	for _, field := range table.Fields {
		if field.Node == nil {
			continue
		}
		checkKey(table, field)
		if field.State == config.Valid || isPartlyKnown(field) {
			checkType(table, field)
		}
		if field.State == config.Valid || isPartlyKnown(field) {
			c.checkValue(table, field)
		}
	}
}

// isPartlyKnown reports whether a field is a list or a table, of which a template writes some entries.
func isPartlyKnown(field *config.Field) bool {
	return field != nil && field.Present && field.State == config.Uncertain && field.Node.Kind >= syntax.Array
}

func (c *checker) checkValue(table *config.Table, field *config.Field) {
	key, node := field.Key, field.Node
	switch key.Type {
	case schema.Integer, schema.Amount, schema.Duration, schema.Size:
		checkQuantity(table, field)
	case schema.Date:
		checkDate(table, field)
	case schema.String:
		if key.Space == schema.TrimStrict && field.Text() == "" {
			reportUncertain(table, field, diag.Diagnostic{
				Code: diag.InvalidValue, Range: node.Range,
				Message: key.Name + " holds only white space",
				Help:    "fill it in or remove it",
				Fixes:   fixes(removal(table, field, diag.Optional)),
			})
			return
		}
		if !field.IsListed {
			c.checkText(table, field, node, field.Text())
		}
	case schema.Strings, schema.StringOrStrings:
		if key.NotEmpty && node.Kind == syntax.Array && node.First == nil {
			reportUncertain(table, field, diag.Diagnostic{
				Code: diag.InvalidValue, Range: node.Range,
				Message: key.Name + " may not be an empty list",
				Help:    "add an entry, or remove the key",
				Fixes:   fixes(removal(table, field, diag.Optional)),
			})
		}
		for item, text := range field.Strings() {
			c.checkText(table, field, item, text)
		}
		if key.Distinct && field.State == config.Valid {
			checkRepeats(table, field)
		}
	}
}

// checkedText keys the results of a key's grammar.
type checkedText struct {
	key  *schema.Key
	text string
}

func (c *checker) checkText(table *config.Table, field *config.Field, node *syntax.Node, text string) {
	key := field.Key
	checkPathEscapes(table, field, node)
	if key.Check != nil {
		fault, known := c.verdicts[checkedText{key, text}]
		if !known {
			fault = key.Check(text)
			c.verdicts[checkedText{key, text}] = fault
		}
		if fault != nil {
			reportInvalid(table, field, c.textFault(table, field, node, fault))
			return
		}
	}
	if key.Values != nil && !key.ValuesAreHints {
		if key.Value(text) == nil {
			reportNotListed(table, field, node, text)
		}
		return
	}
	if strings.Contains(text, "://") && strings.ContainsAny(text, "@?") {
		checkURLPassword(table, field, node)
	}
}

func (c *checker) textFault(
	table *config.Table, field *config.Field, node *syntax.Node, fault *grammar.Error,
) diag.Diagnostic {
	d := grammarFault(table, field, node, fault)
	if field.Key.NamesSources {
		c.suggestSource(table, node, &d)
	}
	return d
}

// grammarFault places a grammar's complaint on the very text that it is about.
func grammarFault(table *config.Table, field *config.Field, node *syntax.Node, fault *grammar.Error) diag.Diagnostic {
	subject := field.Key.Name
	if node != field.Node {
		subject += " entry"
	}
	d := diag.Diagnostic{
		Code: cmp.Or(field.Key.Code, diag.InvalidValue), Range: node.Range,
		Message: "invalid " + subject + ": " + fault.Reason,
		Help:    fault.Help,
	}
	if node.Kind != syntax.String {
		return d
	}
	cleaned := field.Key.Clean(node.Text)
	lead := strings.Index(node.Text, cleaned)
	exact := table.TreeOf(field).Locate(node).Range(lead+fault.Start, lead+fault.End)
	if length := fault.End - fault.Start; length > 0 && length < len(cleaned) {
		d.Range = exact
	}
	d.Fixes = suggest.ForFault(fault, exact)
	return d
}

func reportNotListed(table *config.Table, field *config.Field, node *syntax.Node, text string) {
	key := field.Key
	names := key.ValueNames()
	d := diag.Diagnostic{
		Code: diag.InvalidValue, Range: node.Range,
		Message: phrase.Quote(text) + " is not a value of " + key.Name + ", which takes " + phrase.Or(names),
	}
	meant, ok := suggest.Name(text, names)
	if ok {
		d.Help, names = phrase.DidYouMean(syntax.Quote(meant)), []string{meant}
	}
	if table.File.OnlyCounts() {
		names = nil
	}
	for _, name := range names {
		if note := key.Caution(name); (ok || Admits(table, key.Name, name)) && Complies(table, key.Name, name) {
			confidence := diag.Optional
			if ok && note == "" {
				confidence = suggest.ValueConfidence(text, name)
			}
			// A value of an open list loads as it is, and would gain an effect.
			if key.Weakest.Name != "" || key.Open {
				confidence = min(confidence, diag.Preferred)
			}
			edits := table.TreeOf(field).Replace(node, syntax.Quote(name))
			d.Fixes = append(d.Fixes, fix("Change to "+syntax.Quote(name)+note, confidence, edits...))
		}
	}
	if key.Open {
		d.Code, d.Message = diag.IgnoredValue, d.Message+"; it loads, but means nothing"
		reportField(table, field, d)
		return
	}
	reportInvalid(table, field, d)
}

func checkRepeats(table *config.Table, field *config.Field) {
	if field.Node.First == nil || field.Node.First.Next == nil {
		return
	}
	seen := map[string]*syntax.Node{}
	for item, text := range field.Strings() {
		identity := text
		if field.Key.Identity != nil {
			identity = field.Key.Identity(text)
		}
		first := seen[identity]
		if first == nil {
			seen[identity] = item
			continue
		}
		message, confidence := field.Key.Name+" lists "+phrase.Quote(text)+" again, which the daemon refuses", diag.Certain
		if earlier := field.Key.Clean(first.Text); earlier != text {
			// Which of the two spellings should stay is a choice.
			message, confidence = message+", since it counts as "+phrase.Quote(earlier), diag.Optional
		}
		reportField(table, field, diag.Diagnostic{
			Code: diag.InvalidValue, Range: item.Range,
			Message: message,
			Help:    "remove the repeat",
			Related: []diag.Related{related(table.File, first.Range, "first listed here")},
			Fixes:   fixes(fix("Remove the repeat", confidence, table.TreeOf(field).Remove(item)...)),
		})
	}
}

func checkURLPassword(table *config.Table, field *config.Field, node *syntax.Node) {
	for word := range strings.FieldsSeq(node.Text) {
		if strings.Contains(word, "://") && secret.HoldsCredential(word) {
			reportField(table, field, diag.Diagnostic{
				Code: diag.LiteralCredential, Range: node.Range,
				Message: field.Key.Name + " holds a URL with a password or token, " +
					"which anyone who can read this file can use",
				Help: "take it out of the URL, and keep the credential in an env file",
			})
			return
		}
	}
}
