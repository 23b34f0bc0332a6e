package grammar

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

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

// unevenStep finds a step of more than half its field's range. Counting starts again in each period, so such a step
// is far from the interval that it seems to be.
func unevenStep(body span, fields []span) *Error {
	for i, field := range cronFields {
		start, written, _ := strings.Cut(fields[i].text, "/")
		count := field.max - field.min + 1
		step, err := strconv.Atoi(written)
		isFromStart := start == "*" || start == strconv.Itoa(field.min) ||
			start == fmt.Sprintf("%d-%d", field.min, field.max)
		if err == nil && isFromStart && 2*step > count && step != count {
			return field.explainStep(body, fields, i, step)
		}
	}
	return nil
}

func (f cronField) explainStep(body span, fields []span, position, step int) *Error {
	times := fmt.Sprint(f.name, " ", f.min)
	if f.min+step <= f.max {
		times = fmt.Sprint(f.name, "s ", f.min, " and ", f.min+step)
	}
	reason := fmt.Sprintf("a step starts again in each %s, so %s is not an interval of %d: it fires at %s of every %[1]s",
		f.period, fields[position].text, step, times)
	interval := time.Duration(step) * f.length
	if interval <= 0 || slices.ContainsFunc(fields[position+1:], isRestricted) {
		return fields[position].fail("if that is meant, list those "+f.name+"s in place of the step", "%s", reason)
	}
	every := fmt.Sprintf("@every %dh", interval/time.Hour)
	if f.length == time.Minute {
		every = fmt.Sprintf("@every %dm", step)
	}
	help := "write " + quote(every) + ", or list the " + f.name + "s in place of the step"
	return body.fail(help, "%s", reason).offer(every, "counted from the daemon's start")
}
