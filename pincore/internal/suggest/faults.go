package suggest

import (
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/grammar"
	"github.com/pin-lsp/pin-lsp/pincore/internal/phrase"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// ForFault lists the fixes that a grammar proposes for the text at a range.
func ForFault(fault *grammar.Error, at diag.Range) []diag.Fix {
	found := replacement(fault, at)
	// No choice is preferred, since they differ in meaning.
	for _, choice := range fault.Choices {
		title := "Change to " + phrase.Quote(choice.Text) + " (" + choice.Meaning + ")"
		// Tabs between the fields would need escapes.
		edit := diag.Edit{Range: at, Text: strings.Join(strings.Fields(choice.Text), " ")}
		found = append(found, diag.Fix{Title: title, Confidence: diag.Optional, Edits: []diag.Edit{edit}})
	}
	return found
}

func replacement(fault *grammar.Error, at diag.Range) []diag.Fix {
	needsEscapes := len(syntax.Quote(fault.Replacement)) > len(fault.Replacement)+len(`""`) ||
		strings.Contains(fault.Replacement, "'")
	if !fault.HasReplacement || needsEscapes {
		return nil
	}
	title := "Change to " + phrase.Quote(fault.Replacement)
	if fault.Replacement == "" {
		title = "Remove it"
	} else if at.Start == at.End {
		title = "Insert " + phrase.Quote(fault.Replacement)
	}
	confidence := diag.Preferred
	if fault.OnlyIf != "" {
		title, confidence = title+" ("+fault.OnlyIf+")", diag.Optional
	}
	return []diag.Fix{{Title: title, Confidence: confidence, Edits: []diag.Edit{{Range: at, Text: fault.Replacement}}}}
}
