package grammar

import (
	_ "embed" // for zones.txt
	"slices"
	"strings"
	"sync"
	"time"
	_ "time/tzdata" // WebAssembly and Windows have no zone files

	"github.com/pin-lsp/pin-lsp/pincore/internal/spell"
)

//go:generate go run ./genzones zones.txt

//go:embed zones.txt
var zoneList string

var zones struct {
	once   sync.Once
	names  []string
	index  *spell.Index
	loaded memo[*time.Location]
}

// ZoneNames lists the IANA time zones, sorted. The slice is shared.
func ZoneNames() []string {
	zones.once.Do(func() {
		zones.names = strings.Fields(zoneList)
		zones.index = spell.NewIndex(zones.names)
	})
	return zones.names
}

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

// misplacedZone blames a word that is a zone prefix away from the start.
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
	zone := zones.loaded.get(name.text, func(name string) *time.Location {
		zone, _ := time.LoadLocation(name) // nil records the failure
		return zone
	})
	if zone != nil {
		return zone, nil
	}
	err := name.fail(`write an IANA name such as "Europe/Paris" or "America/New_York", or "UTC"`, "%s is not a time zone", name)
	if meant, ok := nearestZone(name.text); ok {
		err.guess(meant)
	}
	return nil, err
}

func nearestZone(name string) (string, bool) {
	if strings.EqualFold(name, "Local") {
		return "Local", true
	}
	names := ZoneNames()
	// Among offsets and abbreviations, one changed character is another zone.
	exactOnly := strings.ContainsFunc(name, isDigit) || !strings.Contains(name, "/")
	city := afterLast(name, '/')
	if meant, ok := zones.index.Nearest(name, func(zone string) bool {
		return strings.EqualFold(zone, name) || !exactOnly && spell.Near(city, afterLast(zone, '/')) && sameInitial(city, afterLast(zone, '/'))
	}); ok {
		return meant, true
	}
	i := slices.IndexFunc(names, func(zone string) bool {
		// The signs of the Etc/GMT zones are the reverse of what people mean.
		return strings.Contains(zone, "/") && strings.EqualFold(afterLast(zone, '/'), city) && !strings.HasPrefix(zone, "Etc/")
	})
	if i < 0 {
		return "", false
	}
	return names[i], true
}

// sameInitial tells a slip from another city that merely looks alike.
func sameInitial(a, b string) bool { return strings.EqualFold(a[:1], b[:1]) }
