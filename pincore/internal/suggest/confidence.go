package suggest

import (
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/spell"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// A suggestion helps even when it is a guess, but a preferred fix must keep what the user meant.
// The functions here say how far each kind of suggestion can be trusted.

// PreferredIf is Preferred for a fix that keeps the meaning, and else Optional.
func PreferredIf(keepsMeaning bool) diag.Confidence {
	if keepsMeaning {
		return diag.Preferred
	}
	return diag.Optional
}

// SpellingConfidence is Certain where word differs from name only in letter case, outer space, or - for _.
// It is Preferred for a misspelling, but not for another word, nor where name has one more: system_prompt
// holds a text, and system_prompt_file a path.
func SpellingConfidence(word, name string) diag.Confidence {
	word, name = strings.ReplaceAll(strings.TrimSpace(word), "-", "_"), strings.ReplaceAll(name, "-", "_")
	if strings.EqualFold(word, name) {
		return diag.Certain
	}
	return PreferredIf(spell.Near(word, name) && !strings.HasPrefix(name, strings.ToLower(word)+"_"))
}

// ValueConfidence is for a value of an enumeration, where the first words of only one value mean that value.
func ValueConfidence(text, name string) diag.Confidence {
	switch {
	case strings.HasPrefix(name, text+"-"), slices.Contains(otherWords, [2]string{text, name}):
		return diag.Preferred
	case spell.DiffersInShortWord(text, name):
		return diag.Optional
	}
	return SpellingConfidence(text, name)
}

// NameConfidence is for the names that users choose. Those are alike on purpose, as job-a and job-b are.
func NameConfidence(written, meant string, names *spell.Index) diag.Confidence {
	_, hasRival := names.Nearest(written, func(name string) bool { return name != meant && spell.IsTypo(written, name) })
	return PreferredIf(written == meant || spell.IsTypo(written, meant) && !hasRival)
}

// EntryConfidence lowers a confidence if the list already has the entry, since another one was then meant.
// It looks only at the first 64 entries, which no real list exceeds.
func EntryConfidence(item *syntax.Node, meant string, confidence diag.Confidence) diag.Confidence {
	for entry, looked := item.Parent.First, 0; entry != nil && looked < 64; entry, looked = entry.Next, looked+1 {
		if entry.Text == meant {
			return diag.Optional
		}
	}
	return confidence
}
