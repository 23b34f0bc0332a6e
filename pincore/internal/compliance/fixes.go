package compliance

import (
	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/fleet"
	"github.com/pin-lsp/pin-lsp/pincore/internal/phrase"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// maxSearched is how many entries of a policy's list are searched for a replacement, since that is done for each breach.
const maxSearched = 200

func allowedList(allowed []string) string {
	if len(allowed) == 0 {
		return "it allows none"
	}
	var shown phrase.Names
	for _, value := range allowed[:min(len(allowed), phrase.MaxListed+1)] {
		shown.Add(phrase.Quote(value))
	}
	return "it allows " + phrase.And(shown)
}

// choicesAmong returns the first few values of a policy's list that are not unfit.
func choicesAmong(values []string, isUnfit func(string) bool) []string {
	var choices []string
	for _, value := range values[:min(len(values), maxSearched)] {
		if len(choices) < diag.MaxChoices && !isUnfit(value) {
			choices = append(choices, value)
		}
	}
	return choices
}

// replacements offers each value in place of an item. Each is a choice, so none is preferred.
func replacements(item fleet.Item, values []string) []diag.Fix {
	var found []diag.Fix
	for _, value := range values {
		title := "Change to " + phrase.Quote(value) + phrase.ChangesBilling
		found = append(found, diag.Fix{Title: title, Edits: item.Replace(syntax.Quote(value))})
	}
	return found
}

func removal(entry fleet.Item) diag.Fix {
	return diag.Fix{Title: "Remove " + phrase.Quote(entry.Text), Confidence: diag.Preferred, Edits: entry.Remove()}
}
