package grammar

import (
	"math/bits"
	"time"

	"github.com/robfig/cron/v3"
)

// RunsPerWeek is how often the schedule fires, as an average over the whole calendar.
func (s Schedule) RunsPerWeek() float64 {
	const (
		week = 7 * 24 * time.Hour
		// star is the bit that cron sets in a field that is written as "*".
		star = 1 << 63
	)
	spec, isCron := s.spec.(*cron.SpecSchedule)
	if !isCron {
		return float64(week) / float64(s.Interval)
	}
	count := func(field uint64) int { return bits.OnesCount64(field &^ star) }
	// Four years hold one leap day. Each date falls on each of the seven weekdays in turn.
	dates, firingDays := 0, 0
	for year := range 4 {
		for month := time.January; month <= time.December; month++ {
			length := time.Date(2000+year, month+1, 0, 0, 0, 0, 0, time.UTC).Day()
			dates += length
			if spec.Month&(1<<month) == 0 {
				continue
			}
			listed := count(spec.Dom & (2<<length - 1))
			if (spec.Dom|spec.Dow)&star != 0 {
				firingDays += listed * count(spec.Dow)
			} else {
				firingDays += listed*7 + (length-listed)*count(spec.Dow)
			}
		}
	}
	return float64(count(spec.Minute)*count(spec.Hour)*firingDays) / float64(dates)
}
