package zones

import (
	"testing"
	"time"
)

func TestEveryNameHasARuleThatLoads(t *testing.T) {
	for _, name := range Names() {
		if _, err := ruleOf(name).Location(name); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
	if _, err := Load("Europe"); err == nil {
		t.Error("a part of a name loads")
	}
}

// The times are written out, because the machine's own database may be older or newer than the table.
func TestRules(t *testing.T) {
	for _, c := range []struct{ zone, utc, want string }{
		{"Europe/Paris", "2027-03-28 00:59", "01:59 CET"},
		{"Europe/Paris", "2027-03-28 01:00", "03:00 CEST"},
		{"Australia/Lord_Howe", "2040-01-01 00:00", "11:00 +11"},
		{"Asia/Kolkata", "2027-01-01 00:00", "05:30 IST"},
		// Morocco left its usual time for Ramadan, which no TZ string can say.
		{"Africa/Casablanca", "2026-03-01 12:00", "12:00 +00"},
		{"Africa/Casablanca", "2026-06-01 12:00", "13:00 +01"},
	} {
		zone, err := ruleOf(c.zone).Location(c.zone)
		if err != nil {
			t.Fatal(err)
		}
		at, err := time.Parse("2006-01-02 15:04", c.utc)
		if got := at.In(zone).Format("15:04 MST"); err != nil || got != c.want {
			t.Errorf("%s UTC in %s is %s (%v), want %s", c.utc, c.zone, got, err, c.want)
		}
	}
}
