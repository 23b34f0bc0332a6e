package pincore_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/internal/timetable"
)

var mondayNoon = time.Date(2027, 1, 4, 12, 0, 0, 0, time.UTC)

func timed(name, key, value string) string {
	return fmt.Sprintf("[harness.%s]\nharness = \"codex\"\nprompt = \"go\"\n%s = %q\n", name, key, value)
}

func wantEqual(t *testing.T, what string, got, want any) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s: got %+v, want %+v", what, got, want)
	}
}

func TestTimetable(t *testing.T) {
	const hour, day = 60, 24 * 60
	table := checkGlobal(
		timed("a", "schedule", "0 6 * * mon,tue") +
			timed("b", "schedule", "TZ=Europe/Berlin 0 7 * * tue,wed") +
			timed("near", "schedule", "1 6 * * tue") +
			timed("night", "operating_hours", "Sun 22:00-02:00") +
			timed("interval", "schedule", "@every 1m") +
			timed("broken", "schedule", "0 6 * *") +
			timed("untimed", "description", "x"),
	).Timetable(mondayNoon)

	wantEqual(t, "rows", len(table.Rows), 6)
	tuesday := day + 6*hour
	wantEqual(t, "firings", table.Rows[0].Firings, []timetable.Span{{6 * hour, 6*hour + 1}, {tuesday, tuesday + 1}})
	wantEqual(t, "colliding", table.Rows[1].Colliding, []timetable.Span{{tuesday, tuesday + 1}})
	wantEqual(t, "a minute later", len(table.Rows[2].Colliding), 0)
	wantEqual(t, "open", table.Rows[3].Open, []timetable.Span{{0, 2 * hour}, {6*day + 22*hour, 7 * day}})
	for _, row := range table.Rows[4:] {
		wantEqual(t, row.Name+" is unplaced", row.Unplaced != "" && row.Count == 0, true)
	}
	want := []timetable.Collision{{Names: []string{"a", "b"}, Size: 2, First: tuesday, Times: 1}}
	wantEqual(t, "collisions", table.Collisions, want)
}

func TestTimetableLooksPastTheWeek(t *testing.T) {
	table := checkGlobal(
		timed("a", "schedule", "0 0 1 * *") + timed("b", "schedule", "@monthly") +
			timed("c", "schedule", "@every 1h") + timed("d", "schedule", "@every 60m") +
			timed("e", "schedule", "@every 7m") + timed("f", "schedule", "5 5 * * *"),
	).Timetable(mondayNoon)
	wantEqual(t, "collisions", table.Collisions, []timetable.Collision{
		{Names: []string{"a", "b"}, Size: 2, First: 28 * 24 * 60, Times: 1},
		{Names: []string{"c", "d"}, Size: 2, Interval: "@every 1h"},
	})
	wantEqual(t, "uncompared", table.Uncompared, []string{"a", "b", "c", "d", "e"})
}

func TestTimetableOfBranches(t *testing.T) {
	week := func(text string) pincore.Timetable {
		return pincore.Check("harness.toml.tmpl", text, pincore.Options{Scope: pincore.Global}).Timetable(mondayNoon)
	}
	either := "{{ if .x }}\n" + timed("a", "schedule", "@daily") + "{{ else }}\n" + timed("a", "schedule", "@hourly") +
		"{{ end }}\n"
	wantEqual(t, "with itself", week(either).Collisions, []timetable.Collision{})
	wantEqual(t, "with another", week(either+timed("b", "schedule", "0 1 * * mon")).Collisions,
		[]timetable.Collision{{Names: []string{"a", "b"}, Size: 2, First: 60, Times: 1, Uncertain: true}})
	wantEqual(t, "unknown", week(timed("a", "schedule", "{{ .when }}")).Uncompared, []string{"a"})
}

// busyFleet has 1,000 different schedules, each of which fires in most minutes.
func busyFleet() *pincore.Config {
	var text strings.Builder
	text.WriteString(timed("open", "operating_hours", "09:00-17:00"))
	for i := range 1000 {
		text.WriteString(timed(fmt.Sprint("h", i), "schedule", fmt.Sprintf("%d-%d * * * *", i%25, 59-i/40)))
	}
	return checkGlobal(text.String())
}

func TestTimetableStaysSmall(t *testing.T) {
	table := busyFleet().Timetable(mondayNoon)
	wantEqual(t, "rows", []int{len(table.Rows), table.MoreRows}, []int{100, 901})
	wantEqual(t, "first row", table.Rows[0].Name, "h0")
	wantEqual(t, "every minute", table.Rows[0].Firings, []timetable.Span{{0, table.Rows[0].Count}})
	wantEqual(t, "collisions", len(table.Collisions), 20)
	wantEqual(t, "largest", []int{table.Collisions[0].Size, len(table.Collisions[0].Names)}, []int{1000, 8})
}

func BenchmarkTimetable(b *testing.B) {
	config := busyFleet()
	for b.Loop() {
		config.Timetable(mondayNoon)
	}
}
