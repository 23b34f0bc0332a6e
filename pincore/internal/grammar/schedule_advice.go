package grammar

import (
	"github.com/robfig/cron/v3"
)

// SurpriseKind is a way in which a valid schedule differs from what it seems to say.
type SurpriseKind uint8

// The kinds of surprise.
const (
	NeverFires SurpriseKind = iota
	FiresEveryMinute
	DayOrWeekday
	UnevenStep
)

// Surprise locates and explains one such difference.
type Surprise struct {
	Kind SurpriseKind
	*Error
}

// ScheduleSurprises returns the surprises of a valid schedule.
func ScheduleSurprises(text string) []Surprise {
	schedule, _ := ParseSchedule(text)
	spec, hasFields := schedule.spec.(*cron.SpecSchedule)
	if !hasFields {
		return nil
	}
	if schedule.NeverFires() {
		const help = "check that the day exists in the month, and that no field is empty"
		reason := span{text: text}.fail(help, "this schedule loads, but no date and time matches it, so it never fires")
		return []Surprise{{NeverFires, reason}}
	}
	_, body, _ := cutScheduleZone(span{text: text})
	fields := body.words()
	if len(fields) != cronFieldCount {
		return nil
	}
	var surprises []Surprise
	if reason := everyMinute(spec, body, fields); reason != nil {
		surprises = append(surprises, Surprise{FiresEveryMinute, reason})
	}
	if reason := unevenStep(body, fields); reason != nil {
		surprises = append(surprises, Surprise{UnevenStep, reason})
	}
	if !needsBothDays(spec) {
		surprises = append(surprises, Surprise{DayOrWeekday, dayOrWeekday(body, fields)})
	}
	return surprises
}

// everyMinute finds a "*" for the minute beside a field that chooses hours or single days.
func everyMinute(spec *cron.SpecSchedule, body span, fields []span) *Error {
	const help = `to fire once, name a minute such as 0; if every minute is meant, write "0-59"`
	minute, hour := fields[0], fields[1]
	switch {
	case minute.text != "*":
		return nil
	case countValues(spec.Hour) < 24:
		err := minute.fail(help, "the minute is *, so this schedule fires sixty times in each of its hours")
		return err.offer("0", "once in each of those hours")
	case hour.text == "*" && (countValues(spec.Dom) == 1 || countValues(spec.Dow) == 1):
		err := body.between(minute, hour).fail(help, "the minute and hour are *, so this schedule fires 1,440 times a day")
		return err.offer("0 0", "once, at midnight").offer("0 *", "once an hour")
	}
	return nil
}

func dayOrWeekday(body span, fields []span) *Error {
	const help = "write * for one of the two; for a day such as the first Monday, let the run check the date"
	day, month, weekday := fields[2], fields[3], fields[4]
	err := body.between(day, weekday).fail(help,
		"day and weekday are joined by OR, so this schedule fires on the days %s and also on every weekday %s",
		day, weekday)
	err.offer("* "+month.text+" "+weekday.text, "on the weekday, every week")
	return err.offer(day.text+" "+month.text+" *", "on those days, whatever the weekday")
}
