package grammar

import (
	"fmt"
	"strconv"
	"strings"
	"time"
)

const minutesPerDay = 24 * 60

// CheckDayStart checks a budget's day_starts: an optional zone and one time.
func CheckDayStart(text string) *Error {
	_, body, err := cutClockZone(span{text: text})
	if err == nil {
		_, err = parseClock(body, false)
	}
	return err
}

// cutClockZone removes the zone from operating_hours or day_starts. Unlike in
// a schedule, a tab also ends the name, and the name cannot be empty.
func cutClockZone(s span) (zone *time.Location, body span, err *Error) {
	rest, found, err := cutZonePrefix(s)
	if !found {
		return nil, s, err
	}
	isGap := func(r rune) bool { return r == ' ' || r == '\t' }
	name, body := rest.cutFunc(isGap)
	if name.text == "" {
		prefix := s.slice(0, name.start-s.start)
		return nil, s, prefix.fail(`name one, as in "TZ=UTC", or remove the prefix`, "%s names no zone", prefix)
	}
	zone, err = loadZone(name)
	if err == nil && body.text == "" {
		err = s.fail("add a space and the time after it", "%s is only a zone", s)
	}
	return zone, body.trimFunc(isGap), err
}

// parseClock reads HH:MM as minutes since midnight. Only an end can be 24:00.
func parseClock(s span, isEnd bool) (int, *Error) {
	// The daemon reads each half as an integer, so a sign can stand for a digit.
	hours, minutes, _ := strings.Cut(s.text, ":")
	hour, badHour := strconv.Atoi(hours)
	minute, badMinute := strconv.Atoi(minutes)
	if len(hours) != 2 || len(minutes) != 2 || badHour != nil || badMinute != nil {
		err := s.fail(`write HH:MM, such as "08:30"`, "%s is not a time", s)
		if meant, ok := guessClock(s.text); ok {
			err.Reason += " in the form HH:MM"
			err.suggest(fmt.Sprintf("%02d:%02d", meant/60, meant%60))
		}
		return 0, err
	}
	switch {
	case hour == 24 && minute == 0:
		if !isEnd {
			return 0, s.fail("", "24:00 can only be the end of a range").suggest("00:00")
		}
	case hour < 0 || hour > 23 || minute < 0 || minute > 59:
		return 0, s.fail("times run from 00:00 to 23:59", "the time %s is out of range", s)
	}
	return hour*60 + minute, nil
}

// guessClock reads "8:00", "0800", "8", "8.30", "5pm" or "08:00:00" as minutes since midnight.
func guessClock(text string) (int, bool) {
	if len(text) > maxFixable {
		return 0, false
	}
	text = strings.ToLower(withoutSpace(text))
	for _, layout := range [...]string{"15:04", "15.04", "1504", "15", "3pm", "3:04pm", "15:04:05"} {
		if t, err := time.Parse(layout, text); err == nil && t.Second() == 0 {
			return t.Hour()*60 + t.Minute(), true
		}
	}
	return 0, false
}

// mayMeanAfternoon reports whether one end of a range, such as "9:00-5:00" or "1-5pm", may be on the 12-hour
// clock and not say so.
func mayMeanAfternoon(from, to string) bool {
	const noon = 12 * 60
	isUnmarked := func(text string) bool { return !strings.ContainsAny(text, "mM") && !strings.HasPrefix(text, "0") }
	start, startOK := guessClock(from)
	end, endOK := guessClock(to)
	endsLater := isUnmarked(to) && end < noon && end <= start && start < end+noon
	startsLater := isUnmarked(from) && strings.ContainsAny(to, "pP") && start+noon < end
	return startOK && endOK && (endsLater || startsLater)
}
