package gotemplate

import (
	"strconv"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

// identity tells whether two actions surely have the same value: their text is the same, and so is what the
// dot and the variables in it stand for.
func (r *reader) identity(s scanned, text string) string {
	if text == "" {
		return "@" + strconv.Itoa(s.Start)
	}
	if text == alwaysTrue {
		return text
	}
	words, place := []string{text}, []string{"@" + strconv.Itoa(r.current().dot)}
	for _, variable := range s.variables {
		name := r.tree.Slice(variable)
		words = append(words, name)
		place = append(place, strconv.Itoa(r.assigned[name]))
	}
	return strings.Join(words, " ") + strings.Join(place, " ")
}

func (r *reader) idOf(identity string) int {
	id, known := r.ids[identity]
	if !known {
		id = len(r.ids)
		r.ids[identity] = id
		r.outcomes = append(r.outcomes, unsettled)
	}
	return id
}

// trackVariables reports a variable that is not declared, and declares the new ones in the innermost block.
func (r *reader) trackVariables(s scanned) {
	for _, variable := range s.variables {
		name := r.tree.Slice(variable)
		next := strings.TrimLeft(r.text[variable.End:], space)
		declares := strings.HasPrefix(next, ":=") || strings.HasPrefix(next, ",")
		assigns := strings.HasPrefix(next, "=")
		if !declares && r.declared[name] == 0 && !r.hasBrokenAction {
			r.tree.AddError(diag.Diagnostic{
				Code: diag.TemplateSyntax, Range: variable, Message: "this variable is not declared here",
				Help: "declare it with := above, outside any block that has ended",
			})
		}
		if !declares && !assigns {
			continue
		}
		r.declared[name]++
		r.assigned[name]++
		if len(r.open) > 0 {
			r.innermost().variables = append(r.innermost().variables, name)
		}
	}
}
