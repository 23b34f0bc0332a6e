package grammar

import (
	"iter"
	"math/bits"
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
	if needsBothDays(spec) {
		return day && weekday
	}
	return day || weekday
}

func hasBit(set uint64, bit int) bool { return set&(1<<bit) != 0 }

// starBit is set in a field of cron's that was written as "*" or "?", with no step.
const starBit = 1 << 63

// needsBothDays reports whether day and weekday must both match. Otherwise one is enough.
func needsBothDays(spec *cron.SpecSchedule) bool { return (spec.Dom|spec.Dow)&starBit != 0 }

// countValues counts the values that a field matches.
func countValues(field uint64) int { return bits.OnesCount64(field &^ starBit) }

// RunsPerWeek is how often the schedule fires, as an average over the whole calendar.
func (s Schedule) RunsPerWeek() float64 {
	spec, isCron := s.spec.(*cron.SpecSchedule)
	if !isCron {
		return float64(7*24*time.Hour) / float64(s.Interval)
	}
	// Four years hold one leap day. Each date falls on each of the seven weekdays in turn.
	dates, firingDays := 0, 0
	for _, february := range [...]int{29, 28, 28, 28} {
		for i, length := range [...]int{31, february, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31} {
			dates += length
			switch listed := countValues(spec.Dom & (2<<length - 1)); {
			case !hasBit(spec.Month, i+1):
			case needsBothDays(spec):
				firingDays += listed * countValues(spec.Dow)
			default:
				firingDays += listed*7 + (length-listed)*countValues(spec.Dow)
			}
		}
	}
	return float64(countValues(spec.Minute)*countValues(spec.Hour)*firingDays) / float64(dates)
}
