package grammar

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/robfig/cron/v3"
)

var validSchedules = []string{
	"30 6 * * *", "? ? ? ? ?", "0  6\t* *\n*", "3/20 * * * *", "*/75 * * * *", "+1 002 * * *", "4,,5 * * * *", ", * * * *",
	"*-7 * * * *", "?-x-y/3 * * * *", "0 0 * FEB-apr 1-Thu/2", "@annually", "@every 0", "@every -1h",
	"TZ=UTC @hourly", "TZ= @daily", "TZ=Local @daily", "CRON_TZ=Europe/Oslo  \t0 6 * * *",
}

var scheduleFaults = []fault{
	{"«* * * *»", "not 4", ""},
	{"«*/5 * * * * *»", "not 6", ""},
	{"«0 0 8 * * *»", "not 6", ""},
	{"«0 0 8 * * mon»", "not 6", "0 8 * * mon"},
	{"«0 8, 20 * * *»", "not 6", "0 8,20 * * *"},
	{"«Hourly»", "not 1", "@hourly"},
	{"«10m»", "not 1", "@every 10m"},
	{"0 0 * * «7»", "weekday 7", "0 0 * * 0"},
	{"0 0 * * «6-7»", "weekday 7", "0 0 * * 6,0"},
	{"0 0 * * «1-7»", "weekday 7", "0 0 * * 0-6"},
	{"0 0 * * «1-7»/2", "weekday 7", ""},
	{"0 «22-2» * * *", "backwards", "0 22-23,0-2 * * *"},
	{"0 0 * * «fri-mon»", "backwards", "0 0 * * 5-6,0-1"},
	{"0 0 * * «Monday-Friday»", "three letters", "0 0 * * Mon-Fri"},
	{"0 0 1 «sept» *", "three letters", "0 0 1 sep *"},
	{"0 0 * * «monkey»", "valid weekday", ""},
	{"0 0 * «tue» *", "valid month", ""},
	{"1,5-«60» * * * *", "minute 60", ""},
	{"0 0 «0» * *", "day 0", ""},
	{"*«/0» * * * *", "step", ""},
	{"*«/2/3» * * * *", "step", ""},
	{"«/5» * * * *", "no range", "*/5 * * * *"},
	{"«1-2-3» * * * *", "range", ""},
	{"0 0 «L» * *", "not supported", ""},
	{"0 0 * * «5#3»", "not supported", ""},
	{"«@reboot»", "no @reboot", ""},
	{"«@Daily»", "schedule word", "@daily"},
	{"«@often»", "schedule word", ""},
	{"@daily« 6»", "cannot follow", "@daily"},
	{"«@every»", "no duration", ""},
	{"@every«  »5m", "one space", "@every 5m"},
	{"@every «2d»", "largest unit", "@every 48h"},
	{"«TZ=UTC»", "crashes", ""},
	{"TZ=UTC «TZ=UTC»", "wrong place", ""},
	{"0 6 * * * «TZ=UTC»", "wrong place", ""},
	{"TZ=UTC«\t»0 6 * * *", "only a space", "TZ=UTC 0 6 * * *"},
	{"«cron_tz=»UTC @daily", "upper case", "CRON_TZ=UTC @daily"},
	{"TZ=«Europe/Berln» @daily", "time zone", "TZ=Europe/Berlin @daily"},
	{"TZ=«Tokyo» @daily", "time zone", "TZ=Asia/Tokyo @daily"},
	{"TZ=«America/Boston» @daily", "time zone", ""},
	{"TZ=«GMT+2» @daily", "time zone", ""},
	{"TZ=«../UTC» @daily", "time zone", ""},
}

func TestParseSchedule(t *testing.T) {
	wantValid(t, errorOf(ParseSchedule), validSchedules...)
	wantFaults(t, errorOf(ParseSchedule), scheduleFaults)
}

