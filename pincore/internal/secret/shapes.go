package secret

import (
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

// schemes are the words that stand before a credential in an HTTP header.
var schemes = []string{"Bearer", "Basic", "Token"}

// announcement is what the ending of a name says about the value after it.
type announcement uint8

const (
	nothing announcement = iota
	credential
	address
	variableName
	bearerToken
)

type ending struct {
	text      string
	announces announcement
}

// endings is indexed by last letter, which keeps this cheap on every word of a file.
var endings = ['z' + 1][]ending{
	'd': {{"password", credential}, {"passwd", credential}},
	'e': {{"cookie", credential}, {"remote", address}},
	'h': {{"auth", credential}},
	'l': {{"url", address}, {"credential", credential}},
	'n': {{"token", credential}, {"authorization", credential}, {"authentication", credential}},
	'r': {{"bearer", bearerToken}},
	's': {{"credentials", credential}, {"_pass", credential}},
	't': {{"secret", credential}, {"endpoint", address}},
	'v': {{"token_env", variableName}},
	'y': {{"host_key", nothing}, {"idempotency-key", nothing}, {"key", credential}},
}

func announces(name string) announcement {
	const lowerCase = 0x20
	if len(name) < len("key") || name[len(name)-1]|lowerCase > 'z' {
		return nothing
	}
	for _, e := range endings[name[len(name)-1]|lowerCase] {
		if tail := len(name) - len(e.text); tail >= 0 && name[tail]|lowerCase == e.text[0] && strings.EqualFold(name[tail:], e.text) {
			return e.announces
		}
	}
	return nothing
}

// IsCredentialName reports whether a key, header or flag of this name would hold a credential.
// A plain "key" is an SSH public key.
func IsCredentialName(name string) bool {
	return announces(name) == credential && !strings.EqualFold(name, "key")
}

// IsToken reports whether word has the prefix and length of a well-known kind of API token.
func IsToken(word string) bool {
	if len(word) < 20 {
		return false
	}
	for _, prefix := range [...]string{"sk-", "ghp_", "gho_", "ghs_", "github_pat_", "glpat-", "xoxb-", "xoxp-", "whsec_", "AKIA"} {
		if strings.HasPrefix(word, prefix) {
			return true
		}
	}
	return false
}

// IsPastedToken reports whether what should name an environment variable looks like its value.
func IsPastedToken(name string) bool {
	isRandom := len(name) >= 20 && name != strings.ToUpper(name) && strings.ContainsAny(name, "0123456789")
	return IsToken(name) || isRandom || strings.ContainsAny(name, "-+/=")
}

// IsLiteral reports whether a credential's value is written out, rather than referred to with ${NAME}.
func IsLiteral(value string) bool {
	var written strings.Builder
	referred := false
	for {
		before, after, found := strings.Cut(value, "${")
		name, rest, closed := strings.Cut(after, "}")
		if !found || !closed || strings.ContainsAny(name, ":- ") {
			break
		}
		written.WriteString(before)
		value, referred = rest, true
	}
	words := strings.Fields(written.String() + value)
	for _, scheme := range schemes {
		if len(words) > 0 && strings.EqualFold(words[0], scheme) {
			words = words[1:]
		}
	}
	// A short label beside a reference, as in "session=${ID}", gives nothing away.
	length := len(strings.Join(words, ""))
	return length > len("session=") || length > 0 && !referred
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
