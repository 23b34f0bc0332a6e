package grammar

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
)

// stepField is one of cron's five fields, for a step such as */90 in it.
type stepField struct {
	unit, period string
	first, count int
	// length is that of one unit. It is zero for a month.
	length time.Duration
}

var stepFields = [cronFieldCount]stepField{
	{"minute", "hour", 0, 60, time.Minute},
	{"hour", "day", 0, 24, time.Hour},
	{"day", "month", 1, 31, 24 * time.Hour},
	{"month", "year", 1, 12, 0},
	{"weekday", "week", 0, 7, 24 * time.Hour},
}

// unevenStep finds a step of more than half its field's range. Counting starts again in each period, so such a step
// is far from the interval that it seems to be.
func unevenStep(body span, fields []span) *Error {
	for i, field := range stepFields {
		start, written, _ := strings.Cut(fields[i].text, "/")
		step, err := strconv.Atoi(written)
		isFromStart := start == "*" || start == strconv.Itoa(field.first) ||
			start == fmt.Sprintf("%d-%d", field.first, field.first+field.count-1)
		if err == nil && isFromStart && 2*step > field.count && step != field.count {
			return field.explain(body, fields, i, step)
		}
	}
	return nil
}

func (f stepField) explain(body span, fields []span, position, step int) *Error {
	times := fmt.Sprint(f.unit, " ", f.first)
	if step < f.count {
		times = fmt.Sprint(f.unit, "s ", f.first, " and ", f.first+step)
	}
	reason := fmt.Sprintf("a step starts again in each %s, so %s is not an interval of %d: it fires at %s of every %[1]s",
		f.period, fields[position].text, step, times)
	isRestricted := func(other span) bool { return other.text != "*" && other.text != "?" }
	interval := time.Duration(step) * f.length
	if interval <= 0 || slices.ContainsFunc(fields[position+1:], isRestricted) {
		return fields[position].fail("if that is meant, list those "+f.unit+"s in place of the step", "%s", reason)
	}
	every := fmt.Sprintf("@every %dh", interval/time.Hour)
	if f.length == time.Minute {
		every = fmt.Sprintf("@every %dm", step)
	}
	help := "write " + quote(every) + ", or list the " + f.unit + "s in place of the step"
	return body.fail(help, "%s", reason).offer(every, "counted from the daemon's start")
}
