package secret

import (
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

// modelKeyEndings end the names of the keys that hold model ids or aliases, in a config or a gateway's.
var modelKeyEndings = []string{"model", "models", "model_name", "model_id", "accept_served"}

// maxModelLine is how far back the key of a model id is looked for.
const maxModelLine = 512

// isInModelID reports whether a span that looks random is a part of a model's id, as the number of a fine-tuned model
// or of a deployment is. That part is in lower case, and follows a name. A token in the id's place is neither.
func isInModelID(text string, span diag.Range) bool {
	line := text[max(span.Start-maxModelLine, 0):span.End]
	line = line[strings.LastIndexByte(line, '\n')+1:]
	sign := max(strings.LastIndexByte(line, '='), strings.LastIndex(line, ": "))
	if sign < 0 {
		return false
	}
	key := strings.Trim(line[:sign], " \t\"'")
	if !slices.ContainsFunc(modelKeyEndings, func(ending string) bool { return strings.HasSuffix(key, ending) }) {
		return false
	}
	id := line[strings.LastIndexAny(line, " \"'=[")+1:]
	random := longestRun(text[span.Start:span.End])
	name, _, _ := strings.Cut(id, random)
	label := strings.TrimRight(name, "-")
	isName := strings.ContainsAny(name, "/-:") && label != "key" && !IsCredentialName(label)
	isInURLOrComment := strings.Contains(line[sign:], "://") || strings.Contains(line[sign:], "#")
	looksIssued := classesIn(random)&upper != 0 || hasTokenPrefix(text[span.Start:span.End])
	return isName && !isInURLOrComment && !looksIssued
}
