package spell

import (
	"slices"
	"strings"
	"unicode"
)

// changingPrefixes negate, or multiply, what follows them, with or without a separator.
var changingPrefixes = []string{
	"no", "non", "not", "never", "dont", "without", "un", "dis", "de", "in", "im", "ex", "anti", "mis", "off",
	"omit", "skip", "deny", "ban", "block", "ignore", "exclude", "disable", "bi", "semi",
}

// opposites are pairs of word beginnings.
var opposites = [][2]string{
	{"emit", "omit"},
	{"min", "max"},
	{"minor", "major"},
	{"pre", "post"},
	{"before", "after"},
	{"first", "last"},
	{"allow", "deny"},
	{"allow", "block"},
	{"any", "deny"},
	{"accept", "reject"},
	{"accept", "except"},
	{"in", "ex"},
	{"im", "ex"},
	{"in", "out"},
	{"ingress", "egress"},
	{"inc", "dec"},
	{"en", "dis"},
	{"enable", "unable"},
	{"enc", "dec"},
	{"on", "off"},
	{"on", "no"},
	{"sync", "async"},
	{"read", "write"},
	{"get", "set"},
	{"push", "pull"},
	{"send", "recv"},
	{"src", "dst"},
	{"add", "del"},
	{"start", "stop"},
	{"start", "end"},
	{"open", "close"},
	{"up", "down"},
	{"old", "new"},
	{"keep", "skip"},
	{"low", "high"},
	{"more", "less"},
	{"most", "least"},
	{"soft", "hard"},
	{"fast", "slow"},
	{"pass", "fail"},
	{"east", "west"},
	{"north", "south"},
	{"left", "right"},
}

// units maps each way to write a unit to one name for it.
var units = map[string]string{
	"ns": "ns", "us": "us", "ms": "ms", "msec": "ms", "msecs": "ms", "millis": "ms", "milliseconds": "ms",
	"s": "s", "sec": "s", "secs": "s", "second": "s", "seconds": "s",
	"m": "m", "min": "m", "mins": "m", "minute": "m", "minutes": "m",
	"h": "h", "hr": "h", "hrs": "h", "hour": "h", "hours": "h", "hourly": "h",
	"d": "d", "day": "d", "days": "d", "daily": "d", "w": "w", "wk": "w", "week": "w", "weeks": "w", "weekly": "w",
	"mo": "mo", "month": "mo", "months": "mo", "monthly": "mo", "yr": "yr", "year": "yr", "years": "yr", "yearly": "yr",
	"b": "b", "byte": "b", "bytes": "b", "kb": "kb", "kib": "kb", "mb": "mb", "mib": "mb",
	"gb": "gb", "gib": "gb", "tb": "tb", "tib": "tb", "k": "k", "pct": "%", "percent": "%",
	"tok": "tok", "ktok": "ktok", "mtok": "mtok", "btok": "btok",
	"usd": "usd", "eur": "eur", "gbp": "gbp", "aud": "aud", "cad": "cad", "nzd": "nzd", "sgd": "sgd", "hkd": "hkd",
	"jpy": "jpy", "cny": "cny", "inr": "inr", "cent": "cent", "cents": "cent",
}

// joinedUnits are the units that are recognised without a separator, as in "timeoutms".
var joinedUnits = []string{"ms", "sec", "secs", "min", "mins", "hr", "hrs", "kb", "mb", "gb"}

// Negated reports whether word starts with a mark that means "not", as "!a" and "-a" do. "--a" is a flag.
func Negated(word string) bool {
	word = strings.TrimSpace(word)
	return strings.IndexAny(word, "!-^~¬−") == 0 && !strings.HasPrefix(word, "--")
}

// Contradicts reports whether word differs from known in a way that changes the meaning: by a negation,
// an opposite, a unit or a number. Such a word is no misspelling, however alike the two look.
func Contradicts(word, known string) bool {
	if Negated(word) != Negated(known) {
		return true
	}
	if len(word) > maxWord || len(known) > maxWord {
		return word != known
	}
	written, meant := splitWords(word), splitWords(known)
	if !slices.Equal(numbers(written), numbers(meant)) {
		return true
	}
	if fold(word) == fold(known) {
		return false
	}
	return hasOpposite(written, meant) || hasOtherUnit(written, meant) ||
		hasExtraAffix(written, meant) || hasExtraAffix(meant, written)
}

// splitWords cuts a name into runs of letters and runs of digits, in lower case. It also cuts camelCase.
func splitWords(name string) []string {
	words := make([]string, 0, 4)
	start, previous := 0, ' '
	for i, r := range name + " " {
		continues := unicode.IsDigit(previous) && unicode.IsDigit(r) ||
			unicode.IsLetter(previous) && unicode.IsLetter(r) && (!unicode.IsLower(previous) || !unicode.IsUpper(r))
		if !continues {
			if unicode.IsLetter(previous) || unicode.IsDigit(previous) {
				words = append(words, strings.ToLower(name[start:i]))
			}
			start = i
		}
		previous = r
	}
	return words
}

func numbers(words []string) []string {
	var found []string
	for _, word := range words {
		if strings.IndexFunc(word, unicode.IsDigit) == 0 {
			found = append(found, word)
		}
	}
	return found
}

// hasOpposite reports whether one name has one of a pair of opposites where the other has the second.
func hasOpposite(a, b []string) bool {
	for _, pair := range opposites {
		surplus := countStarts(a, pair[0]) - countStarts(b, pair[0])
		if surplus != 0 && surplus*(countStarts(a, pair[1])-countStarts(b, pair[1])) < 0 {
			return true
		}
	}
	return false
}

func countStarts(words []string, prefix string) int {
	count := 0
	for _, word := range words {
		if strings.HasPrefix(word, prefix) {
			count++
		}
	}
	return count
}

// hasOtherUnit reports whether written names a unit that meant does not.
func hasOtherUnit(written, meant []string) bool {
	for _, word := range written {
		unit, isUnit := units[word]
		if isUnit && !slices.ContainsFunc(meant, func(other string) bool { return units[other] == unit }) {
			return true
		}
	}
	return false
}

// hasExtraAffix reports whether a word of a has a changing prefix, or ends in a unit, that b lacks.
func hasExtraAffix(a, b []string) bool {
	// The letters of an affix are all extra if removing each one brings a nearer to b.
	isExtra := func(i int, affix, rest string) bool {
		without := strings.Join(slices.Concat(a[:i], []string{rest}, a[i+1:]), "")
		other := strings.Join(b, "")
		return distance(without, other) == distance(strings.Join(a, ""), other)-len(affix)
	}
	for i, word := range a {
		for _, prefix := range changingPrefixes {
			if rest, found := strings.CutPrefix(word, prefix); found && isExtra(i, prefix, rest) {
				return true
			}
		}
		for _, unit := range joinedUnits {
			if rest, found := strings.CutSuffix(word, unit); found && rest != "" && isExtra(i, unit, rest) {
				return true
			}
		}
	}
	return false
}
