package grammar

import (
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/internal/spell"
)

// Placeholder is one well-formed {{…}} that the daemon fills in.
type Placeholder struct {
	// Start and End include the braces.
	Start, End int
	// PathStart and PathEnd locate Path, which is "literal_open" if Literal.
	PathStart, PathEnd int
	Path               string
	// Optional is {{path?}}, Untrusted is {{untrusted path}}, and Literal is
	// {{literal_open}}, which stands for two braces.
	Optional, Untrusted, Literal bool
}

const (
	literalOpen = "literal_open"
	untrusted   = "untrusted"
	escapeHelp  = "{{literal_open}} where the braces are meant as text"

	// maxPlaceholderErrors bounds the work on a file whose braces mean something else.
	maxPlaceholderErrors = 1000
)

// ParsePlaceholders finds the placeholders of a text, and their syntax errors.
// Whether a path exists is left to Placeholder.Check.
func ParsePlaceholders(text string) (placeholders []Placeholder, errs []*Error) {
	for rest := (span{text: text}); len(errs) < maxPlaceholderErrors; {
		open := strings.Index(rest.text, "{{")
		if open < 0 {
			break
		}
		rest = rest.from(open)
		inside, after, closed := rest.from(2).cut("}}")
		if !closed {
			return placeholders, append(errs, unclosed(rest))
		}
		// A placeholder that lacks its end would swallow the next one.
		if next := strings.LastIndex(inside.text, "{{"); next > 0 {
			errs = append(errs, unclosed(rest.slice(0, next+2)))
			rest = rest.from(next + 2)
			continue
		}
		whole := rest.slice(0, len(inside.text)+4)
		if placeholder, ok := parsePlaceholder(whole); ok {
			placeholders = append(placeholders, placeholder)
		} else {
			errs = append(errs, malformed(whole))
		}
		rest = after
	}
	return placeholders, errs
}

func isPlaceholderBlank(r rune) bool { return r == ' ' || r == '\t' || r == '\r' || r == '\n' }

func isLower(r rune) bool { return 'a' <= r && r <= 'z' }

func notPathRune(r rune) bool { return !isLower(r) && !isDigit(r) && r != '_' && r != '.' }

func insideBraces(whole span) span {
	return whole.slice(2, len(whole.text)-2).trimFunc(isPlaceholderBlank)
}

func parsePlaceholder(whole span) (Placeholder, bool) {
	path := insideBraces(whole)
	p := Placeholder{Start: whole.start, End: whole.end(), Literal: path.text == literalOpen}
	if keyword, rest := path.cutFunc(isPlaceholderBlank); keyword.text == untrusted {
		p.Untrusted, path = true, rest.trimFunc(isPlaceholderBlank)
	} else {
		path.text, p.Optional = strings.CutSuffix(path.text, "?")
	}
	p.Path, p.PathStart, p.PathEnd = path.text, path.start, path.end()
	return p, p.Literal || isPath(path.text)
}

func isPath(text string) bool {
	for segment := range strings.SplitSeq(text, ".") {
		if segment == "" || !isLower(rune(segment[0])) || strings.ContainsFunc(segment, notPathRune) {
			return false
		}
	}
	return text != literalOpen && text != untrusted
}

// unclosed reports the "{{" that starts s, with the path after it if that exists.
func unclosed(s span) *Error {
	const reason = `"{{" opens a placeholder that is never closed`
	path, rest := s.from(2).trimFunc(isPlaceholderBlank).cutFunc(func(r rune) bool { return notPathRune(r) && r != '?' })
	if _, ok := LookupPlaceholderPath(strings.TrimSuffix(path.text, "?")); !ok {
		err := s.slice(0, 2).fail(`close it with "}}", or write `+escapeHelp, reason)
		return err.Replace("{{" + literalOpen + "}}").onlyIf(assumptionOfEscape(path.text))
	}
	end := path.end()
	if brace := rest.trimFunc(isPlaceholderBlank); strings.HasPrefix(brace.text, "}") {
		end = brace.start + 1
	}
	return s.slice(0, end-s.start).fail("", reason).suggest("{{" + path.text + "}}")
}

// malformed explains a closed placeholder that does not parse.
func malformed(whole span) *Error {
	inside := insideBraces(whole)
	if strings.HasPrefix(whole.text, "{{{") {
		const reason = "a brace cannot come directly before a placeholder"
		return whole.slice(0, 3).fail("put a space after the first brace", reason).Replace("{ {{").
			onlyIf("if the outer braces are text")
	}
	err := whole.fail("write a path such as {{run.date}}, or "+escapeHelp, "%s is not a placeholder", whole)
	if strings.Contains(inside.text, "|") {
		err.Reason += ": there are no filters"
	}
	if len(inside.text) <= maxFixable {
		if meant, ok := respellPlaceholder(inside.text); ok {
			// {{.Date}} is also how docker, kubectl and gh name a field of their own.
			if written := strings.Trim(withoutSpace(inside.text), ".$?"); !spell.Near(written, strings.Trim(meant, "?")) ||
				inside.text[0] == '.' && !strings.Contains(written, ".") {
				err.onlyIf("if the daemon's placeholder was meant")
			}
			return err.guess("{{" + meant + "}}")
		}
	}
	// Text meant for another template language only needs its braces escaped.
	if inside.text != "" && !strings.Contains(whole.text[1:], "{{") {
		err.Replace("{{" + literalOpen + "}}" + whole.text[2:]).onlyIf(assumptionOfEscape(inside.text))
	}
	return err
}

// assumptionOfEscape doubts that braces are text where they start as the daemon's own placeholders do.
func assumptionOfEscape(inside string) string {
	root, _ := (span{text: strings.ToLower(inside)}).cutFunc(func(r rune) bool { return !isLower(r) })
	if isRoot(root.text) {
		return "if it is meant as text"
	}
	return ""
}

// isRoot reports whether one of the daemon's placeholders may start with a word.
func isRoot(word string) bool {
	return word == untrusted || slices.ContainsFunc(PlaceholderPaths, func(known PlaceholderPath) bool {
		root, _, _ := strings.Cut(known.Name, ".")
		return root == word
	})
}

// IsPlaceholder reports whether a text in double braces is a placeholder, such as {{run.id}}. It also knows a
// misspelt one by its first word, which is the name of no function of a Go template.
func IsPlaceholder(text string) bool {
	placeholder, parses := parsePlaceholder(span{text: text})
	root, _, _ := strings.Cut(placeholder.Path, ".")
	return parses && (placeholder.Literal || placeholder.Untrusted || isRoot(root))
}

// respellPlaceholder corrects the case, spaces and punctuation of a known path.
func respellPlaceholder(inside string) (string, bool) {
	path, optional := strings.CutSuffix(withoutSpace(inside), "?")
	path = strings.ReplaceAll(strings.ToLower(strings.Trim(path, ".$")), "-", "_")
	if _, ok := LookupPlaceholderPath(path); !ok {
		path, ok = nearestPlaceholderPath(path, everywhere)
		if !ok {
			return "", false
		}
	}
	if optional && path != literalOpen {
		path += "?"
	}
	return path, true
}