func TestScheduleNext(t *testing.T) {
	after := time.Date(2026, 3, 28, 12, 0, 0, 0, time.FixedZone("", -3*3600))
	for text, want := range map[string]string{
		"0 8 * * 2":                      "2026-03-31T08:00:00-03:00",
		"TZ=Local 0 8 * * 2":             "2026-03-31T08:00:00-03:00",
		"TZ= @daily":                     "2026-03-29T00:00:00Z",
		"CRON_TZ=Europe/Paris 0 8 * * *": "2026-03-29T08:00:00+02:00",
		"@every 90m":                     "2026-03-28T13:30:00-03:00",
		"0 0 29 2 *":                     "2028-02-29T00:00:00-03:00",
		"0 0 31 2 mon":                   "2027-02-01T00:00:00-03:00",
		"0 0 , * mon":                    "2026-03-30T00:00:00-03:00",
		"0 0 30 2 *":                     "",
		"0 0 31 apr,jun ?":               "",
		"0 0 31 2 ,":                     "",
		"0 0 * * ,":                      "",
		", * * * *":                      "",
	} {
		schedule, _ := ParseSchedule(text)
		next, fires := schedule.Next(after)
		if fires == schedule.NeverFires() || fires != (want != "") || fires && next.Format(time.RFC3339) != want {
			t.Errorf("%q: next is %v, %v and NeverFires %v; want %q", text, next, fires, schedule.NeverFires(), want)
		}
	}
}

func TestScheduleInterval(t *testing.T) {
	for text, want := range map[string]time.Duration{"@every 2h": 2 * time.Hour, "@every -5m": time.Second, "@hourly": 0} {
		if got, _ := ParseSchedule(text); got.Interval != want || got.IsInterval != (want != 0) {
			t.Errorf("%q: got %+v, want an interval of %v", text, got, want)
		}
	}
}

func TestZoneNames(t *testing.T) {
	names := ZoneNames()
	if !slices.IsSorted(names) || !slices.Contains(names, "Asia/Tokyo") {
		t.Fatalf("the list is unsorted or incomplete: %d names", len(names))
	}
	for _, name := range names {
		wantValid(t, CheckDayStart, "TZ="+name+" 00:00")
	}
	// These load on a file system that ignores case, so ask for the fix itself.
	for written, want := range map[string]string{
		"asia/tokyo": "Asia/Tokyo", "utc": "UTC", "local": "Local", "America/NewYork": "America/New_York",
	} {
		if got, _ := nearestZone(written); got != want {
			t.Errorf("nearestZone(%q) = %q, want %q", written, got, want)
		}
	}
}

// daemonSchedule is the daemon's verdict, with its crash as a refusal.
func daemonSchedule(text string) (schedule cron.Schedule) {
	defer func() { _ = recover() }()
	schedule, _ = cron.ParseStandard(text)
	return schedule
}

func FuzzSchedule(f *testing.F) {
	for _, seed := range validSchedules {
		f.Add(seed)
	}
	for _, seed := range scheduleFaults {
		f.Add(strings.NewReplacer("«", "", "»", "").Replace(seed.marked))
	}
	after := time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
	f.Fuzz(func(t *testing.T, text string) {
		text = strings.TrimSpace(text)
		schedule, err := ParseSchedule(text)
		wantWellFormed(t, text, err)
		want := daemonSchedule(text)
		if (err == nil) != (want != nil) {
			t.Fatalf("%q: got %v, but cron gives %v", text, err, want)
		}
		if err != nil {
			return
		}
		if next, _ := schedule.Next(after); !next.Equal(want.Next(after)) {
			t.Errorf("%q: next is %v, but cron gives %v", text, next, want.Next(after))
		}
	})
}

func BenchmarkThousandSchedules(b *testing.B) {
	texts := make([]string, 1000)
	for i := range texts {
		texts[i] = fmt.Sprintf("CRON_TZ=Europe/Paris %d %d * * mon-fri", i%60, i/60)
	}
	for b.Loop() {
		for _, text := range texts {
			if _, err := ParseSchedule(text); err != nil {
				b.Fatal(err.Reason)
			}
		}
	}
}
