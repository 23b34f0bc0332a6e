package grammar

import (
	"iter"
	"time"

	"github.com/robfig/cron/v3"
)

// Firings yields the firings in a number of minutes from start, which is a whole minute, each as
// minutes since start. An interval has none that can be known: it counts from the daemon's start.
//
// It tests each hour once, so a schedule that fires every minute costs far less than with [Schedule.Next].
func (s Schedule) Firings(start time.Time, minutes int) iter.Seq[int] {
	return func(yield func(int) bool) {
		spec, isCron := s.spec.(*cron.SpecSchedule)
		if s.Zone != nil {
			start = start.In(s.Zone)
		}
		for at := 0; isCron && at < minutes; {
			clock := start.Add(time.Duration(at) * time.Minute)
			hourStart := at - clock.Minute()
			hourEnd := min(hourStart+60, minutes)
			if matchesHour(spec, clock) {
				for ; at < hourEnd; at++ {
					if hasBit(spec.Minute, at-hourStart) && !yield(at) {
						return
					}
				}
			}
			at = hourEnd
		}
	}
}

func matchesHour(spec *cron.SpecSchedule, clock time.Time) bool {
	if !hasBit(spec.Hour, clock.Hour()) || !hasBit(spec.Month, int(clock.Month())) {
		return false
	}
	day, weekday := hasBit(spec.Dom, clock.Day()), hasBit(spec.Dow, int(clock.Weekday()))
	// Day and weekday must both match if either has a star; otherwise one is enough.
	const starBit = 63
	if hasBit(spec.Dom|spec.Dow, starBit) {
		return day && weekday
	}
	return day || weekday
}

func hasBit(set uint64, bit int) bool { return set&(1<<bit) != 0 }
