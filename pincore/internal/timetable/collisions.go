package timetable

import (
	"cmp"
	"slices"
	"sort"
	"strings"
	"time"

	"github.com/pin-lsp/pin-lsp/pincore/internal/fleet"
	"github.com/pin-lsp/pin-lsp/pincore/internal/grammar"
)

// Collision is a set of harnesses that fire in the same minute, one or more times.
type Collision struct {
	// Names holds the first few of the Size harnesses.
	Names []string `json:"names"`
	Size  int      `json:"size"`
	// First may lie after the week. Times counts only up to the week's end, or else to First.
	First int `json:"first"`
	Times int `json:"times"`
	// Interval is the schedule that they share, if it counts from the daemon's start. They then have no First.
	Interval string `json:"interval,omitempty"`
	// Uncertain says that a template decides whether one of them fires then.
	Uncertain bool `json:"uncertain,omitempty"`

	firers []*firer
}

// weekLoad knows which harnesses fire in each minute of a [Week].
type weekLoad struct {
	start   time.Time
	minutes []minuteLoad
	firers  []*firer
}

// firer stands for all the harnesses with the same schedules, so that their firings are worked out once.
type firer struct {
	// written has several schedules where the branches of a template differ.
	written   []string
	schedules []grammar.Schedule
	names     []string
	// isUncertain says that one of the harnesses may not fire by these schedules.
	isUncertain bool
	firesInWeek bool
}

type minuteLoad struct {
	harnesses int
	// set is a hash of the firers that fire, and so tells one group of harnesses from another.
	set uint64
	// last is the firer that was counted last. A harness does not collide with itself.
	last *firer
}

// hashFactor is that of the FNV hash.
const hashFactor = 1099511628211

func newWeekLoad(start time.Time, length int, harnesses []*fleet.Harness) *weekLoad {
	load := &weekLoad{start, make([]minuteLoad, length), firersOf(harnesses)}
	for i, f := range load.firers {
		for _, schedule := range f.schedules {
			for at := range schedule.Firings(start, length) {
				if minute := &load.minutes[at]; minute.last != f {
					minute.set = (minute.set + uint64(i+1)) * hashFactor
					minute.harnesses += len(f.names)
					minute.last, f.firesInWeek = f, true
				}
			}
		}
	}
	return load
}

// firersOf takes the declarations of one name for one harness, since the daemon gets only one of them.
func firersOf(harnesses []*fleet.Harness) []*firer {
	var names []string
	written, isUncertain := map[string][]string{}, map[string]bool{}
	for _, harness := range harnesses {
		name, schedule := harness.Name(), harness.Get("schedule")
		if _, isKnown := written[name]; !isKnown {
			names = append(names, name)
		}
		written[name] = append(written[name], schedule.Texts()...)
		isUncertain[name] = isUncertain[name] || harness.MayBeAbsent || !schedule.IsSettled()
	}

	var firers []*firer
	byText := map[string]*firer{}
	for _, name := range names {
		key := strings.Join(written[name], "\n")
		if byText[key] == nil {
			byText[key] = newFirer(written[name])
			firers = append(firers, byText[key])
		}
		f := byText[key]
		f.names = append(f.names, name)
		f.isUncertain = f.isUncertain || isUncertain[name]
	}
	return firers
}

func newFirer(written []string) *firer {
	f := &firer{}
	for _, text := range written {
		if schedule, fault := grammar.ParseSchedule(text); fault == nil {
			f.written, f.schedules = append(f.written, text), append(f.schedules, schedule)
		}
	}
	return f
}

// collisions returns the largest few, and how many more there are.
func (l *weekLoad) collisions() (found []Collision, more int) {
	found = slices.Concat(l.inWeek(), l.ofIntervals(), l.afterWeek())
	sort.SliceStable(found, func(i, j int) bool {
		return cmp.Or(found[i].Size-found[j].Size, found[i].Times-found[j].Times) > 0
	})
	more = max(0, len(found)-maxCollisions)
	found = found[:len(found)-more]
	for i := range found {
		if found[i].firers == nil {
			found[i].firers = l.firersAt(found[i].First)
		}
		found[i].name()
	}
	return append([]Collision{}, found...), more
}

func (c *Collision) name() {
	for _, f := range c.firers {
		room := maxNamesShown - len(c.Names)
		c.Names = append(c.Names, f.names[:min(room, len(f.names))]...)
		c.Uncertain = c.Uncertain || f.isUncertain
	}
	c.firers = nil
}

// inWeek leaves out the firers, which cost more to find.
func (l *weekLoad) inWeek() (found []Collision) {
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
	return found
}

// ofIntervals finds the harnesses with one interval. The daemon starts all of their clocks together.
func (l *weekLoad) ofIntervals() (found []Collision) {
	indexOf := map[time.Duration]int{}
	for _, f := range l.firers {
		for i, schedule := range f.schedules {
			if !schedule.IsInterval {
				continue
			}
			if _, known := indexOf[schedule.Interval]; !known {
				indexOf[schedule.Interval] = len(found)
				found = append(found, Collision{Interval: f.written[i]})
			}
			if c := &found[indexOf[schedule.Interval]]; len(c.firers) == 0 || c.firers[len(c.firers)-1] != f {
				c.firers, c.Size = append(c.firers, f), c.Size+len(f.names)
			}
		}
	}
	return slices.DeleteFunc(found, func(c Collision) bool { return c.Size < 2 })
}

// afterWeek looks at the next firing of the first few schedules that have none in the week.
func (l *weekLoad) afterWeek() (found []Collision) {
	var minutes []int
	for _, f := range l.firers {
		if f.firesInWeek || len(f.schedules) == 0 || f.schedules[0].IsInterval || len(minutes) == maxCollisions {
			continue
		}
		if next, fires := f.schedules[0].Next(l.start); fires {
			minutes = append(minutes, int(next.Sub(l.start).Minutes()))
		}
	}
	slices.Sort(minutes)
	for _, minute := range slices.Compact(minutes) {
		c := Collision{First: minute, Times: 1, firers: l.firersAt(minute)}
		for _, f := range c.firers {
			c.Size += len(f.names)
		}
		if c.Size > 1 {
			found = append(found, c)
		}
	}
	return found
}

func (l *weekLoad) firersAt(minute int) []*firer {
	moment := l.start.Add(time.Duration(minute) * time.Minute)
	fires := func(schedule grammar.Schedule) bool { return slices.Collect(schedule.Firings(moment, 1)) != nil }
	return slices.DeleteFunc(slices.Clone(l.firers), func(f *firer) bool {
		return !slices.ContainsFunc(f.schedules, fires)
	})
}

// collidingFirst keeps the order of the harnesses otherwise.
func (l *weekLoad) collidingFirst(harnesses []*fleet.Harness) []*fleet.Harness {
	collides := map[string]bool{}
	for _, f := range l.firers {
		isShared := slices.ContainsFunc(f.schedules, l.sharesAMinute)
		for _, name := range f.names {
			collides[name] = isShared
		}
	}
	var colliding, others []*fleet.Harness
	for _, harness := range harnesses {
		if collides[harness.Name()] {
			colliding = append(colliding, harness)
		} else {
			others = append(others, harness)
		}
	}
	return append(colliding, others...)
}

func (l *weekLoad) sharesAMinute(schedule grammar.Schedule) bool {
	for at := range schedule.Firings(l.start, len(l.minutes)) {
		if l.minutes[at].harnesses > 1 {
			return true
		}
	}
	return false
}
