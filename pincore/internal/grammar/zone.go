package grammar

import (
	"strings"
	"sync"
	"time"

	"github.com/pin-lsp/pin-lsp/internal/zones"
	"github.com/pin-lsp/pin-lsp/pincore/internal/spell"
)

var (
	zoneIndex = sync.OnceValue(func() *spell.Index { return spell.NewIndex(zones.Names()) })
	// loadedZones maps names to locations, because time.LoadLocation reads a file each time.
	// Without it, a check of 1,000 harnesses with different schedules in a named zone takes twice as long.
	loadedZones sync.Map
)

// ZoneNames lists the IANA time zones, sorted. The slice is shared.
func ZoneNames() []string { return zoneIndex().Candidates() }

// cutZonePrefix removes "TZ=" or "CRON_TZ=". Another letter case is an error,
// since no value could start that way.
func cutZonePrefix(s span) (rest span, found bool, err *Error) {
	for _, prefix := range [...]string{"TZ=", "CRON_TZ="} {
		switch written := s.slice(0, min(len(prefix), len(s.text))); {
		case written.text == prefix:
			return s.from(len(prefix)), true, nil
		case strings.EqualFold(written.text, prefix):
			return s, false, written.fail("", "the zone prefix %s must be upper case", written).suggest(prefix)
		}
	}
	return s, false, nil
}

// misplacedZone reports a word that is a zone prefix away from the start.
func misplacedZone(word span) *Error {
	if _, found, _ := cutZonePrefix(word); found {
		return word.fail("write one zone prefix, at the very start", "the zone %s is in the wrong place", word)
	}
	return nil
}

// loadZone gives nil for "Local", the daemon's own zone.
func loadZone(name span) (*time.Location, *Error) {
	if name.text == "Local" {
		return nil, nil
	}
	if zone, ok := loadedZones.Load(name.text); ok {
		return zone.(*time.Location), nil
	}
	// The name is part of a whole document, which must not be kept alive.
	key := strings.Clone(name.text)
	if zone, failure := zones.Load(key); failure == nil {
		loadedZones.Store(key, zone)
		return zone, nil
	}
	const help = `write an IANA name such as "Europe/Paris" or "America/New_York", or "UTC"`
	err := name.fail(help, "%s is not a time zone", name)
	if meant, ok := nearestZone(name.text); ok {
		// A city in another region, or one that only looks alike, may be hours away.
		isCityAlone := strings.EqualFold(name.text, afterLast(meant, '/')) && strings.Count(meant, "/") == 1
		if isCityAlone {
			err.guess(meant)
		} else {
			err.guessAt(name.text, meant)
		}
	}
	return nil, err
}

func nearestZone(name string) (string, bool) {
	if strings.EqualFold(name, "Local") {
		return "Local", true
	}
	// Among offsets and abbreviations, one changed character is another zone.
	exactOnly := strings.ContainsFunc(name, isDigit) || !strings.Contains(name, "/")
	city := afterLast(name, '/')
	isMeant := func(zone string) bool {
		known := afterLast(zone, '/')
		return strings.EqualFold(zone, name) || !exactOnly && spell.Near(city, known) && sameInitial(city, known)
	}
	if meant, ok := zoneIndex().Nearest(name, isMeant); ok {
		return meant, true
	}
	for _, zone := range ZoneNames() {
		// The signs of the Etc/GMT zones are the reverse of what people mean.
		isCity := strings.Contains(zone, "/") && !strings.HasPrefix(zone, "Etc/")
		if isCity && strings.EqualFold(afterLast(zone, '/'), city) {
			return zone, true
		}
	}
	return "", false
}

// sameInitial tells a typo from another city that merely looks alike.
func sameInitial(a, b string) bool { return strings.EqualFold(a[:1], b[:1]) }
