package grammar

import (
	"slices"
	"testing"
	"time"
)

var validHours = []string{
	"09:00-18:00", "00:00-24:00", "23:00-00:00", "+9:00-18:+5", "tue-SAT 09:00-18:00", "Fri-Mon,Wed,wed\t21:00-03:00",
	"Tue 09:00-18:00 ;\n Tue 10:00-11:00", "TZ=Etc/GMT+3\t09:00-10:00", "CRON_TZ=Local  Sun 09:00-10:00",
}

func TestParseHours(t *testing.T) {
	wantValid(t, errorOf(ParseHours), validHours...)
	wantFaults(t, errorOf(ParseHours), []fault{
		{"«»", "no window", ""},
		{"«9:00»-18:00", "HH:MM", "09:00-18:00"},
		{"«9am-5:30pm»", "HH:MM", "09:00-17:30"},
		{"«0900-1800»", "HH:MM", "09:00-18:00"},
		{"«9-5»", "HH:MM", ""},
		{"09:00-«24:01»", "out of range", ""},
		{"«09:60»-10:00", "out of range", ""},
		{"«24:00»-03:00", "only be the end", "00:00-03:00"},
		{"«+9:00-09:00»", "same time", ""},
		{"«09:00»", "time range", ""},
		{"«Mon-Fri»", "time range", ""},
		{"«09:00-10:00,11:00-12:00»", "time range", ""},
		{"«09:00–18:00»", "plain", "09:00-18:00"},
		{"«Tue, Wed 09:00 - 18:00»", "no spaces", "Tue,Wed 09:00-18:00"},
		{"«09:00-18:00 Tue»", "before the times", "Tue 09:00-18:00"},
		{"«Tue 09:00-10:00 Wed 09:00-10:00»", "too many words", ""},
		{"«Tuesday-Thurs» 09:00-18:00", "three letters", "Tue-Thu 09:00-18:00"},
		{"«1»-5 09:00-18:00", "not a day", ""},
		{"«Mon-Wed-Fri» 09:00-18:00", "range of days", ""},
		{"Tue«,» 09:00-18:00", "empty day", "Tue 09:00-18:00"},
		{"09:00-18:00«;»", "empty window", "09:00-18:00"},
		{"«;»09:00-18:00", "empty window", "09:00-18:00"},
		{"«TZ=UTC»", "only a zone", ""},
		{"«TZ=» 09:00-18:00", "no zone", ""},
		{"TZ=«+01:00» 09:00-18:00", "time zone", ""},
		{"TZ=«UTC\n09:00-18:00»", "time zone", ""},
		{"«tz=»UTC 09:00-18:00", "upper case", "TZ=UTC 09:00-18:00"},
		{"09:00-10:00; «TZ=UTC» 11:00-12:00", "wrong place", ""},
	})
}

func TestCheckDayStart(t *testing.T) {
	wantValid(t, CheckDayStart, "00:00", "23:59", "+4:+5", "-0:-0", "CRON_TZ=UTC 06:15", "TZ=Asia/Seoul \t06:15")
	wantFaults(t, CheckDayStart, []fault{
		{"«»", "not a time", ""},
		{"«6:15»", "HH:MM", "06:15"},
		{"TZ=UTC «06:15:00»", "HH:MM", "TZ=UTC 06:15"},
		{"«24:00»", "24:00", "00:00"},
		{"«-2:00»", "out of range", ""},
		{"«Tue 06:15»", "not a time", ""},
		{"«TZ=UTC»", "only a zone", ""},
	})
}

func TestWindows(t *testing.T) {
	saturday := time.Date(2026, 3, 28, 1, 0, 0, 0, time.UTC)
	for text, want := range map[string][]string{
		"Mon-Fri 09:00-17:00": {"Mon 30 09:00 UTC", "Mon 30 17:00 UTC", "Tue 31 09:00 UTC", "Tue 31 17:00 UTC"},
		"Fri 22:00-02:00":     {"Fri 27 22:00 UTC", "Sat 28 02:00 UTC", "Fri 03 22:00 UTC", "Sat 04 02:00 UTC"},
		"00:00-01:00":         {"Sun 29 00:00 UTC", "Sun 29 01:00 UTC", "Mon 30 00:00 UTC", "Mon 30 01:00 UTC"},
		"Thu-Sun 00:00-24:00": {"Thu 26 00:00 UTC", "Mon 30 00:00 UTC", "Thu 02 00:00 UTC", "Mon 06 00:00 UTC"},
		"Sat 23:00-01:00; Sun 00:30-02:00; Sun 02:00-03:00": {
			"Sat 28 23:00 UTC", "Sun 29 03:00 UTC", "Sat 04 23:00 UTC", "Sun 05 03:00 UTC",
		},
		"TZ=Europe/Paris 09:00-10:00": {
			"Sat 28 09:00 CET", "Sat 28 10:00 CET", "Sun 29 09:00 CEST", "Sun 29 10:00 CEST",
		},
		"TZ=Europe/Paris Sun 02:30-04:00": {
			"Sun 29 03:00 CEST", "Sun 29 04:00 CEST", "Sun 05 02:30 CEST", "Sun 05 04:00 CEST",
		},
		"TZ=Europe/Paris Sun 02:00-02:30": {
			"Sun 05 02:00 CEST", "Sun 05 02:30 CEST", "Sun 12 02:00 CEST", "Sun 12 02:30 CEST",
		},
		"08:00-20:00; 20:00-08:00": {"Sat 28 00:00 UTC", "Sat 04 00:00 UTC"},
	} {
		hours, _ := ParseHours(text)
		var got []string
		for _, window := range hours.Windows(saturday, 2) {
			const layout = "Mon 02 15:04 MST"
			got = append(got, window.Start.Format(layout), window.End.Format(layout))
		}
		if !slices.Equal(got, want) || hours.AlwaysOpen() != (len(want) == 2) {
			t.Errorf("%q: got %q and AlwaysOpen %v, want %q", text, got, hours.AlwaysOpen(), want)
		}
	}
}

func FuzzHours(f *testing.F) {
	for _, seed := range append(validHours, "Monday 9am - 5pm;", "TZ=America/New_York Sun 02:00-03:00") {
		f.Add(seed)
	}
	from := time.Date(2026, 3, 7, 12, 0, 0, 0, time.UTC)
	f.Fuzz(func(t *testing.T, text string) {
		wantWellFormed(t, text, CheckDayStart(text))
		hours, err := ParseHours(text)
		wantWellFormed(t, text, err)
		windows := hours.Windows(from, 3)
		if (err == nil) != (len(windows) > 0) {
			t.Fatalf("%q: %d windows with the error %v", text, len(windows), err)
		}
		previous := from
		for _, window := range windows {
			if !window.End.After(window.Start) || !window.End.After(previous) {
				t.Errorf("%q: windows out of order: %v", text, windows)
			}
			previous = window.End
		}
	})
}
