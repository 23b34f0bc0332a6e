// Package secret finds passwords and credentials in text, so that they can be masked.
// It works on plain text, since a secret may stand in a comment or a broken line.
package secret

import (
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

// Find returns the spans of text that look like secrets, in order and without overlap.
func Find(text string) []diag.Range {
	var found []diag.Range
	for offset := 0; offset < len(text); {
		if !isNameByte(text[offset]) {
			offset++
			continue
		}
		start := offset
		for offset < len(text) && isNameByte(text[offset]) {
			offset++
		}
		if span := afterWord(text, start, offset); span.End > span.Start {
			found = append(found, span)
			offset = max(offset, span.End)
		}
	}
	return found
}

// Mask hides the secrets that Find sees in text.
func Mask(text string) string { return Hide(text, 0, Find(text)) }

// MaskURL is Mask for a text that is all one URL, however malformed.
func MaskURL(url string) string {
	if password := Password(url); password.End > password.Start {
		url = Hide(url, 0, []diag.Range{password})
	}
	return Mask(url)
}

// Hide replaces each byte of the spans with '*'. The text starts at offset base, and keeps its line ends.
func Hide(text string, base int, spans []diag.Range) string {
	if len(spans) == 0 {
		return text
	}
	hidden := []byte(text)
	for _, span := range spans {
		for i := max(span.Start-base, 0); i < min(span.End-base, len(hidden)); i++ {
			if hidden[i] != '\n' && hidden[i] != '\r' {
				hidden[i] = '*'
			}
		}
	}
	return string(hidden)
}

func isNameByte(c byte) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' || c == '_' || c == '-'
}

// afterWord returns the secret that the word text[start:end] is, or announces.
func afterWord(text string, start, end int) diag.Range {
	word := text[start:end]
	switch announced := announces(word); {
	case IsToken(word):
		return diag.Range{Start: start, End: end}
	case strings.HasPrefix(text[end:], "://"):
		if strings.Contains(text[end:min(end+maxURL, len(text))], "@") {
			return shift(Password(text[end:end+tokenLength(text[end:], maxURL)]), end)
		}
	case announced == bearerToken && strings.HasPrefix(text[end:], " "):
		token := text[end+1:][:tokenLength(text[end+1:], len(text))]
		opensString := start == 0 || strings.ContainsAny(text[start-1:start], `"'`)
		if (len(token) >= 16 || opensString && strings.ContainsAny(token, "0123456789")) && IsLiteral(token) {
			return diag.Range{Start: end + 1, End: end + 1 + len(token)}
		}
	case word == "-u" || word == "--user":
		login := text[min(end+1, len(text)):]
		if user, password, _ := strings.Cut(login[:tokenLength(login, maxURL)], ":"); IsLiteral(password) {
			return shift(diag.Range{End: len(password)}, end+len(user)+len(" :"))
		}
	case announced == address:
		if rest := strings.TrimLeft(text[end:], " \t=:"); strings.HasPrefix(rest, `"`) || strings.HasPrefix(rest, "'") {
			value := assigned(text, start, end)
			return shift(Password(text[value.Start:value.End]), value.Start)
		}
	case announced == variableName:
		if value := assigned(text, start, end); IsPastedToken(text[value.Start:value.End]) {
			return value
		}
	case announced == credential && (IsCredentialName(word) || start > 0 && strings.ContainsAny(text[start-1:start], "?&")):
		if value := assigned(text, start, end); IsLiteral(text[value.Start:value.End]) {
			return value
		}
	}
	return diag.Range{}
}

// maxURL bounds the search for a URL's "@", so that a line of many URLs takes linear time.
const maxURL = 2048

func shift(span diag.Range, by int) diag.Range {
	return diag.Range{Start: span.Start + by, End: span.End + by}
}

func tokenLength(text string, limit int) int {
	text = text[:min(len(text), limit)]
	if length := strings.IndexAny(text, " \t\r\n\"'"); length >= 0 {
		return length
	}
	return len(text)
}

// assigned returns the value given to a name: as in TOML, JSON, a query, an HTTP header or a command-line flag.
func assigned(text string, start, end int) diag.Range {
	name := text[start:end]
	rest := strings.TrimLeft(text[end:], "\"' \t")
	isFlag := strings.HasPrefix(name, "--")
	endsLabel := start == 0 || strings.ContainsAny(text[start-1:start], "\n\"'")
	switch {
	case strings.HasPrefix(rest, "="), strings.HasPrefix(rest, ":") && endsLabel:
		rest = strings.TrimLeft(rest[1:], " \t")
	case isFlag && strings.HasPrefix(rest, ","):
		rest = strings.TrimLeft(rest[1:], " \t\r\n")
	case !isFlag:
		return diag.Range{}
	}
	if inner, isList := strings.CutPrefix(rest, "["); isList {
		items, _, _ := strings.Cut(inner[:min(len(inner), maxURL)], "]")
		return shift(diag.Range{End: len(items)}, len(text)-len(inner))
	}
	for _, quote := range [...]string{`"""`, "'''", `"`, "'"} {
		if inner, quoted := strings.CutPrefix(rest, quote); quoted {
			return shift(diag.Range{End: quotedLength(inner, quote)}, len(text)-len(inner))
		}
	}
	length := tokenLength(rest, len(rest))
	if slices.ContainsFunc(schemes, func(scheme string) bool { return strings.EqualFold(scheme, rest[:length]) }) && length < len(rest) {
		length += 1 + tokenLength(rest[length+1:], len(rest))
	}
	return shift(diag.Range{End: length}, len(text)-len(rest))
}

func quotedLength(inner, quote string) int {
	for i := 0; i < len(inner); i++ {
		switch {
		case strings.HasPrefix(inner[i:], quote), inner[i] == '\n' && len(quote) == 1:
			return i
		case inner[i] == '\\' && quote[0] == '"':
			i++
		}
	}
	return len(inner)
}
