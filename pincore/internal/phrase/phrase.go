// Package phrase holds the wording that messages share.
package phrase

import (
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// MaxListed is how many names a message spells out.
const MaxListed = 12

// Notes that end the title of a fix.
const (
	ChangesBilling = " (changes who bills you)"
	OtherEndpoint  = " (another endpoint, which may be billed differently)"
)

// And lists words as "a, b and c".
func And(words []string) string { return list(words, "and") }

// Or lists words as "a, b or c".
func Or(words []string) string { return list(words, "or") }

func list(words []string, conjunction string) string {
	switch {
	case len(words) > MaxListed:
		return strings.Join(words[:MaxListed], ", ") + " " + conjunction + " others"
	case len(words) > 1:
		return strings.Join(words[:len(words)-1], ", ") + " " + conjunction + " " + words[len(words)-1]
	}
	return strings.Join(words, "")
}

// Agree picks the form of a word that goes with count things.
func Agree(count int, one, several string) string {
	if count == 1 {
		return one
	}
	return several
}

// DidYouMean is the help for a misspelling.
func DidYouMean(name string) string { return "did you mean " + name + "?" }

// Quote quotes a user's text for a message.
func Quote(text string) string { return syntax.Show(text) }

// Names gathers different names for [And] or [Or], no more than those need.
type Names []string

// Add adds a name, unless it is there already.
func (n *Names) Add(name string) {
	if len(*n) <= MaxListed && !slices.Contains(*n, name) {
		*n = append(*n, name)
	}
}
