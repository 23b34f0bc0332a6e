package grammar

import (
	"testing"
	"time"
)

func TestParseDuration(t *testing.T) {
	for text, want := range map[string]time.Duration{
		"0": 0, "-0": 0, "+2m": 2 * time.Minute, "-1s": -time.Second, "15m2h": 135 * time.Minute,
		".25h": 15 * time.Minute, "3.s": 3 * time.Second, "7µs": 7000, "7μs": 7000, "2562047h": 2562047 * time.Hour,
	} {
		if got, err := ParseDuration(text); got != want || err != nil {
			t.Errorf("ParseDuration(%q) = %v, %v; want %v", text, got, err, want)
		}
	}
	wantFaults(t, errorOf(ParseDuration), []fault{
		{"«»", "empty", ""},
		{"«30»", "no unit", ""},
		{"«00»", "no unit", ""},
		{"«0.0»", "no unit", ""},
		{"«1h30»", "not a duration", ""},
		{"«1e3s»", "not a duration", ""},
		{"«1d»", "largest unit", "24h"},
		{"«1.5 days»", "largest unit", "36h"},
		{"«2w»", "largest unit", "336h"},
		{"«5 min»", "not a duration", "5m"},
		{"«1 Hour 30 minutes»", "not a duration", "1h30m"},
		{"«2562048h»", "too long", ""},
	})
}

func TestCheckRate(t *testing.T) {
	wantValid(t, CheckRate, "0", "1/s", "20 / m", "+5/h", "007/m")
	wantFaults(t, CheckRate, []fault{
		{"«»", "not a rate", ""},
		{"«00»", "not a rate", ""},
		{"«25»", "not a rate", ""},
		{"«0/m»", "cannot be 0", ""},
		{"«-2»/s", "whole number", ""},
		{"«2.5»/s", "whole number", ""},
		{"«99999999999999999999»/s", "whole number", ""},
		{"10/«min»", "unit", "10/m"},
		{"10 / «H»", "unit", "10 / h"},
		{"10/«d»", "unit", ""},
		{"10/«ms»", "unit", ""},
		{"10/«s/s»", "unit", ""},
	})
}
