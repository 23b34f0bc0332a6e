package grammar

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/pin-lsp/pin-lsp/pincore/internal/spell"
)

// This file explains a schedule that cron has refused; cron alone decides.

type cronField struct {
	name     string
	min, max int
	names    names
	// period is the time in which the field's values come round. length is that of one value, and zero for a month.
	period string
	length time.Duration
}

const (
	cronFieldCount = 5
	fieldsHelp     = `write minute, hour, day, month and weekday, such as "0 8 * * mon-fri"`
)

var cronFields = [cronFieldCount]cronField{
	{"minute", 0, 59, nil, "hour", time.Minute},
	{"hour", 0, 23, nil, "day", time.Hour},
	{"day", 1, 31, nil, "month", 24 * time.Hour},
	{"month", 1, 12, monthNames, "year", 0},
	{"weekday", 0, 6, dayNames, "week", 24 * time.Hour},
}

func isRestricted(field span) bool { return field.text != "*" && field.text != "?" }

var scheduleWords = []string{"@yearly", "@annually", "@monthly", "@weekly", "@daily", "@midnight", "@hourly", "@every"}

func explainSchedule(body span) *Error {
	if strings.HasPrefix(body.text, "@") {
		return explainScheduleWord(body)
	}
	words := body.words()
	for _, word := range words {
		if err := misplacedZone(word); err != nil {
			return err
		}
	}
	if len(words) != cronFieldCount {
		return explainFieldCount(body, len(words))
	}
	for i, field := range cronFields {
		for item := range words[i].split(",") {
			if err := field.explain(item); err != nil {
				return err
			}
		}
	}
	return body.fail(fieldsHelp, "%s is not a schedule", body)
}

func explainFieldCount(body span, count int) *Error {
	err := body.fail(fieldsHelp, "a schedule has five fields, not %d", count)
	if len(body.text) > maxFixable {
		return err
	}
	for _, meant := range [...]string{
		"@" + strings.ToLower(body.text),
		"@every " + body.text,
		strings.ReplaceAll(body.text, ", ", ","),
	} {
		if parseCron(meant) != nil {
			return err.suggest(meant)
		}
	}
	if count > cronFieldCount {
		explainExtraFields(body, err)
	}
	return err
}

// explainExtraFields reads other schedulers' forms: with seconds in front, a year at the end, or both.
func explainExtraFields(body span, err *Error) {
	words := body.words()
	first, last := words[0], words[len(words)-1]
	var readings []Choice
	read := func(from int, meaning string) {
		fields := body.between(words[from], words[from+cronFieldCount-1]).text
		if parseCron(fields) != nil {
			readings = append(readings, Choice{fields, describeFrequency(fields) + meaning})
		}
	}
	hasSeconds, hasYear := !strings.ContainsFunc(first.text, notDecimal), last.text == "*"
	if hasSeconds && (len(words) == cronFieldCount+1 || hasYear && len(words) == cronFieldCount+2) {
		read(1, "if the first field is seconds")
	}
	if hasYear && len(words) == cronFieldCount+1 {
		read(0, "if the last field is one too many")
	}
	err.Help = "there is no field for seconds or years; " + fieldsHelp
	switch {
	case len(readings) == 2 && readings[0].Text != readings[1].Text:
		err.Choices = readings
		err.Help = fmt.Sprintf("write %q (%s) or %q (%s)",
			readings[0].Text, readings[0].Meaning, readings[1].Text, readings[1].Meaning)
	case len(readings) > 0 && first.text == "0":
		err.Help = "there is no field for seconds or years; write " + quote(readings[0].Text)
		err.Replace(readings[0].Text)
		// Quartz, which writes "?" for the day, counts Sunday as 1.
		fields := strings.Fields(readings[0].Text)
		if fields[2] == "?" && strings.ContainsFunc(fields[4], isDigit) {
			err.onlyIf("if Sunday is 0, and not 1 as in Quartz")
		}
	case len(readings) > 0:
		err.Choices = readings[:1]
	}
}

// describeFrequency names how often simple fields fire, with a comma after it, or is empty.
func describeFrequency(fields string) string {
	frequencies := [...]string{"every minute, ", "every hour, ", "every day, ", "every month, "}
	words := span{text: fields}.words()
	numbers := slices.IndexFunc(words, func(word span) bool { return strings.ContainsFunc(word.text, notDecimal) })
	if numbers < 0 || numbers >= len(frequencies) || slices.ContainsFunc(words[numbers:], isRestricted) {
		return ""
	}
	return frequencies[numbers]
}

