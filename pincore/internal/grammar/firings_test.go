package grammar

import (
	"slices"
	"testing"
	"time"
)

// The weeks hold changes to and from summer time, and the turn of a month.
func TestFiringsAgreeWithNext(t *testing.T) {
	const week = 7 * 24 * 60
	starts := []time.Time{
		time.Date(2027, 3, 26, 0, 0, 0, 0, time.UTC),
		time.Date(2027, 10, 29, 18, 30, 0, 0, time.UTC),
	}
	for _, zone := range []string{"", "TZ=Europe/Berlin ", "TZ=Asia/Kathmandu "} {
		for _, body := range []string{"* * * * *", "30 2 * * *", "*/7 9-17 1 * mon", "0 0 */2 * sat", "@monthly"} {
			schedule, _ := ParseSchedule(zone + body)
			for _, start := range starts {
				var want []int
				for at, _ := schedule.Next(start.Add(-time.Second)); at.Sub(start).Minutes() < week; {
					want = append(want, int(at.Sub(start).Minutes()))
					at, _ = schedule.Next(at)
				}
				if got := slices.Collect(schedule.Firings(start, week)); !slices.Equal(got, want) {
					t.Errorf("%s%s from %v: got %d firings, want %d", zone, body, start, len(got), len(want))
				}
			}
		}
	}
}
