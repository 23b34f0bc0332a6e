// Package timetable lays out a week of a fleet's firings and operating hours.
package timetable

import (
	"slices"
	"time"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/fleet"
	"github.com/pin-lsp/pin-lsp/pincore/internal/grammar"
)

// The limits that keep a [Week] small, whatever the config.
const (
	maxRows       = 100
	maxCollisions = 20
	maxNamesShown = 8
	// spanGap is the least number of minutes between two spans of a list.
	spanGap = 29
)

// Week is seven days of a config's firings and operating hours. Its times are minutes since Start.
type Week struct {
	Start time.Time `json:"start"`
	// Days holds the start of each day, and the end of the last. Summer time makes a day shorter or longer.
	Days [8]int `json:"days"`
	// Rows has the harnesses with a schedule or operating hours. If there are too many, those
	// that collide come first, and MoreRows counts the rest.
	Rows     []Row `json:"rows"`
	MoreRows int   `json:"moreRows"`
	// Collisions has the largest first. It covers all harnesses, also those beyond Rows.
	Collisions     []Collision `json:"collisions"`
	MoreCollisions int         `json:"moreCollisions"`
	// Uncompared names the harnesses whose firings the week does not show: their schedule is an interval,
	// is not known, or fires only later. They may collide with any other.
	Uncompared []string `json:"uncompared"`
	// Partial says that there may be further harnesses, which are out of sight or lost to a mistake.
	Partial bool `json:"partial"`
}

// Span is a start and an exclusive end. Spans that are less than half an hour apart are joined.
type Span [2]int

// Row is one harness's week.
type Row struct {
	// Name and Header are the harness's.
	Name   string        `json:"name"`
	Header diag.Location `json:"-"`
	// Written is the schedule or the operating hours.
	Written string `json:"written"`
	// Count is the number of firings. Colliding holds those that share their minute with another harness's.
	Count     int    `json:"count"`
	Firings   []Span `json:"firings,omitempty"`
	Colliding []Span `json:"colliding,omitempty"`
	Open      []Span `json:"open,omitempty"`
	// Unplaced says why the row has no times.
	Unplaced string `json:"unplaced,omitempty"`
}

// WeekOf lays out the seven days that begin with now's, in now's zone, which is taken for the daemon's.
func WeekOf(f *fleet.Fleet, now time.Time) Week {
	start := time.Date(now.Year(), now.Month(), now.Day(), 0, 0, 0, 0, now.Location())
	t := Week{Start: start, Rows: []Row{}}
	for day := range t.Days {
		t.Days[day] = t.minuteOf(start.AddDate(0, 0, day))
	}

	var timed []*fleet.Harness
	for i := range f.Harnesses {
		if _, isTimed := timeValue(&f.Harnesses[i]); isTimed {
			timed = append(timed, &f.Harnesses[i])
		}
	}
	load := newWeekLoad(start, t.length(), timed)
	t.Collisions, t.MoreCollisions = load.collisions()
	t.Uncompared = t.uncompared(f.Harnesses)
	t.Partial = !f.HasAllNames || len(f.Unseen) > 0

	t.MoreRows = max(0, len(timed)-maxRows)
	if t.MoreRows > 0 {
		timed = load.collidingFirst(timed)[:maxRows]
	}
	for _, harness := range timed {
		t.Rows = append(t.Rows, t.row(harness, load))
	}
	return t
}

func (t *Week) uncompared(harnesses []fleet.Harness) []string {
	isHidden := func(text string) bool {
		schedule, fault := grammar.ParseSchedule(text)
		if fault == nil {
			for range schedule.Firings(t.Start, t.length()) {
				return false
			}
		}
		return true
	}
	names := []string{}
	for i := range harnesses {
		schedule := harnesses[i].Get("schedule")
		if schedule.Unknown || schedule.Reported || slices.ContainsFunc(schedule.Texts(), isHidden) {
			names = append(names, harnesses[i].Name())
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (t *Week) length() int { return t.Days[len(t.Days)-1] }

func (t *Week) minuteOf(moment time.Time) int { return int(moment.Sub(t.Start).Minutes()) }

// timeValue is the harness's schedule or operating hours. No harness may have both.
func timeValue(harness *fleet.Harness) (fleet.Value, bool) {
	for _, key := range [...]string{"schedule", "operating_hours"} {
		value := harness.Get(key)
		if _, isWritten := value.Written(); isWritten && !value.IsAbsent() {
			return value, true
		}
	}
	return fleet.Value{}, false
}

func (t *Week) row(harness *fleet.Harness, load *weekLoad) Row {
	value, _ := timeValue(harness)
	row := Row{Name: harness.Name(), Header: harness.Place().Location(), Written: value.WrittenText()}
	hours, hoursFault := grammar.ParseHours(row.Written)
	schedule, scheduleFault := grammar.ParseSchedule(harness.Text("schedule"))
	switch {
	case scheduleFault == nil && schedule.IsInterval:
		row.Unplaced = "its times depend on when the daemon starts"
	case scheduleFault == nil:
		for minute := range schedule.Firings(t.Start, t.length()) {
			row.Count++
			row.Firings = withSpan(row.Firings, minute, minute+1)
			if load.minutes[minute].harnesses > 1 {
				row.Colliding = withSpan(row.Colliding, minute, minute+1)
			}
		}
	case hoursFault == nil && value.IsSettled():
		row.Open = t.openSpans(hours)
	default:
		row.Unplaced = "the value is not known yet, or has an error"
	}
	return row
}

func (t *Week) openSpans(hours grammar.Hours) []Span {
	if hours.AlwaysOpen() {
		return []Span{{0, t.length()}}
	}
	var spans []Span
	// Most hours have a window or two a day. The last window found says whether there may be more.
	for from := t.Start; t.minuteOf(from) < t.length(); {
		for _, window := range hours.Windows(from, len(t.Days)) {
			start, end := max(0, t.minuteOf(window.Start)), min(t.length(), t.minuteOf(window.End))
			if start < end {
				spans = withSpan(spans, start, end)
			}
			from = window.End
		}
	}
	return spans
}

// withSpan adds a span that starts no earlier than the others.
func withSpan(spans []Span, start, end int) []Span {
	if len(spans) == 0 || start-spans[len(spans)-1][1] >= spanGap {
		return append(spans, Span{start, end})
	}
	spans[len(spans)-1][1] = end
	return spans
}
