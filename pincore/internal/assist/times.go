package assist

import (
	"strings"
	"time"

	"github.com/pin-lsp/pin-lsp/pincore/internal/grammar"
)

const (
	// upcoming is how many firings or windows a hover lists.
	upcoming = 3

	dayAndTime = "Mon 2006-01-02 15:04"
	withZone   = " MST"
)

func (h *hover) firings(text string) {
	schedule, fault := grammar.ParseSchedule(text)
	switch now := h.file.Config.Now; {
	case fault != nil:
	case schedule.IsInterval:
		h.paragraph("It fires every {}, whatever the time of day.", brief(schedule.Interval))
	case schedule.NeverFires():
		h.paragraph("No date and time matches it, so it never fires.")
	case !now.IsZero():
		h.zoneHeading("Next firings", schedule.Zone)
		for range upcoming {
			next, fires := schedule.Next(now)
			if !fires {
				h.item("none in the five years after that")
				break
			}
			h.item("{}", prose(next.Format(dayAndTime+withZone)))
			now = next
		}
	}
}

// brief writes a duration without its trailing zero units.
func brief(duration time.Duration) string {
	return strings.Replace(strings.Replace(duration.String(), "m0s", "m", 1), "h0m", "h", 1)
}

func (h *hover) windows(text string) {
	hours, fault := grammar.ParseHours(text)
	switch now := h.file.Config.Now; {
	case fault != nil:
	case hours.AlwaysOpen():
		h.paragraph("These windows cover the whole week, so it is always open.")
	case !now.IsZero():
		h.zoneHeading("Next windows", hours.Zone)
		for _, window := range hours.Windows(now, upcoming) {
			end, note := dayAndTime, ""
			if window.End.YearDay() == window.Start.YearDay() {
				end = "15:04"
			}
			if !window.Start.After(now) {
				note = " (open now)"
			}
			h.item("{} to {}", prose(window.Start.Format(dayAndTime)), prose(window.End.Format(end+withZone)+note))
		}
	}
}

func (h *hover) zoneHeading(what prose, zone *time.Location) {
	if zone != nil {
		h.paragraph("{}, in {}:", what, zone)
		return
	}
	now := h.file.Config.Now
	local := zoneName(now)
	if local == "" {
		local, _ = now.Zone()
	}
	h.paragraph("{}, in the daemon's own zone, taken to be {} as it is here:", what, local)
}

// zoneName is the IANA name of a time's zone, or "" if it is not known.
func zoneName(at time.Time) string {
	named, fault := grammar.ParseSchedule(cronZonePrefix + at.Location().String() + " @daily")
	if fault == nil && named.Zone != nil {
		return named.Zone.String()
	}
	return ""
}

const cronZonePrefix = "CRON_TZ="

// likelyZones lists this machine's zone, if its name is known, and UTC.
func likelyZones(now time.Time) []string {
	if local := zoneName(now); local != "" && local != "UTC" {
		return []string{local, "UTC"}
	}
	return []string{"UTC"}
}
