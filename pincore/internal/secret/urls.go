package secret

import (
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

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
