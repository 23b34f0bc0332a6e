package grammar

import (
	"strings"
	"time"
)

// Hours is a parsed operating_hours value: windows that repeat every week.
type Hours struct {
	// Zone is nil for the daemon's own.
	Zone *time.Location

	windows []weeklyWindow
}

type weeklyWindow struct {
	// days has a bit for each weekday on which the window opens.
	days uint8
	// start and end are minutes since that day's midnight; end may be in the next day.
	start, end int
}

const (
	everyDay   = 1<<7 - 1
	windowHelp = `write optional days and a time range, such as "Mon-Fri 08:00-17:00"`
)

// ParseHours reads an optional zone and windows separated by ";". It refuses
// empty text, which the caller should take as unset.
func ParseHours(text string) (Hours, *Error) {
	hours, err := parseHours(text)
	return hours, widenFix(text, err, parseHours)
}

func parseHours(text string) (Hours, *Error) {
	zone, body, err := cutClockZone(span{text: text})
	if err != nil {
		return Hours{}, err
	}
	hours := Hours{Zone: zone}
	for part := range body.split(";") {
		if part.trim().text == "" {
			return Hours{}, emptyItem(body, part, "window", windowHelp)
		}
		window, err := parseWindow(part.trim())
		if err != nil {
			return Hours{}, fixPunctuation(part.trim(), err)
		}
		hours.windows = append(hours.windows, window)
	}
	return hours, nil
}

// emptyItem reports the one-byte separator next to an empty item of a list.
func emptyItem(list, item span, what, help string) *Error {
	if len(item.text) == len(list.text) {
		return list.fail(help, "there is no %s", what)
	}
	at := item.start - list.start - 1
	if at < 0 {
		at = len(item.text)
	}
	separator := list.slice(at, at+1)
	return separator.fail("remove it", "an extra %s leaves an empty %s", separator, what).Replace("")
}

func parseWindow(s span) (window weeklyWindow, err *Error) {
	first, rest := s.word()
	if err := misplacedZone(first); err != nil {
		return window, err
	}
	times, extra := rest.word()
	switch {
	case extra.text != "":
		return window, s.fail(windowHelp+`, and ";" between windows`, "the window %s has too many words", s)
	case times.text == "":
		window.days, times = everyDay, first
	default:
		window.days, err = parseDays(first)
		if err != nil {
			return window, err
		}
	}
	window.start, window.end, err = parseTimeRange(times)
	return window, err
}

// fixPunctuation replaces err if the window is only punctuated wrongly.
func fixPunctuation(s span, err *Error) *Error {
	if len(s.text) > maxFixable {
		return err
	}
	meant := strings.Join(strings.Fields(s.text), " ")
	swaps := [...][2]string{{"–", "-"}, {"—", "-"}, {" to ", "-"}, {" -", "-"}, {"- ", "-"}, {" ,", ","}, {", ", ","}}
	for _, swap := range swaps {
		meant = strings.ReplaceAll(meant, swap[0], swap[1])
	}
	if _, still := parseWindow(span{text: meant}); still == nil {
		return s.fail("", `days and times are joined by a plain "-" or ",", with no spaces`).suggest(meant)
	}
	times, days := s.word()
	if _, still := parseWindow(span{text: days.text + " " + times.text}); days.text != "" && still == nil {
		return s.fail("", "the days must come before the times").suggest(days.text + " " + times.text)
	}
	return err
}

func parseDays(list span) (days uint8, err *Error) {
	for item := range list.split(",") {
		if item.text == "" {
			return 0, emptyItem(list, item, "day", windowHelp)
		}
		from, to, isRange := item.cut("-")
		if !isRange {
			to = from
		}
		if from.text == "" || to.text == "" || strings.Contains(to.text, "-") {
			return 0, item.fail(`write two days, such as "Mon-Fri"`, "%s is not a range of days", item)
		}
		day, err := parseDay(from)
		if err != nil {
			return 0, err
		}
		last, err := parseDay(to)
		if err != nil {
			return 0, err
		}
		days |= 1 << last
		for ; day != last; day = (day + 1) % 7 {
			days |= 1 << day
		}
	}
	return days, nil
}

func parseDay(s span) (int, *Error) {
	if day := dayNames.index(s.text); day >= 0 {
		return day, nil
	}
	if short, ok := dayNames.shorten(s.text); ok {
		return 0, s.fail("", "the day %s must have three letters", s).suggest(short)
	}
	return 0, s.fail("write Mon, Tue, Wed, Thu, Fri, Sat or Sun", "%s is not a day", s)
}

func parseTimeRange(s span) (start, end int, err *Error) {
	from, to, _ := s.cut("-")
	if strings.Contains(to.text, "-") {
		return 0, 0, s.fail(`write one range, such as "08:00-17:00", and ";" between windows`, "%s is not a time range", s)
	}
	if from.text == "" || to.text == "" || dayNames.index(from.text) >= 0 {
		return 0, 0, s.fail(windowHelp, "%s is not a time range", s)
	}
	start, err = parseClock(from, false)
	end, endErr := parseClock(to, true)
	switch {
	case len(to.text) == 1 && err != nil, (err != nil || endErr != nil) && mayMeanAfternoon(from.text, to.text):
		// "9-5" ends in the afternoon, but "22-6" does not.
		err = s.fail(`use the 24-hour clock, as in "09:00-17:00"`, "%s is not in the form HH:MM-HH:MM", s)
	case err != nil && from.text == "24:00":
		err.onlyIf("if the window opens as the day begins, not as it ends")
	case err != nil:
	case endErr != nil:
		err = endErr
	case start == end:
		err = s.fail(`write "00:00-24:00" for the whole day`, "the range %s starts and ends at the same time", s)
	case end < start:
		end += minutesPerDay
	}
	return start, end, err
}
