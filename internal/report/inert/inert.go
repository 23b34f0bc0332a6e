// Package inert rewrites text that came from a user so that it can only be read: it cannot
// drive a terminal, reorder or hide what is shown, or pass for a command in a CI log.
package inert

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Text makes s safe as one line, or as part of one. What is not safe is written as a
// \uXXXX escape, and a byte that is not UTF-8 as \xXX.
func Text(s string) string { return TextKeeping(s, "") }

// TextKeeping is [Text], but leaves the control characters in kept as they are.
func TextKeeping(s, kept string) string {
	s = Fragment(s, kept)
	// GitHub Actions runs a log line that starts with "::", after any white space.
	if rest := strings.TrimLeftFunc(s, unicode.IsSpace); strings.HasPrefix(rest, "::") {
		return s[:len(s)-len(rest)] + `\u003a` + rest[1:]
	}
	return s
}

// JSON makes encoded JSON safe without changing the value that it holds.
func JSON(encoded string) string { return Fragment(encoded, "\n") }

// Fragment is [TextKeeping] for text that never starts a line.
func Fragment(s, kept string) string {
	var escaped strings.Builder
	done := 0
	for i := 0; i < len(s); {
		if c := s[i]; ' ' <= c && c <= '~' && c != '[' {
			i++
			continue
		}
		r, size := utf8.DecodeRuneInString(s[i:])
		switch {
		case r == utf8.RuneError && size == 1:
			fmt.Fprintf(&escaped, `%s\x%02x`, s[done:i], s[i])
			done = i + size
		case r == '[' && opensCommand(s[:i]), isActive(r) && !strings.ContainsRune(kept, r):
			fmt.Fprintf(&escaped, `%s\u%04x`, s[done:i], r)
			done = i + size
		}
		i += size
	}
	if done == 0 {
		return s
	}
	escaped.WriteString(s[done:])
	return escaped.String()
}

// opensCommand knows the commands that GitHub Actions and Azure Pipelines obey anywhere in a line.
func opensCommand(before string) bool {
	return strings.HasSuffix(before, "##") || strings.HasSuffix(before, "##vso")
}

func isActive(r rune) bool {
	switch r {
	case '\u00ad', '\u200b', '\u2028', '\u2029', '\u2060', '\ufeff': // invisible, or line breaks
		return true
	}
	return unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)
}
