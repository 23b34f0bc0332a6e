package secret

import "strings"

// IsLiteral reports whether a credential's value is written out, rather than referred to with
// ${NAME} or supplied by a template's action.
func IsLiteral(value string) bool {
	// An action's quoted text, or a reference's default, may be the secret.
	written := withoutEnclosed(value, "{{", "}}", "\"`")
	written = withoutEnclosed(written, "${", "}", ":- ")
	words := strings.Fields(written)
	if len(words) > 0 && isScheme(words[0]) {
		words = words[1:]
	}
	// A short label beside a reference, as in "session=${ID}", gives nothing away.
	length := len(strings.Join(words, ""))
	return length > len("session=") || length > 0 && written == value
}

// isLookedUp reports whether a shell or a gateway fills in the value: $NAME, $(command) or os.environ/NAME.
func isLookedUp(value string) bool {
	if command, found := strings.CutPrefix(value, "$("); found {
		return command != "" && lower.skip(command, 0) == lengthBefore(command, " )")
	}
	name, found := strings.CutPrefix(value, "$")
	if !found {
		name, found = strings.CutPrefix(value, "os.environ/")
	}
	return found && name != "" && upper.has(name[0]) && (upper|digit|joiner).skip(name, 0) == len(name)
}

// withoutEnclosed removes each text from open to end. It stops at one that holds a byte of stoppers.
func withoutEnclosed(value, open, end, stoppers string) string {
	var written strings.Builder
	for {
		before, after, found := strings.Cut(value, open)
		inner, rest, closed := strings.Cut(after, end)
		if !found || !closed || strings.ContainsAny(inner, stoppers) {
			return written.String() + value
		}
		written.WriteString(before)
		value = rest
	}
}
