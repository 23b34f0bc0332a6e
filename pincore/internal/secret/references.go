package secret

import "strings"

// IsLiteral reports whether a credential's value is written out, rather than referred to with
// ${NAME} or supplied by a template's action.
func IsLiteral(value string) bool {
	written := withoutReferences(withoutActions(value))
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

func withoutReferences(value string) string {
	var written strings.Builder
	for {
		before, after, found := strings.Cut(value, "${")
		name, rest, closed := strings.Cut(after, "}")
		if !found || !closed || strings.ContainsAny(name, ":- ") {
			return written.String() + value
		}
		written.WriteString(before)
		value = rest
	}
}

// withoutActions keeps an action that holds a quoted text, which may be the secret.
func withoutActions(value string) string {
	var written strings.Builder
	for {
		before, after, found := strings.Cut(value, "{{")
		action, rest, closed := strings.Cut(after, "}}")
		if !found || !closed || strings.ContainsAny(action, "\"`") {
			return written.String() + value
		}
		written.WriteString(before)
		value = rest
	}
}
