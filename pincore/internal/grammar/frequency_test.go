package grammar

import (
	"math"
	"testing"
	"time"
)

func TestRunsPerWeekAgreesWithCountingFirings(t *testing.T) {
	// Dates and weekdays repeat after 28 years.
	start := time.Date(2001, time.January, 1, 0, 0, 0, 0, time.UTC).Add(-time.Second)
	end := start.AddDate(28, 0, 0)
	weeks := end.Sub(start).Hours() / (7 * 24)
	for _, text := range []string{
		"@daily", "@monthly", "0,30 9 * * 1-5", "0 0 29 2 *", "0 0 31 2 *", "0 6 13 * 5", "0 6 */2 1-6 *", "@every 36h",
	} {
		schedule, _ := ParseSchedule(text)
		firings := 0.0
		for at, fires := schedule.Next(start); fires && !at.After(end); at, fires = schedule.Next(at) {
			firings++
		}
		if got := schedule.RunsPerWeek(); math.Abs(got-firings/weeks) > 0.001 {
			t.Errorf("%s: got %v, counted %v", text, got, firings/weeks)
		}
	}
}
