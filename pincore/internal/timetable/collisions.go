package timetable

import (
	"slices"
	"time"

	"github.com/pin-lsp/pin-lsp/pincore/internal/fleet"
	"github.com/pin-lsp/pin-lsp/pincore/internal/grammar"
)

// weekLoad knows which harnesses fire in each minute of a [Week].
type weekLoad struct {
	start     time.Time
	minutes   []minuteLoad
	harnesses []*fleet.Harness
	firerOf   map[*fleet.Harness]*firer
}

// firer stands for all the harnesses with one schedule, so that its firings are worked out once.
type firer struct {
	schedule  grammar.Schedule
	harnesses int
}

type minuteLoad struct {
	harnesses int
	// set is a hash of the schedules that fire, and so tells one group of harnesses from another.
	set uint64
}

// hashFactor is that of the FNV hash.
const hashFactor = 1099511628211

func newWeekLoad(start time.Time, length int, harnesses []*fleet.Harness) *weekLoad {
	load := &weekLoad{start, make([]minuteLoad, length), harnesses, map[*fleet.Harness]*firer{}}
	var firers []*firer
	byText := map[string]*firer{}
	for _, harness := range harnesses {
		text := harness.Text("schedule")
		schedule, fault := grammar.ParseSchedule(text)
		if fault != nil {
			continue
		}
		if byText[text] == nil {
			byText[text] = &firer{schedule: schedule}
			firers = append(firers, byText[text])
		}
		load.firerOf[harness] = byText[text]
		load.firerOf[harness].harnesses++
	}

	for i, f := range firers {
		for at := range f.schedule.Firings(start, length) {
			minute := &load.minutes[at]
			minute.set = (minute.set + uint64(i+1)) * hashFactor
			minute.harnesses += f.harnesses
		}
	}
	return load
}

// collisions lists them without their names.
func (l *weekLoad) collisions() []Collision {
	found := []Collision{}
	indexOf := map[uint64]int{}
	for at, minute := range l.minutes {
		if minute.harnesses < 2 {
			continue
		}
		if _, known := indexOf[minute.set]; !known {
			indexOf[minute.set] = len(found)
			found = append(found, Collision{Size: minute.harnesses, First: at})
		}
		found[indexOf[minute.set]].Times++
	}
	slices.SortStableFunc(found, largestFirst)
	return found
}

// namesAt names the first few harnesses that fire in a minute.
func (l *weekLoad) namesAt(minute int) []string {
	var names []string
	moment := l.start.Add(time.Duration(minute) * time.Minute)
	for _, harness := range l.harnesses {
		if f := l.firerOf[harness]; f != nil && len(names) < maxNamesShown {
			for range f.schedule.Firings(moment, 1) {
				names = append(names, harness.Name())
			}
		}
	}
	return names
}

func (l *weekLoad) collidingFirst() []*fleet.Harness {
	var colliding, others []*fleet.Harness
	for _, harness := range l.harnesses {
		if l.collides(l.firerOf[harness]) {
			colliding = append(colliding, harness)
		} else {
			others = append(others, harness)
		}
	}
	return append(colliding, others...)
}

func (l *weekLoad) collides(f *firer) bool {
	if f == nil {
		return false
	}
	for at := range f.schedule.Firings(l.start, len(l.minutes)) {
		if l.minutes[at].harnesses > 1 {
			return true
		}
	}
	return false
}
