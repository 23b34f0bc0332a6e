package pincore

import (
	"time"

	"github.com/pin-lsp/pin-lsp/pincore/internal/mask"
	"github.com/pin-lsp/pin-lsp/pincore/internal/timetable"
)

// Timetable is seven days of a config's firings and operating hours, with a [TimetableRow] for each harness.
type Timetable = timetable.Week

// TimetableRow is one harness's week.
type TimetableRow = timetable.Row

// Timetable lays out the seven days that begin with now's, in now's zone, which is taken for the daemon's.
func (c *Config) Timetable(now time.Time) Timetable {
	return mask.Value(c.masker, timetable.WeekOf(c.fleet, now))
}
