package grammar

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
)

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