func explainScheduleWord(body span) *Error {
	const everyHelp = `write one space and a duration, such as "@every 90m"`
	word, rest := body.word()
	meant, known := spell.Nearest(word.text, scheduleWords)
	gap := body.slice(len(word.text), len(body.text)-len(rest.text))
	switch {
	case word.text == "@reboot":
		const help = "to run when the daemon starts, remove schedule and set enabled = true"
		return word.fail(help, "the daemon has no @reboot")
	case meant != word.text:
		err := word.fail("write one of "+strings.Join(scheduleWords, ", "), "%s is not a schedule word", word)
		if known {
			err.guessAt(word.text, meant)
		}
		return err
	case word.text != "@every":
		const help = "remove it, or write five fields to choose the time"
		return body.from(len(word.text)).fail(help, "%s cannot follow %s", rest, word.text).Replace("").
			onlyIf("if the time of day does not matter")
	case rest.text == "":
		return word.fail(everyHelp, "@every has no duration")
	case gap.text != " ":
		return gap.fail(everyHelp, "exactly one space must follow @every").Replace(" ")
	}
	if _, err := parseDuration(rest); err != nil {
		return err
	}
	return body.fail(everyHelp, "%s is not a schedule", body)
}

// explain finds the fault, if any, in one item of the field's list.
func (f cronField) explain(item span) *Error {
	if item.text == "" {
		return nil
	}
	values, step, hasStep := item.cut("/")
	if values.text == "" {
		return item.fail("", "the step %s has no range before it", item).suggest("*" + item.text)
	}
	if n, err := strconv.Atoi(step.text); hasStep && (err != nil || n < 1) {
		step = item.from(len(values.text))
		return step.fail(`write a whole number of 1 or more, as in "*/5"`, "%s is not a step", step)
	}
	from, to, isRange := values.cut("-")
	if !isRestricted(from) {
		return nil
	}
	if isRange && (from.text == "" || to.text == "" || strings.Contains(to.text, "-")) {
		return values.fail(f.help(), "%s is not a range of %ss", values, f.name)
	}
	first, err := f.value(from)
	if err != nil && f.isSundayAsSeven(first) && hasStep && !isRange {
		err.onlyIf("if the steps start on Sunday")
	}
	if err != nil || !isRange {
		return err
	}
	last, err := f.value(to)
	switch {
	case err != nil && f.isSundayAsSeven(last):
		err = values.fail("write Sunday as 0", "weekday 7 is out of range")
		if !hasStep {
			err.suggest(f.wrap(first, 0))
		}
	case err == nil && first > last:
		err = values.fail("a range cannot wrap round; split it in two", "the range %s runs backwards", values)
		if !hasStep {
			err.Help += ": " + quote(f.wrap(first, last))
			err.Replace(f.wrap(first, last))
		}
	}
	return err
}

// value reads a number or a name. It gives the number even if it is out of range.
func (f cronField) value(s span) (int, *Error) {
	if i := f.names.index(s.text); i >= 0 {
		return f.min + i, nil
	}
	n, notNumber := strconv.Atoi(s.text)
	switch short, isLong := f.names.shorten(s.text); {
	case isLong:
		return 0, s.fail("", "the name %s must have three letters", s).suggest(short)
	case notNumber != nil && isQuartz(s.text):
		return 0, s.fail(f.help(), "%s is not supported: the daemon's cron has no L, W or #", s)
	case notNumber != nil:
		return 0, s.fail(f.help(), "%s is not a valid %s", s, f.name)
	case f.isSundayAsSeven(n):
		return n, s.fail("write Sunday as 0", "weekday 7 is out of range").Replace("0")
	case n < f.min || n > f.max:
		return n, s.fail(f.help(), "%s %d is out of range", f.name, n)
	}
	return n, nil
}

func (f cronField) isSundayAsSeven(n int) bool { return f.max == 6 && n == 7 }

// isQuartz recognises the extensions "L", "1W" and "1#2".
func isQuartz(text string) bool {
	mark := strings.TrimFunc(text, unicode.IsDigit)
	return mark == "L" || mark == "W" || mark == "LW" || strings.Contains(mark, "#")
}

// wrap writes a range that runs past the field's end as a list that does not.
func (f cronField) wrap(first, last int) string {
	part := func(from, to int) string {
		if from == to {
			return strconv.Itoa(from)
		}
		return fmt.Sprintf("%d-%d", from, to)
	}
	if first <= last+1 {
		return part(f.min, f.max)
	}
	return part(first, f.max) + "," + part(f.min, last)
}

func (f cronField) help() string {
	help := fmt.Sprintf("%ss run from %d to %d", f.name, f.min, f.max)
	if f.names != nil {
		help += fmt.Sprintf(", or %.3s to %.3s", f.names[0], f.names[len(f.names)-1])
	}
	return help
}
