package grammar

import (
	"time"
	"unicode"

	"github.com/robfig/cron/v3"
)

// Schedule is a parsed cron expression.
type Schedule struct {
	// Zone is nil for the daemon's own.
	Zone *time.Location
	// Interval is the time between firings if IsInterval, which @every sets.
	// As in the daemon, it is whole seconds and at least one.
	Interval   time.Duration
	IsInterval bool

	spec cron.Schedule
}

// ParseSchedule reads five cron fields or an @word, after an optional zone.
func ParseSchedule(text string) (Schedule, *Error) {
	schedule, err := parseSchedule(text)
	return schedule, widenFix(text, err, parseSchedule)
}

func parseSchedule(text string) (Schedule, *Error) {
	zone, body, err := cutScheduleZone(span{text: text})
	if err != nil {
		return Schedule{}, err
	}
	spec := parseCron(body.text)
	if spec == nil {
		return Schedule{}, explainSchedule(body)
	}
	every, isInterval := spec.(cron.ConstantDelaySchedule)
	return Schedule{Zone: zone, Interval: every.Delay, IsInterval: isInterval, spec: spec}, nil
}

// parseCron gives nil if cron refuses the text, which may not have a zone:
// cron would load it from disk, and panics if no space follows it.
func parseCron(body string) cron.Schedule {
	if _, found, _ := cutZonePrefix(span{text: body}); found {
		return nil
	}
	spec, _ := cron.ParseStandard(body) // explainSchedule gives a better reason
	return spec
}

// cutScheduleZone follows cron: only a space ends the name, and none means UTC.
func cutScheduleZone(s span) (zone *time.Location, body span, err *Error) {
	rest, found, err := cutZonePrefix(s)
	if !found {
		return nil, s, err
	}
	name, body, hasSpace := rest.cut(" ")
	word, after := name.cutFunc(unicode.IsSpace)
	if after.text != "" {
		gap, _ := after.cutFunc(func(r rune) bool { return !unicode.IsSpace(r) })
		return nil, s, gap.fail("put a space there", "only a space can end the zone %s, not %s", word, gap).Replace(" ")
	}
	if !hasSpace {
		const help = `add a space and the schedule, as in "CRON_TZ=UTC 0 8 * * *"`
		return nil, s, s.fail(help, "a zone with no schedule after it crashes the daemon")
	}
	zone, err = loadZone(name)
	return zone, body.trim(), err
}

// Next gives the first firing later than after, in the schedule's zone or
// else after's. Like the daemon, it looks no more than five years ahead.
func (s Schedule) Next(after time.Time) (time.Time, bool) {
	if s.spec == nil || s.NeverFires() {
		return time.Time{}, false
	}
	if s.Zone != nil {
		after = after.In(s.Zone)
	}
	next := s.spec.Next(after)
	return next, !next.IsZero()
}

// NeverFires reports whether no moment matches, as with 31 February.
func (s Schedule) NeverFires() bool { return s.spec != nil && s.RunsPerWeek() == 0 }
