package grammar

import (
	"slices"
	"time"
)

const minutesPerWeek = 7 * minutesPerDay

// Window is one stretch of operating hours. End is exclusive.
type Window struct{ Start, End time.Time }

// Windows gives the first count windows that end after from, in the hours'
// zone or else from's. Windows that touch or overlap are merged. Hours that
// never close give a single window: the week that starts on from's day.
func (h Hours) Windows(from time.Time, count int) []Window {
	if len(h.windows) == 0 || count <= 0 {
		return nil
	}
	if h.Zone != nil {
		from = from.In(h.Zone)
	}
	// Minutes are counted on the wall clock from the midnight before from.
	at := func(minute int) time.Time { return wallClock(from, minute) }
	week, today := h.week(), int(from.Weekday())*minutesPerDay
	isOpen := func(minute int) bool { return week[(today+minute+minutesPerWeek)%minutesPerWeek] }

	minute := 0
	for isOpen(minute) {
		minute--
		if minute == -minutesPerWeek {
			return []Window{{at(0), at(minutesPerWeek)}}
		}
	}
	var windows []Window
	for len(windows) < count {
		for !isOpen(minute) {
			minute++
		}
		start := at(minute)
		for isOpen(minute) {
			minute++
		}
		// A window inside the hour that summer time skips is empty.
		if end := at(minute); end.After(from) && end.After(start) {
			windows = append(windows, Window{start, end})
		}
	}
	return windows
}

// wallClock gives the moment when clocks show so many minutes past day's
// midnight. For a time that they skip, it is the moment when they jump.
func wallClock(day time.Time, minute int) time.Time {
	t := time.Date(day.Year(), day.Month(), day.Day(), 0, minute, 0, 0, day.Location())
	if (t.Hour()*60+t.Minute()-minute)%minutesPerDay == 0 {
		return t
	}
	start, end := t.ZoneBounds()
	if t.Sub(start).Abs() < t.Sub(end).Abs() {
		return start
	}
	return end
}

// AlwaysOpen reports whether the windows cover the whole week.
func (h Hours) AlwaysOpen() bool { return !slices.Contains(h.week()[:], false) }

// week marks each open minute, counted from Sunday's midnight.
func (h Hours) week() *[minutesPerWeek]bool {
	// Marking only the edges keeps this linear in the number of windows.
	var edges [minutesPerWeek + minutesPerDay + 1]int32
	for _, window := range h.windows {
		for day := range 7 {
			if window.days&(1<<day) != 0 {
				edges[day*minutesPerDay+window.start]++
				edges[day*minutesPerDay+window.end]--
			}
		}
	}
	var week [minutesPerWeek]bool
	var depth int32
	for minute := range edges {
		depth += edges[minute]
		if depth > 0 {
			week[minute%minutesPerWeek] = true
		}
	}
	return &week
}
