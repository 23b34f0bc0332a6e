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
	isName := strings.Contains(name, "/") || strings.Count(name, "-")+strings.Count(name, ":") >= 3
	return isName && classesIn(random)&upper == 0 && !strings.Contains(line[sign:], "://") &&
		!strings.Contains(line[sign:], "#") && !hasTokenPrefix(text[span.Start:span.End])
}

// MaskModelID is Mask for a model's id or alias that has to be copied whole. It hides only what has an issuer's
// prefix or capitals, since the random part of an id has neither.
func MaskModelID(id string) string {
	return Hide(id, 0, slices.DeleteFunc(Find(id), func(span diag.Range) bool {
		text := id[span.Start:span.End]
		return classesIn(longestRun(text))&upper == 0 && !hasTokenPrefix(text) && !strings.Contains(id, "://")
	}))
}
