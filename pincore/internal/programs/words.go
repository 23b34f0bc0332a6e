package programs

import (
	"cmp"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/internal/fleet"
)

// Words returns the entries of a list, with [Hidden] for what a template writes in them.
// With isOpen, the list may also have further entries, in any position.
func Words(list fleet.Item) (words []string, isOpen bool) {
	for entry := range list.Entries() {
		switch {
		case !entry.Unknown:
			words = append(words, entry.Text)
		case entry.Text == "":
			isOpen = true
		default:
			words = append(words, withoutActions(entry.Text))
		}
	}
	return words, isOpen
}

// machineFacts are the actions that write neither a program nor a flag, each with a word of the same kind.
var machineFacts = map[string]string{
	".chezmoi.homeDir": "~", ".chezmoi.hostname": "$HOST", ".chezmoi.fqdnHostname": "$HOST",
	".chezmoi.username": "$USER", ".chezmoi.os": "$OS", ".chezmoi.arch": "$ARCH",
}

// withoutActions takes the source of a string that a template decides.
func withoutActions(source string) string {
	quote := source[:1]
	isQuoted := quote == `"` || quote == "'"
	switch {
	case !isQuoted && !strings.Contains(source, "quote"):
		return HiddenWords
	case !isQuoted || !strings.Contains(source, "{{"): // With no action in it, only some branches have it.
		return Hidden
	}
	return strings.NewReplacer(`\"`, `"`, `\n`, "\n").Replace(HideActions(strings.Trim(source, quote)))
}

// HideActions puts [Hidden] in the place of each action that may write a program or a flag.
func HideActions(text string) string {
	parts := strings.Split(text, "{{")
	for i := 1; i < len(parts); i++ {
		action, literal, _ := strings.Cut(parts[i], "}}")
		parts[i] = cmp.Or(machineFacts[strings.Trim(action, " -")], Hidden) + literal
	}
	return strings.Join(parts, "")
}
