package gotemplate

import (
	"slices"
	"strconv"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

// lookups start the names of the functions whose strings say where a value is, and are not the value.
var lookups = strings.Fields(`awsSecretsManager azureKeyVault bitwarden dashlane decrypt doppler ejson env eq get gopass
	hasKey hcpVault include index joinPath keepassxc keeper keyring lastpass ne onepassword output pass promptString
	protonPass rbw secret template vault`)

// WithoutCode returns the parts of a range that a rendering may hold, and its comments. It leaves out the code of
// actions, with the strings by which they look values up.
func (t *Template) WithoutCode(r diag.Range) (texts []diag.Range) {
	add := func(start, end int) {
		if start, end = max(start, r.Start), min(end, r.End); start < end {
			texts = append(texts, diag.Range{Start: start, End: end})
		}
	}
	done := r.Start
	for _, action := range t.actionsIn(r) {
		add(done, action.Start)
		done = action.End
		for _, inside := range t.valuesIn(action) {
			add(inside.Start, inside.End)
		}
	}
	add(done, r.End)
	return texts
}

// valuesIn returns the inside of each string of an action, except for a format and for what a lookup takes.
// A comment, and an action that does not parse, count as one string.
func (t *Template) valuesIn(action Action) (values []diag.Range) {
	start := min(action.Start+len(t.delimiters.left), action.End)
	if action.Broken || strings.HasPrefix(strings.TrimLeft(t.text[start:action.End], "-"+space), "/*") {
		return []diag.Range{{Start: start, End: action.End}}
	}
	// functions has the first word of the command at each level of parentheses.
	functions := []string{""}
	for at := start; at < action.End; {
		rest, innermost := t.text[at:action.End], &functions[len(functions)-1]
		length := 1
		switch quoted, err := strconv.QuotedPrefix(rest); {
		case err == nil:
			length = len(quoted)
			isFormat := *innermost == "printf" && strings.Contains(quoted, "%")
			startsFunction := func(name string) bool { return strings.HasPrefix(*innermost, name) }
			if !isFormat && !slices.ContainsFunc(lookups, startsFunction) {
				values = append(values, diag.Range{Start: at + 1, End: at + length - 1})
			}
		case rest[0] == '(':
			functions = append(functions, "")
		case rest[0] == ')' && len(functions) > 1:
			functions = functions[:len(functions)-1]
		case rest[0] == '|' || rest[0] == '=':
			*innermost = ""
		default:
			length = max(1, strings.IndexAny(rest, "()|=\"`"+space))
			word := strings.Trim(rest[:length], "-"+space)
			if *innermost == "" && !slices.Contains([]string{"if", "else", "with", "range"}, word) {
				*innermost = word
			}
		}
		at += length
	}
	return values
}
