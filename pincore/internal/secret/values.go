package secret

import (
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

// maxURL bounds each look ahead, so that a line of many URLs takes linear time.
const maxURL = 2048

// schemes are the words that stand before a credential in an HTTP header.
var schemes = []string{"Bearer", "Basic", "Token", "ApiKey", "Bot"}

// scanner looks for the secrets that the words before them give away.
type scanner struct {
	text  string
	names names
}

func (s *scanner) slice(at diag.Range) string { return s.text[at.Start:at.End] }

func findByPlace(text string, known names) []diag.Range {
	s := scanner{text: text, names: known}
	var found []diag.Range
	for start := 0; start < len(text); start++ {
		end := nameByte.skip(text, start)
		if end == start {
			continue
		}
		// The search goes on directly after a program's name, since its other words may hold secrets too.
		if option := passwordOptionOf(text[start:end]); option.flag != "" {
			found = append(found, s.passwordInCommand(option, end))
		}
		if span := s.secretAt(start, end); span.End > span.Start {
			found = append(found, span)
			end = max(end, span.End)
		}
		start = end - 1
	}
	return found
}

// secretAt returns the secret that the word text[start:end] is, or that follows from it.
func (s *scanner) secretAt(start, end int) diag.Range {
	word, rest := s.text[start:end], s.text[end:]
	switch {
	case IsToken(word) && !isFilePath(s.text, diag.Range{Start: s.runStart(start), End: end}):
		return diag.Range{Start: start, End: end}
	case strings.HasPrefix(rest, "://"):
		return secretInURL(rest[:tokenLength(rest, maxURL)]).Shifted(end)
	case word == "-----BEGIN":
		return privateKey(rest).Shifted(end)
	case strings.EqualFold(word, "bearer") && strings.HasPrefix(rest, " "):
		return s.bearerToken(start, end)
	case word == "echo", word == "printf":
		return s.pipedPassword(end)
	case (word == "tcp" || word == "unix") && start > 0 && s.follows(start, "@") && strings.HasPrefix(rest, "("):
		return s.login(s.wordBefore(start - len("@")))
	case isUserFlag(word):
		return s.login(s.assigned(start, end))
	case strings.HasPrefix(word, "-u") && strings.HasPrefix(rest, ":"):
		return s.login(diag.Range{Start: start, End: end + tokenLength(rest, maxURL)})
	case word[0] == '-' || startsAssignment(rest):
		return s.namedValue(start, end)
	}
	return s.valueAfterName(start, end)
}

func (s *scanner) wordBefore(end int) diag.Range {
	from := max(end-maxURL, 0)
	return diag.Range{Start: from + strings.LastIndexAny(s.text[from:end], " \t\n\"'=") + 1, End: end}
}

// valueAfterName returns a credential that follows its name with no sign between them: in XML, a .netrc
// file, a template's dict, or a command that sets an option. It must not be a plain word, or prose would match.
func (s *scanner) valueAfterName(start, end int) diag.Range {
	name := s.text[start:end]
	if len(name) < len("token") || s.names.meaningOf(name) != credential || isEverydayWord(name) {
		return diag.Range{}
	}
	if strings.HasPrefix(s.text[end:], ">") {
		rest := s.text[end+1:]
		return s.ifPassword(diag.Range{End: lengthBefore(rest[:tokenLength(rest, maxURL)], "<")}.Shifted(end + 1))
	}
	words := s.commandWords(end)
	if len(words) == 0 || isPlainWord(s.slice(words[0])) || classesIn(s.slice(words[0]))&letter == 0 {
		return diag.Range{}
	}
	return s.ifPassword(words[0])
}

func isPlainWord(value string) bool {
	return classesIn(value)&digit == 0 && !strings.ContainsAny(value, "!#$%&*+_")
}

// switchValues are what an option such as --auth is set to when it only turns something on or off.
var switchValues = []string{"true", "false", "yes", "no", "on", "off", "none", "auto"}

func (s *scanner) runStart(offset int) int {
	from := max(offset-maxURL, 0)
	return from + (tokenByte|divider).skipBack(s.text[from:], offset-from)
}

func startsAssignment(text string) bool {
	for i := range len(text) {
		switch text[i] {
		case ' ', '\t', '"', '\'':
		case '=', ':':
			return true
		default:
			return strings.HasPrefix(text, " is ")
		}
	}
	return false
}

func (s *scanner) follows(offset int, anyOf string) bool {
	return offset == 0 || strings.IndexByte(anyOf, s.text[offset-1]) >= 0
}

func (s *scanner) namedValue(start, end int) diag.Range {
	meant := s.names.meaningOf(s.text[start:end])
	if meant == ordinary {
		return diag.Range{}
	}
	span := s.assigned(start, end)
	value := s.slice(span)
	switch {
	case meant == address && s.follows(span.Start, `"'`):
		return Password(value).Shifted(span.Start)
	case meant == variableName && IsPastedToken(value):
		return span
	case meant == credential && IsLiteral(value) && s.isCredential(start, end, value):
		return span
	}
	return diag.Range{}
}

// isCredential rules out the values that only seem to be credentials, by the name text[start:end].
func (s *scanner) isCredential(start, end int, value string) bool {
	name := s.text[start:end]
	separator := strings.TrimLeft(s.text[end:], "\"' \t")
	switch {
	case slices.Contains(switchValues, value), isLookedUp(value):
		return false
	case strings.HasPrefix(s.text[end:], " is "), strings.EqualFold(name, "pass") && strings.HasPrefix(separator, ": "):
		return !isPlainWord(value)
	case strings.EqualFold(name, "key") && !strings.HasPrefix(separator, ":"):
		return start > 0 && s.follows(start, "?&")
	case strings.EqualFold(name, "pwd"):
		return !strings.HasPrefix(value, "/")
	case strings.HasPrefix(separator, ":") && isEverydayWord(name):
		return !isPlainWord(value) || s.follows(start, "\n\"'") && !strings.EqualFold(name, "key")
	}
	return true
}

// assigned returns the value that is given to the name text[start:end]: as in TOML, JSON, YAML,
// a query, an HTTP header, a command line or a sentence.
func (s *scanner) assigned(start, end int) diag.Range {
	name := s.text[start:end]
	rest := strings.TrimLeft(s.text[end:], "\"' \t")
	isFlag := name[0] == '-'
	switch {
	case strings.HasPrefix(rest, ":="), strings.HasPrefix(rest, "=>"):
		rest = strings.TrimLeft(rest[2:], " \t")
	case strings.HasPrefix(rest, "="), strings.HasPrefix(rest, ":"):
		rest = strings.TrimLeft(rest[1:], " \t")
	case strings.HasPrefix(s.text[end:], " is "):
		rest = rest[len("is "):]
	case isFlag && strings.HasPrefix(rest, ","):
		rest = skipComments(rest[1:])
	case isFlag && strings.HasPrefix(s.text[end:], " "):
		rest = strings.TrimLeft(s.text[end:], " ")
	default:
		return diag.Range{}
	}
	if isFlag && strings.HasPrefix(strings.TrimLeft(rest, `"'`), "--") {
		return diag.Range{}
	}
	lowerName := strings.ToLower(name)
	hasSpaces := (strings.HasSuffix(lowerName, "passphrase") || lowerName == "cookie") && !isFlag
	return valueAtStart(rest, hasSpaces).Shifted(len(s.text) - len(rest))
}

// skipComments skips the space and the comments between two items of a list.
func skipComments(text string) string {
	text = strings.TrimLeft(text, " \t\r\n")
	for strings.HasPrefix(text, "#") {
		text = strings.TrimLeft(text[lengthBefore(text, "\n"):], " \t\r\n")
	}
	return text
}

func valueAtStart(text string, hasSpaces bool) diag.Range {
	if inner, isList := strings.CutPrefix(text, "["); isList {
		items, _, _ := strings.Cut(inner[:min(len(inner), maxURL)], "]")
		return diag.Range{End: len(items)}.Shifted(len("["))
	}
	for _, quote := range [...]string{`"""`, "'''", `"`, "'"} {
		if inner, quoted := strings.CutPrefix(text, quote); quoted {
			return diag.Range{End: quotedLength(inner, quote)}.Shifted(len(quote))
		}
	}
	if hasSpaces {
		return diag.Range{End: lengthBefore(text, "\r\n\"")}
	}
	length := tokenLength(text, len(text))
	if isScheme(text[:length]) && strings.HasPrefix(text[length:], " ") {
		length += 1 + tokenLength(text[length+1:], len(text))
	}
	return diag.Range{End: length}
}

func isScheme(word string) bool {
	return slices.ContainsFunc(schemes, func(scheme string) bool { return strings.EqualFold(scheme, word) })
}

func (s *scanner) bearerToken(start, end int) diag.Range {
	rest := s.text[end+1:]
	token := rest[:tokenLength(rest, len(rest))]
	isLikely := len(token) >= shortestRandom || s.follows(start, `"'`) && classesIn(token)&digit != 0
	if !isLikely || !IsLiteral(token) {
		return diag.Range{}
	}
	return diag.Range{End: len(token)}.Shifted(end + 1)
}

// login returns the password in USER:PASSWORD. Two numbers are the ids of a user and a group.
func (s *scanner) login(span diag.Range) diag.Range {
	user, password, _ := strings.Cut(s.slice(span), ":")
	if !IsLiteral(password) || classesIn(user+password) == digit || strings.HasPrefix(password, "//") {
		return diag.Range{}
	}
	return diag.Range{Start: span.End - len(password), End: span.End}
}

// privateKey returns the body of the PEM block whose first line goes on with text.
func privateKey(text string) diag.Range {
	const dashes = "-----"
	kind, _, closed := strings.Cut(text[:min(len(text), 64)], dashes)
	if !closed || !strings.Contains(kind, "PRIVATE") {
		return diag.Range{}
	}
	start := len(kind) + len(dashes)
	body, _, _ := strings.Cut(text[start:], dashes)
	return diag.Range{End: lengthBefore(body, `"'[`)}.Shifted(start)
}

func lengthBefore(text, anyOf string) int {
	if length := strings.IndexAny(text, anyOf); length >= 0 {
		return length
	}
	return len(text)
}

func tokenLength(text string, limit int) int {
	return lengthBefore(text[:min(len(text), limit)], " \t\r\n\"'")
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
