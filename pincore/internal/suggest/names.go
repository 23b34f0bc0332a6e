// Package suggest works out what a user meant by a wrong name or a command line, and how far that can be trusted.
package suggest

import (
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/internal/spell"
)

// otherWords are what people who know other tools write for a key or a value.
var otherWords = [][2]string{
	{"cron", "schedule"},
	{"cwd", "workdir"},
	{"dir", "workdir"},
	{"working_directory", "workdir"},
	{"command", "argv"},
	{"adapter", "harness"},
	{"client", "harness"},
	{"kind", "harness"},
	{"type", "harness"},
	{"members", "harnesses"},
	{"base_url", "gateway_url"},
	{"zdr", "data_policy"},
	{"only", "providers"},
	{"order", "providers"},
	{"never", "no"},
}

// Name finds the name that word was meant as: by spelling, as another word for it, or as a part of just that name.
func Name(word string, names []string) (string, bool) {
	return NameIn(word, spell.NewIndex(names))
}

// NameIn is [Name] for names that are asked about often.
func NameIn(word string, index *spell.Index) (string, bool) {
	names := index.Candidates()
	for _, pair := range otherWords {
		if pair[0] == word && slices.Contains(names, pair[1]) {
			return pair[1], true
		}
	}
	if name, ok := index.Nearest(strings.TrimSpace(word), nil); ok {
		return name, true
	}
	var holders []string
	for _, name := range names {
		holds := len(word) >= 3 && (strings.HasPrefix(name, word) || strings.HasSuffix(name, "_"+word))
		if holds && !spell.Contradicts(word, name) {
			holders = append(holders, name)
		}
	}
	if len(holders) != 1 {
		return "", false
	}
	return holders[0], true
}

// IsSynonym reports whether a key of another tool means just what ours does.
func IsSynonym(word, key string) bool {
	// OpenRouter's order ranks providers, and does not limit the pin to them.
	return slices.Contains(otherWords, [2]string{word, key}) && word != "order"
}
