package pincore

import "github.com/pin-lsp/pin-lsp/pincore/internal/spell"

// SimilarNames returns the names that word may have been meant as: those that it is a misspelling of, the start of,
// or one of the words of. It uses the same measure as the "did you mean" of diagnostics.
func SimilarNames(word string, names []string) []string { return spell.Similar(word, names) }
