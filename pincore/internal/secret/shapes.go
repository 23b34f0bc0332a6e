package secret

import (
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

// schemes are the words that stand before a credential in an HTTP header.
var schemes = []string{"Bearer", "Basic", "Token"}

func hasAnySuffix(word string, suffixes ...string) bool {
	for _, suffix := range suffixes {
		// Comparing the last letter first keeps this cheap on every word of a file.
		if tail := len(word) - len(suffix); tail >= 0 && word[len(word)-1]|0x20 == suffix[len(suffix)-1] && strings.EqualFold(word[tail:], suffix) {
			return true
		}
	}
	return false
}

// IsCredentialName reports whether a key, header or flag of this name would hold a credential.
func IsCredentialName(name string) bool {
	if hasAnySuffix(name, "key") {
		return len(name) > len("key") && !strings.EqualFold(name, "host_key") && !hasAnySuffix(name, "idempotency-key")
	}
	return hasAnySuffix(name, "secret", "token", "password", "passwd", "authorization", "authentication", "auth", "cookie", "credential", "credentials")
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
	return length > 12 || length > 0 && !referred
}

// Password returns the span of the password in a URL, or of a token in the place of its
// user name. The URL need not be valid: an unescaped "/" in a password is a common mistake.
func Password(url string) diag.Range {
	start := 0
	if scheme := strings.Index(url, "://"); scheme >= 0 {
		start = scheme + len("://")
	}
	end := strings.LastIndexByte(url, '@')
	if end < start {
		return diag.Range{}
	}
	if slash := strings.IndexByte(url[start:end], '/'); slash >= 0 && strings.Contains(url[start:start+slash], "@") {
		end = strings.LastIndexByte(url[:start+slash], '@')
	}
	user, password, _ := strings.Cut(url[start:end], ":")
	isPort := strings.HasPrefix(strings.TrimLeft(password, "0123456789"), "/") && !strings.HasPrefix(password, "/")
	switch {
	case IsToken(user):
		return diag.Range{Start: start, End: end}
	case isPort || strings.ContainsAny(user, "/["):
		return diag.Range{}
	}
	return diag.Range{Start: end - len(password), End: end}
}
