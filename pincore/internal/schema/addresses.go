package schema

import (
	"net/netip"
	"net/url"
	"strconv"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/internal/grammar"
)

const ifEncrypted = "if the server takes https there"

func parseWebURL(text string) (*url.URL, *grammar.Error) {
	parsed, err := url.Parse(text)
	switch {
	case err == nil && parsed.Host == "" && (parsed.Scheme == "https" || parsed.Scheme == "http"):
		return nil, noHost(text)
	case !strings.Contains(text, "://") && !strings.HasPrefix(text, "/"):
		fault := &grammar.Error{Reason: "it is not a URL, since it has no scheme", Help: "start it with https://"}
		if meant, err := url.Parse("https://" + text); err == nil && isLoopback(meant.Hostname()) {
			fault.Help = "start it with http:// or https://"
			fault.Replace("http://")
		} else if err == nil {
			fault.Replace("https://")
			if meant.Port() != "" {
				fault.OnlyIf = ifEncrypted
			}
		}
		return nil, fault
	case err != nil:
		return nil, faultIn(text, "it does not parse as a URL", "check the host, the port and any % escapes")
	case parsed.Scheme != "https" && parsed.Scheme != "http":
		return nil, faultIn(text, "it is not an http or https URL", "start it with https://")
	}
	return parsed, nil
}

func noHost(text string) *grammar.Error {
	return faultIn(text, "the URL has no host", "write it as https://HOST/…")
}

var webURL = parsesWith(parseWebURL)

func isLoopback(host string) bool {
	address, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && address.IsLoopback() && address.Zone() == ""
}

func checkEncrypted(parsed *url.URL) *grammar.Error {
	if parsed.Scheme == "http" && !isLoopback(parsed.Hostname()) {
		const reason = "plain http is only allowed to a loopback host (localhost, 127.0.0.0/8 or [::1])"
		fault := faultIn("http", reason, "use https").Replace("https")
		fault.OnlyIf = ifEncrypted
		return fault
	}
	return nil
}

func checkNoUser(text string, parsed *url.URL) *grammar.Error {
	if parsed.User != nil {
		return faultIn(text, "the URL may not hold a user name or password", "keep credentials in an env file")
	}
	return nil
}

func gatewayURL(text string) *grammar.Error {
	parsed, fault := parseWebURL(text)
	if fault != nil {
		return fault
	}
	return checkEncrypted(parsed)
}

func serviceURL(text string) *grammar.Error {
	parsed, fault := parseWebURL(text)
	if fault != nil {
		return fault
	}
	return checkNoUser(text, parsed)
}

func channelURL(text string) *grammar.Error {
	parsed, fault := parseWebURL(text)
	switch {
	case fault != nil:
		return fault
	case parsed.User != nil:
		return checkNoUser(text, parsed)
	case parsed.Hostname() == "":
		return noHost(text)
	}
	return checkEncrypted(parsed)
}

// Endpoint returns a form of a valid channel URL that is equal for all spellings of one endpoint.
func Endpoint(text string) string {
	parsed, _ := parseWebURL(text)
	defaultPort := ":443"
	if parsed.Scheme == "http" {
		defaultPort = ":80"
	}
	parsed.Host = strings.TrimSuffix(strings.TrimSuffix(strings.ToLower(parsed.Host), defaultPort), ":")
	parsed.Path, parsed.RawPath = strings.TrimSuffix(parsed.Path, "/"), strings.TrimSuffix(parsed.RawPath, "/")
	return parsed.String()
}

// splitAddress stands in for net.SplitHostPort, whose package would bring a resolver into the wasm module.
func splitAddress(text string, signAllowed bool) (host string, fault *grammar.Error) {
	colon := strings.LastIndexByte(text, ':')
	host, port := text[:max(colon, 0)], text[colon+1:]
	forbidden := "[]:"
	if strings.HasPrefix(host, "[") && strings.HasSuffix(host, "]") {
		host, forbidden = host[1:len(host)-1], "[]"
	}
	if madeOf(text, digits, "") && len(text) <= len("65535") {
		fault = faultIn(text, "a port alone has no host", "write it as in 127.0.0.1:"+text)
		fault.OnlyIf = "if only this machine connects"
		return "", fault.Replace("127.0.0.1:" + text)
	}
	if colon < 0 || strings.ContainsAny(host, forbidden) {
		return "", faultIn(text, "it is not host:port", "write it as in 127.0.0.1:8080, with an IPv6 host in brackets")
	}
	if number, err := strconv.Atoi(port); err != nil || number < 0 || number > 65535 ||
		!signAllowed && !madeOf(port, digits, "") {
		return "", &grammar.Error{
			Start: colon + 1, End: len(text),
			Reason: "the port is not a number from 0 to 65535",
			Help:   "write it in digits",
		}
	}
	return host, nil
}

func metricsAddress(text string) *grammar.Error {
	if text == "off" {
		return nil
	}
	_, fault := splitAddress(text, true)
	return fault
}

func webhookAddress(text string) *grammar.Error {
	_, fault := splitAddress(text, false)
	return fault
}

func profilerAddress(text string) *grammar.Error {
	host, fault := splitAddress(text, true)
	if address, _, hasZone := strings.Cut(host, "%"); hasZone && !strings.EqualFold(address, "localhost") {
		host = address
	}
	if fault == nil && !isLoopback(host) {
		return faultIn(text, "the profiler may only listen on loopback", "use localhost, 127.0.0.1 or [::1] as the host")
	}
	return fault
}
