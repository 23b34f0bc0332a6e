package grammar

import (
	"slices"
	"strconv"
	"strings"
	"time"
)

// ParseDuration reads a duration in Go's syntax, such as "1h30m".
func ParseDuration(text string) (time.Duration, *Error) {
	return parseDuration(span{text: text})
}

func parseDuration(s span) (time.Duration, *Error) {
	duration, err := time.ParseDuration(s.text)
	if err == nil {
		return duration, nil
	}
	const help = `write a number and a unit (ms, s, m or h), such as "90s" or "1h30m"`
	if s.text == "" {
		return 0, s.fail(help, "the duration is empty")
	}
	if len(s.text) > maxFixable {
		return 0, s.fail(help, "%s is not a duration", s)
	}
	if !strings.ContainsFunc(s.text, notDecimal) {
		return 0, s.fail(help, "%s has no unit", s)
	}
	repaired, hasDays := respellDuration(s.text)
	_, err = time.ParseDuration(repaired)
	switch {
	case repaired == "":
		return 0, s.fail(help, "%s is not a duration", s)
	case err != nil:
		return 0, s.fail(`the longest is "2562047h"`, "%s is too long a duration", s)
	case hasDays:
		return 0, s.fail("", "%s is not a duration: the largest unit is the hour", s).suggest(repaired)
	}
	return 0, s.fail("", "%s is not a duration", s).suggest(repaired).onlyIf(assumptionOfUnit(s.text))
}

// assumptionOfUnit allows for the tools in which M is a month.
func assumptionOfUnit(text string) string {
	if slices.Contains(strings.FieldsFunc(withoutSpace(text), func(r rune) bool { return !notDecimal(r) }), "M") {
		return "if minutes were meant, not months"
	}
	return ""
}

// respellDuration turns "1 day 5 min" into "24h5m", or gives "" if text is
// not a series of numbers and units.
func respellDuration(text string) (respelt string, hasDays bool) {
	for rest := (span{text: text}).trim(); rest.text != ""; {
		var number, word span
		number, rest = rest.cutFunc(notDecimal)
		word, rest = rest.cutFunc(func(r rune) bool { return !notDecimal(r) })
		value, err := strconv.ParseFloat(number.text, 64)
		unit, multiple := timeUnit(word.trim().text)
		if err != nil || unit == "" {
			return "", false
		}
		hasDays = hasDays || multiple > 1
		respelt += strconv.FormatFloat(value*float64(multiple), 'f', -1, 64) + unit
	}
	return respelt, hasDays
}

// timeUnit gives the daemon's unit for a word, and how many of it the word means.
func timeUnit(word string) (unit string, multiple int) {
	word = strings.ToLower(word)
	switch word {
	case "ns", "us", "µs", "μs":
		return word, 1
	case "ms", "msec", "msecs", "millis", "millisecond", "milliseconds":
		return "ms", 1
	case "s", "sec", "secs", "second", "seconds":
		return "s", 1
	case "m", "min", "mins", "minute", "minutes":
		return "m", 1
	case "h", "hr", "hrs", "hour", "hours":
		return "h", 1
	case "d", "day", "days":
		return "h", 24
	case "w", "wk", "week", "weeks":
		return "h", 7 * 24
	}
	return "", 0
}

// CheckRate checks a webhook's rate limit: "0", or a count per s, m or h.
func CheckRate(text string) *Error {
	if text == "0" {
		return nil
	}
	const help = `write a count per s, m or h, such as "60/m", or "0" for no limit`
	s := span{text: text}
	count, per, found := s.cut("/")
	if !found {
		return s.fail(help, "%s is not a rate", s)
	}
	count, per = count.trim(), per.trim()
	switch n, err := strconv.ParseInt(count.text, 10, 64); {
	case err == nil && n == 0:
		return s.fail(`write "0" alone for no limit, or a count of 1 or more`, "the count of a rate cannot be 0")
	case err != nil || n < 0:
		return count.fail(help, "the count %s is not a whole number of 1 or more", count)
	}
	unit, multiple := timeUnit(per.text)
	allowed := len(unit) == 1 && multiple == 1
	if allowed && unit == per.text {
		return nil
	}
	fault := per.fail(help, "%s is not a unit of a rate", per)
	if allowed {
		fault.suggest(unit).onlyIf(assumptionOfUnit(per.text))
	}
	return fault
}
