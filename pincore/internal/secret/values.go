package secret

import (
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

// maxURL bounds each look ahead, so that a line of many URLs takes linear time.
const maxURL = 2048

// schemes are the words that stand before a credential in an HTTP header.
var schemes = []string{"Bearer", "Basic", "Token"}

// scanner looks for the secrets that the words before them give away.
type scanner struct {
	text  string
	names names
}

func findByPlace(text string, known names) []diag.Range {
	s := scanner{text: text, names: known}
	var found []diag.Range
	for start := 0; start < len(text); start++ {
		end := nameByte.skip(text, start)
		if end == start {
			continue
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
		return shift(secretInURL(rest[:tokenLength(rest, maxURL)]), end)
	case word == "-----BEGIN":
		return shift(privateKey(rest), end)
	case strings.EqualFold(word, "bearer") && strings.HasPrefix(rest, " "):
		return s.bearerToken(start, end)
	case word == "-u", word == "--user", word == "--proxy-user":
		return s.login(s.assigned(start, end))
	case strings.HasPrefix(word, "-u") && strings.HasPrefix(rest, ":"):
		return s.login(diag.Range{Start: start, End: end + tokenLength(rest, maxURL)})
	case word[0] == '-' || startsAssignment(rest):
		return s.namedValue(start, end)
	}
	return diag.Range{}
}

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
	value := s.text[span.Start:span.End]
	switch {
	case meant == address && s.follows(span.Start, `"'`):
		return shift(Password(value), span.Start)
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
	isPlainWord := classesIn(value)&digit == 0 && !strings.ContainsAny(value, "!#$%&*+_")
	switch {
	case strings.HasPrefix(s.text[end:], " is "):
		return !isPlainWord
	case strings.EqualFold(name, "key") && !strings.HasPrefix(separator, ":"):
		return start > 0 && s.follows(start, "?&")
	case strings.EqualFold(name, "pwd"):
		return !strings.HasPrefix(value, "/")
	case strings.HasPrefix(separator, ":") && isEverydayWord(name):
		return !isPlainWord || s.follows(start, "\n\"'") && !strings.EqualFold(name, "key")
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
	case strings.HasPrefix(rest, "="), strings.HasPrefix(rest, ":"):
		rest = strings.TrimLeft(rest[1:], " \t")
	case strings.HasPrefix(s.text[end:], " is "):
		rest = rest[len("is "):]
	case isFlag && strings.HasPrefix(rest, ","):
		rest = strings.TrimLeft(rest[1:], " \t\r\n")
	case isFlag && strings.HasPrefix(s.text[end:], " "):
		rest = strings.TrimLeft(s.text[end:], " ")
	default:
		return diag.Range{}
	}
	if isFlag && strings.HasPrefix(strings.TrimLeft(rest, `"'`), "--") {
		return diag.Range{}
	}
	hasSpaces := strings.HasSuffix(strings.ToLower(name), "passphrase") && !isFlag
	return shift(valueAtStart(rest, hasSpaces), len(s.text)-len(rest))
}

func valueAtStart(text string, hasSpaces bool) diag.Range {
	if inner, isList := strings.CutPrefix(text, "["); isList {
		items, _, _ := strings.Cut(inner[:min(len(inner), maxURL)], "]")
		return shift(diag.Range{End: len(items)}, len("["))
	}
	for _, quote := range [...]string{`"""`, "'''", `"`, "'"} {
		if inner, quoted := strings.CutPrefix(text, quote); quoted {
			return shift(diag.Range{End: quotedLength(inner, quote)}, len(quote))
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
	return shift(diag.Range{End: len(token)}, end+1)
}

// login returns the password in USER:PASSWORD. Two numbers are the ids of a user and a group.
func (s *scanner) login(span diag.Range) diag.Range {
	user, password, _ := strings.Cut(s.text[span.Start:span.End], ":")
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
	return shift(diag.Range{End: lengthBefore(body, `"'[`)}, start)
}

// secretInURL returns the password of a URL, or the key that ends the path of a webhook.
func secretInURL(url string) diag.Range {
	if password := Password(url); password.End > password.Start {
		return password
	}
	path, _, _ := strings.Cut(url, "?")
	path = strings.TrimRight(path, "/.,)")
	start := strings.LastIndexByte(path, '/') + 1
	isKey := len(path)-start >= 20 && strings.Contains(path[:start], "hook") && classesIn(path[start:])&upper != 0
	if !isKey {
		return diag.Range{}
	}
	return diag.Range{Start: start, End: len(path)}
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

// Password returns the span of the password in a URL, or of a token in the place of its
// user name. The URL need not be valid: an unescaped "/" in a password is a common mistake.
func Password(url string) diag.Range {
	start := 0
	if scheme := strings.Index(url, "://"); scheme >= 0 {
		start = scheme + len("://")
	}
	end := strings.LastIndexByte(url, '@')
	if end <= start {
		return diag.Range{}
	}
	if slash := strings.IndexByte(url[start:end], '/'); slash >= 0 && strings.Contains(url[start:start+slash], "@") {
		end = strings.LastIndexByte(url[:start+slash], '@')
	}
	user, password, _ := strings.Cut(url[start:end], ":")
	isPort := strings.HasPrefix(strings.TrimLeft(password, "0123456789"), "/") && !strings.HasPrefix(password, "/")
	isRandom := len(user) >= 10 && strings.ContainsAny(user, "0123456789") && !strings.Contains(user, ".")
	switch {
	case isPort && (user == "localhost" || strings.Contains(user, ".")), strings.ContainsAny(user, "/["):
		return diag.Range{}
	case IsToken(user), isRandom, password == "x-oauth-basic", strings.HasSuffix(url[start:end], ":"):
		return diag.Range{Start: start, End: end}
	}
	return diag.Range{Start: end - len(password), End: end}
}
