package pin

import "strings"

// Gateway returns one spelling for all the URLs that lead to the same gateway. It ignores user info, the query,
// the letter case of the host, a default port, which loopback name is used, and a final "/" or "/v1".
func Gateway(url string) string {
	scheme, rest, _ := strings.Cut(strings.TrimSpace(url), "://")
	if end := strings.IndexAny(rest, "?#"); end >= 0 {
		rest = rest[:end]
	}
	host, path, _ := strings.Cut(rest, "/")
	scheme = strings.ToLower(scheme)
	host = strings.ToLower(host[strings.LastIndexByte(host, '@')+1:])
	switch scheme {
	case "http":
		host = strings.TrimSuffix(host, ":80")
	case "https":
		host = strings.TrimSuffix(host, ":443")
	}
	for _, loopback := range [...]string{"127.0.0.1", "[::1]"} {
		if port, found := strings.CutPrefix(host, loopback); found && (port == "" || port[0] == ':') {
			host = "localhost" + port
		}
	}
	return scheme + "://" + host + strings.TrimSuffix(strings.TrimRight("/"+path, "/"), "/v1")
}

// Host returns the host of a URL, with its port unless that is the default, in the spelling of [Gateway].
func Host(url string) string {
	// Browsers and some libraries end the host at a backslash too.
	_, rest, _ := strings.Cut(Gateway(strings.ReplaceAll(url, `\`, "/")), "://")
	host, _, _ := strings.Cut(rest, "/")
	return host
}

// The hosts of the routes that are no gateway.
const (
	OpenRouterHost = "openrouter.ai"
	AnthropicHost  = "api.anthropic.com"
)

// RouteHost is where a route sends its calls. It is "" for a gateway.
func RouteHost(route string) string {
	return map[string]string{OpenRouter: OpenRouterHost, Anthropic: AnthropicHost}[route]
}
